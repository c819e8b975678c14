package io.github.jsonguardrail.observation;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import io.micrometer.common.KeyValue;
import io.micrometer.common.KeyValues;
import io.micrometer.common.docs.KeyName;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.GlobalObservationConvention;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.beans.factory.NoUniqueBeanDefinitionException;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

class GuardrailObservationConventionTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	private final ObservationRegistry observations = ObservationRegistry.create();

	private final List<Observation.Context> stopped = new CopyOnWriteArrayList<>();

	private ApplicationContextRunner runner(ChatModel model) {
		this.observations.observationConfig().observationHandler(new ObservationHandler<>() {

			@Override
			public void onStop(Observation.Context context) {
				GuardrailObservationConventionTests.this.stopped.add(context);
			}

			@Override
			public boolean supportsContext(Observation.Context context) {
				return true;
			}

		});
		return Starter.runner()
			.withPropertyValues(Starter.CITY)
			.withBean(ObservationRegistry.class, () -> this.observations)
			.withBean(Cities.class, () -> AiServices.create(Cities.class, model));
	}

	private Observation.Context observe(UnaryOperator<ApplicationContextRunner> beans) {
		beans.apply(runner(new ScriptedModel(GOOD))).run((context) -> context.getBean(Cities.class).city("q"));
		assertThat(this.stopped).hasSize(1);
		return this.stopped.get(0);
	}

	@Test
	void defaultGivesTheDocumentedKeys() {
		Observation.Context context = observe(UnaryOperator.identity());
		assertThat(context.getName()).isEqualTo("guardrail.call");
		assertThat(context.getContextualName()).isEqualTo("guardrail city");
		assertThat(context.getAllKeyValues())
			.containsExactlyInAnyOrder(KeyValue.of("output", "city"), KeyValue.of("service", Cities.class.getName()),
					KeyValue.of("method", "city"), KeyValue.of("outcome", "success"))
			.map(KeyValue::getKey)
			.hasSameElementsAs(Stream.of(GuardrailObservationDocumentation.CALL.getLowCardinalityKeyNames())
				.map(KeyName::asString)
				.toList());
	}

	@Test
	void beanReplacesTheNameAndTheTags() {
		this.observations.observationConfig().observationConvention(new Global());
		Observation.Context context = observe((runner) -> runner.withBean(Terse.class));
		assertThat(context.getName()).isEqualTo("ai.answer");
		assertThat(context.getAllKeyValues()).containsExactly(KeyValue.of("result", "success"));
	}

	@Test
	void globalConventionReplacesTheDefault() {
		this.observations.observationConfig().observationConvention(new Global());
		assertThat(observe(UnaryOperator.identity()).getName()).isEqualTo("global");
	}

	@Test
	void twoBeansStopTheStartUp() {
		runner(new ScriptedModel(GOOD)).withBean(Terse.class)
			.withBean(DefaultGuardrailObservationConvention.class)
			.run((context) -> assertThat(context).getFailure().isInstanceOf(NoUniqueBeanDefinitionException.class));
	}

	@Test
	void eachTimerHasOneSetOfKeysWhateverTheOutcome() {
		MeterRegistry meters = new SimpleMeterRegistry();
		this.observations.observationConfig().observationHandler(new DefaultMeterObservationHandler(meters));
		runner(new ScriptedModel(GOOD, "No.", "No.", "No.", new RateLimitException("no")))
			.run((context) -> IntStream.range(0, 3)
				.forEach((call) -> catchThrowable(() -> context.getBean(Cities.class).city("q"))));
		assertThat(meters.get("guardrail.call").timers()).hasSize(3)
			.allSatisfy((timer) -> assertThat(timer.getId().getTags()).map(Tag::getKey)
				.containsExactly("error", "method", "outcome", "output", "service"));
		assertThat(meters.get("guardrail.call.active").longTaskTimers()).singleElement().satisfies((timer) -> {
			assertThat(timer.getId().getTags()).map(Tag::getKey).containsExactly("method", "output", "service");
			assertThat(timer.activeTasks()).isZero();
		});
	}

	@ParameterizedTest
	@ValueSource(strings = { GOOD, "No." })
	void contextThatIsKeptHoldsNoArgumentAndNoMessage(String reply) {
		List<WeakReference<Object>> sent = new ArrayList<>();
		ChatModel model = new ChatModel() {

			@Override
			public ChatResponse doChat(ChatRequest request) {
				request.messages().forEach((message) -> sent.add(new WeakReference<>(message)));
				return ChatResponse.builder().aiMessage(AiMessage.from(reply)).build();
			}

		};
		runner(model).run((context) -> {
			catchThrowable(() -> {
				String argument = "q".repeat(10);
				sent.add(new WeakReference<>(argument));
				context.getBean(Cities.class).city(argument);
			});
			await().until(() -> {
				System.gc();
				return sent.stream().allMatch((reference) -> reference.refersTo(null));
			});
			assertThat(this.stopped).singleElement().isInstanceOf(GuardrailObservationContext.class);
		});
	}

	interface Cities {

		City city(String text);

	}

	static class Terse implements GuardrailObservationConvention {

		@Override
		public String getName() {
			return "ai.answer";
		}

		@Override
		public KeyValues getLowCardinalityKeyValues(GuardrailObservationContext context) {
			return KeyValues.of("result", Objects.requireNonNullElse(context.getOutcome(), "none"));
		}

	}

	static class Global extends DefaultGuardrailObservationConvention
			implements GlobalObservationConvention<GuardrailObservationContext> {

		@Override
		public String getName() {
			return "global";
		}

	}

}
