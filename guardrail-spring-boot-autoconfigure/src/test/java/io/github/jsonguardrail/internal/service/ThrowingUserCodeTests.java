package io.github.jsonguardrail.internal.service;

import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.Stream;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.langchain4j.observability.api.listener.AiServiceErrorListener;
import dev.langchain4j.observability.api.listener.AiServiceResponseReceivedListener;
import dev.langchain4j.observability.api.listener.OutputGuardrailExecutedListener;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.observation.DefaultGuardrailObservationConvention;
import io.github.jsonguardrail.observation.GuardrailObservationContext;
import io.github.jsonguardrail.observation.GuardrailObservationConvention;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import io.micrometer.common.KeyValues;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import jakarta.validation.constraints.AssertTrue;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

/**
 * Whatever code of the user's throws, the call ends once and leaves nothing behind.
 * Kotlin and Lombok throw checked exceptions where none is declared.
 */
class ThrowingUserCodeTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	private static final Map<String, BiFunction<Finder, Object, Object>> WAYS = Map.of("blocking", Finder::blocking,
			"future", Finder::future, "TypedStream", Finder::typed, "TokenStream", Finder::tokens, "Publisher",
			Finder::publisher);

	/** The code that throws in the current test, and what it throws. */
	private static volatile Map<Culprit, Throwable> armed = Map.of();

	static Stream<Named<Throwable>> throwables() {
		return Stream.of(new IOException("boom"), new AssertionError("boom"), new StackOverflowError("boom"))
			.map((thrown) -> Named.of(thrown.getClass().getSimpleName(), thrown));
	}

	@SuppressWarnings("unchecked")
	private static <X extends Throwable> void sneak(Throwable thrown) throws X {
		throw (X) thrown;
	}

	private static <V> V run(Culprit code, V result) {
		if (armed.containsKey(code)) {
			sneak(armed.get(code));
		}
		return result;
	}

	private static Stream<Throwable> chain(Throwable thrown) {
		return Stream.iterate(thrown, (link) -> link != null, Throwable::getCause);
	}

	@ParameterizedTest
	@EnumSource
	void callEndsOnceAndIsLetGo(Culprit culprit) {
		OpenObservations observations = new OpenObservations();
		ObservationRegistry registry = ObservationRegistry.create();
		// Micrometer starts handlers in their order, stops them in reverse, and skips
		// those after one that throws.
		((culprit == Culprit.OBSERVER_AT_THE_END) ? List.of(new ThrowingHandler(), observations)
				: List.of(observations, new ThrowingHandler()))
			.forEach(registry.observationConfig()::observationHandler);
		List<WeakReference<Object>> arguments = new CopyOnWriteArrayList<>();
		armed = Map.of();
		Starter.runner()
			.withBean(ObservationRegistry.class, () -> registry)
			.withBean(GuardrailObservationConvention.class, ThrowingConvention::new)
			.withBean(ThrowingRule.class)
			.run((context) -> {
				Finder finder = context.getBean(JsonGuardrailAttacher.class).attach(service(culprit).build());
				WAYS.forEach((name, way) -> throwables().forEach((thrown) -> {
					armed = Map.of(culprit, thrown.getPayload());
					Object argument = new StringBuilder("q");
					arguments.add(new WeakReference<>(argument));
					Throwable ending = catchThrowable(() -> Streams.outcome(way.apply(finder, argument)));
					assertEnding(culprit, thrown.getPayload(), ending, name + " with " + thrown.getName());
				}));
				await().untilAsserted(() -> assertThat(observations.stopped).hasValue(observations.started.get()));
				assertThat(observations.started).hasValue(arguments.size());
				await().until(() -> {
					System.gc();
					return arguments.stream().allMatch((argument) -> argument.get() == null);
				});
				Reference.reachabilityFence(finder);
			});
	}

	private static void assertEnding(Culprit culprit, Throwable thrown, Throwable ending, String description) {
		switch (culprit) {
			case OBSERVER_AT_THE_END, CONVENTION -> assertThat(ending).as(description).isNull();
			// The call had failed already, and either failure may reach the caller.
			case ERROR_LISTENER ->
				assertThat(chain(ending).map(Throwable::getMessage)).as(description).containsAnyOf("boom", "down");
			// Jackson takes an exception for a refusal of the value, which is reprompted.
			case DESERIALIZER -> assertThat((thrown instanceof Error) ? chain(ending).anyMatch(thrown::equals)
					: Starter.invalidReply(ending).attempts().size() == 3)
				.as(description)
				.isTrue();
			default -> assertThat(chain(ending)).as(description).contains(thrown);
		}
	}

	private static AiServices<Finder> service(Culprit culprit) {
		ScriptedModel model = new ScriptedModel() {

			@Override
			protected Object next(ChatRequest request) {
				// A request that ends in the tool's result is the call's second round.
				return run(Culprit.MODEL, (culprit == Culprit.ERROR_LISTENER) ? new IllegalStateException("down")
						: (request.messages().size() == 1) ? toolCall("lookUp") : GOOD);
			}

		};
		AiServices<Finder> service = Starter.builder(Finder.class, model)
			.tools(new Atlas())
			.chatRequestTransformer(
					(request) -> (request.messages().size() > 1) ? run(Culprit.TRANSFORMER, request) : request)
			.outputGuardrails(new OwnGuardrail((guardrail, text) -> run(Culprit.OWN_GUARDRAIL, guardrail.success())))
			.registerListeners((AiServiceErrorListener) (event) -> run(Culprit.ERROR_LISTENER, event),
					(AiServiceResponseReceivedListener) (event) -> run(Culprit.RESPONSE_LISTENER, event),
					(OutputGuardrailExecutedListener) (event) -> run(Culprit.CHECK_LISTENER, event));
		Members.read(service, dev.langchain4j.service.AiServiceContext.class).eventListenerRegistrar
			.shouldThrowExceptionOnEventError(true);
		return service;
	}

	@ParameterizedTest
	@MethodSource("throwables")
	void listenerOfATypedStreamDoesNotEndTheCall(Throwable thrown) {
		TypedStream<City> stream = JsonExtractorOutputGuardrail.builder(City.class)
			.build()
			.stream(new ScriptedModel("{\"name\":\"Os\",\"x\":1}", GOOD).streaming(), question())
			.onPreview((preview) -> sneak(thrown))
			.onRetry((problems) -> sneak(thrown));
		assertThat(Streams.outcome(stream)).isEqualTo(new City("Oslo"));
	}

	@ParameterizedTest
	@MethodSource("throwables")
	void listenerOfATokenStreamStopsTheModelAndEndsTheCallOnce(Throwable thrown) {
		armed = Map.of();
		ScriptedModel model = new ScriptedModel(AiMessage.builder().thinking("hm").text(GOOD).build());
		List<Object> endings = new CopyOnWriteArrayList<>();
		Starter.guard(Finder.class, model)
			.tokens("q")
			.onPartialThinking((thinking) -> sneak(thrown))
			.onCompleteResponse(endings::add)
			.onError(endings::add)
			.start();
		await().untilAsserted(() -> assertThat(endings).containsExactly(thrown));
		assertThat(model.handles()).singleElement().matches(StreamingHandle::isCancelled);
	}

	@ParameterizedTest
	@MethodSource("throwables")
	void subclassEndsACallOnAPlainModel(Throwable thrown) {
		JsonExtractorOutputGuardrail<City> guardrail = new JsonExtractorOutputGuardrail<>(City.class) {

			@Override
			protected String getInvalidJsonReprompt(AiMessage aiMessage, String json) {
				sneak(thrown);
				return "";
			}

		};
		ScriptedModel model = new ScriptedModel("No.");
		assertThat(catchThrowable(() -> guardrail.chat(model, "q"))).hasCause(thrown);
		assertThat(catchThrowable(() -> Streams.outcome(guardrail.stream(model.streaming(), question()))))
			.hasCause(thrown);
	}

	@ParameterizedTest
	@MethodSource("throwables")
	void plainModelThatThrowsBeforeItIsAskedEndsTheObservation(Throwable thrown) {
		OpenObservations observations = new OpenObservations();
		ObservationRegistry registry = ObservationRegistry.create();
		registry.observationConfig().observationHandler(observations);
		StreamingChatModel model = new StreamingChatModel() {

			@Override
			public Set<Capability> supportedCapabilities() {
				sneak(thrown);
				return Set.of();
			}

		};
		Starter.runner()
			.withPropertyValues(Starter.CITY)
			.withBean(ObservationRegistry.class, () -> registry)
			.run((context) -> {
				JsonExtractorOutputGuardrail<?> guardrail = context.getBean(JsonExtractorOutputGuardrail.class);
				assertThat(chain(catchThrowable(() -> Streams.outcome(guardrail.stream(model, question())))))
					.contains(thrown);
				assertThat(observations.stopped).hasValue(1);
			});
	}

	private static ChatRequest question() {
		return ChatRequest.builder().messages(dev.langchain4j.data.message.UserMessage.from("q")).build();
	}

	enum Culprit {

		RULE, VALIDATOR, DESERIALIZER, MODEL, OWN_GUARDRAIL, TRANSFORMER, RESPONSE_LISTENER, CHECK_LISTENER,
		ERROR_LISTENER, OBSERVER_AT_THE_START, OBSERVER_AT_THE_END, CONVENTION

	}

	record Place(@JsonDeserialize(using = ThrowingDeserializer.class) String name) {

		@AssertTrue
		boolean isKnown() {
			return run(Culprit.VALIDATOR, true);
		}

	}

	static class ThrowingDeserializer extends JsonDeserializer<String> {

		@Override
		public String deserialize(JsonParser parser, DeserializationContext context) throws IOException {
			return run(Culprit.DESERIALIZER, parser.getText());
		}

	}

	static class ThrowingRule implements OutputRule<Place> {

		@Override
		public void check(Place value, RuleContext context) {
			run(Culprit.RULE, value);
		}

	}

	static class ThrowingConvention extends DefaultGuardrailObservationConvention {

		@Override
		public KeyValues getLowCardinalityKeyValues(GuardrailObservationContext context) {
			return run(Culprit.CONVENTION, super.getLowCardinalityKeyValues(context));
		}

	}

	static class ThrowingHandler implements ObservationHandler<Observation.Context> {

		@Override
		public boolean supportsContext(Observation.Context context) {
			return true;
		}

		@Override
		public void onStart(Observation.Context context) {
			run(Culprit.OBSERVER_AT_THE_START, context);
		}

		@Override
		public void onStop(Observation.Context context) {
			run(Culprit.OBSERVER_AT_THE_END, context);
		}

	}

	static class OpenObservations implements ObservationHandler<Observation.Context> {

		final AtomicInteger started = new AtomicInteger();

		final AtomicInteger stopped = new AtomicInteger();

		@Override
		public boolean supportsContext(Observation.Context context) {
			return true;
		}

		@Override
		public void onStart(Observation.Context context) {
			this.started.incrementAndGet();
		}

		@Override
		public void onStop(Observation.Context context) {
			this.stopped.incrementAndGet();
		}

	}

	@JsonGuardrail
	interface Finder {

		@UserMessage("{{it}}")
		Place blocking(Object text);

		@UserMessage("{{it}}")
		CompletableFuture<Place> future(Object text);

		@UserMessage("{{it}}")
		TypedStream<Place> typed(Object text);

		@UserMessage("{{it}}")
		@JsonGuardrail(type = Place.class)
		TokenStream tokens(Object text);

		@UserMessage("{{it}}")
		@JsonGuardrail(type = Place.class)
		Flow.Publisher<String> publisher(Object text);

	}

}
