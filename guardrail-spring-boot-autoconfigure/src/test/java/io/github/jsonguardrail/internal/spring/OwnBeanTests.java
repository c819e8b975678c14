package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.internal.JsonParsingUtils;
import dev.langchain4j.model.output.FinishReason;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * A bean of the user's takes an output's place.
 */
@ExtendWith(OutputCaptureExtension.class)
class OwnBeanTests {

	private static final String OSLO = "{\"name\":\"Oslo\"}";

	private static final String ROME = "{\"name\":\"Rome\"}";

	private ScriptedModel model;

	private ApplicationContextRunner runner(Object... replies) {
		this.model = new ScriptedModel(replies);
		return Starter.runner()
			.withPropertyValues(Starter.CITY)
			.withBean(Cities.class, () -> Starter.builder(Cities.class, this.model).build());
	}

	@Test
	void subclassTakesTheOutputsNameSettingsAndPlace(CapturedOutput output) {
		runner(ROME)
			.withPropertyValues("guardrail.outputs.city.max-attempts=2", "guardrail.outputs.city.reprompt=Configured.")
			.withBean(NoRome.class)
			.run((context) -> {
				assertThat(context).hasSingleBean(JsonExtractorOutputGuardrail.class)
					.getBean("cityGuardrail")
					.isInstanceOf(NoRome.class);
				assertThat(catchThrowable(() -> context.getBean(Cities.class).city("q")))
					.hasMessageStartingWith("Not that one");
				assertThat(this.model.requests()).hasSize(2);
				assertThat(this.model.texts(1)).endsWith("Configured. Not Rome.");
			});
		assertThat(output).doesNotContain("WARN");
	}

	@Test
	void beanCanUseItselfWhileItIsInitialized() {
		Starter.runner()
			.withPropertyValues(Starter.CITY)
			.withBean(SelfTesting.class)
			.run((context) -> assertThat(context.getBean(SelfTesting.class).passed).isTrue());
	}

	@Test
	void beanStillValidatesOnceItsContextIsClosed() {
		AtomicReference<OutputGuardrail> bean = new AtomicReference<>();
		Starter.runner()
			.withPropertyValues(Starter.CITY)
			.run((context) -> bean.set(context.getBean("cityGuardrail", OutputGuardrail.class)));
		assertThat(bean.get().validate(AiMessage.from("{\"name\":\"Oslo\"}")).successfulResult())
			.isEqualTo(new City("Oslo"));
	}

	@Test
	void failureThatAsksForNoRetryEndsTheCall() {
		runner("No.", OSLO).withBean(Impatient.class).run((context) -> {
			assertThatExceptionOfType(OutputGuardrailException.class)
				.isThrownBy(() -> context.getBean(Cities.class).city("q"))
				.withMessageStartingWith("Enough");
			assertThat(this.model.requests()).hasSize(1);
		});
	}

	@Test
	void valueOfAnOverriddenDeserializeReachesTheCaller() {
		runner("Oslo").withBean(PlainText.class)
			.run((context) -> assertThat(context.getBean(Cities.class).city("q")).isEqualTo(new City("Oslo")));
	}

	@Test
	void beanFromAMethodIsFoundByItsGenericType() {
		runner("No.").withPropertyValues("guardrail.defaults.max-attempts=2")
			.withUserConfiguration(OwnConfiguration.class)
			.run((context) -> {
				assertThat(context.getBean("cityGuardrail")).isSameAs(context.getBean("mine"));
				assertThat(
						Starter.invalidReply(catchThrowable(() -> context.getBean(Cities.class).city("q"))).attempts())
					.hasSize(2);
			});

	}

	@Test
	void proxiedBeanIsCalledThroughItsProxy() {
		ProxyFactory factory = new ProxyFactory(new NoRome(JsonExtractorOutputGuardrail.builder(City.class)));
		factory.setProxyTargetClass(true);
		runner(ROME, OSLO).withBean(NoRome.class, () -> (NoRome) factory.getProxy())
			.run((context) -> assertThat(context.getBean(Cities.class).city("q")).isEqualTo(new City("Oslo")));
	}

	@Test
	void beanChecksEachElementOfAContainer() {
		runner("[" + OSLO + "," + ROME + ",{\"name\":[]}]", "Here: [" + OSLO + "]", "[" + OSLO + "]",
				"{\"7\":[" + ROME + "]}", "{\"7\":[" + OSLO + "]}")
			.withBean(NoRome.class)
			.run((context) -> {
				Cities cities = context.getBean(Cities.class);
				assertThat(cities.list("q")).containsExactly(new City("Oslo"));
				assertThat(this.model.texts(1).get(2)).contains("$[1]: ", "Not Rome.", "$[2].name: expected a string")
					.doesNotContain("$[0]");
				assertThat(cities.array("q")).containsExactly(new City("Oslo"));
				assertThat(cities.nested("q")).isEqualTo(Map.of(7, Set.of(new City("Oslo"))));
				assertThat(this.model.texts(4).get(2)).contains("$.7[0]: ");
			});
	}

	@Test
	void beanAlsoChecksTheElementsOfADeclaredContainer() {
		runner("[" + ROME + "]", "[]")
			.withPropertyValues("guardrail.outputs.cities.type=List<" + Starter.TYPES + "City>")
			.withBean(NoRome.class)
			.run((context) -> assertThat(context.getBean(Cities.class).list("q")).isEmpty());
	}

	@Test
	void faultOfTheContainerItselfIsReprompted() {
		runner(OSLO, "[" + OSLO, "[" + OSLO + ",null]").withPropertyValues("guardrail.defaults.strict=true")
			.withBean(NoRome.class)
			.run((context) -> assertThat(
					Starter.invalidReply(catchThrowable(() -> context.getBean(Cities.class).list("q"))).attempts())
				.map((attempt) -> attempt.problems().get(0).kind())
				.containsExactly(Problem.Kind.WRONG_TYPE, Problem.Kind.TRUNCATED, Problem.Kind.NULL_VALUE));
	}

	@Test
	void cutContainerIsNotGivenToTheBean() {
		runner(ScriptedModel.response(AiMessage.from("[" + OSLO + "] or rather ["), FinishReason.LENGTH))
			.withBean(NoRome.class)
			.run((context) -> assertThat(
					Starter.invalidReply(catchThrowable(() -> context.getBean(Cities.class).list("q"))).problems())
				.extracting(Problem::kind)
				.containsExactly(Problem.Kind.TRUNCATED));
	}

	interface Cities {

		City city(String text);

		List<City> list(String text);

		City[] array(String text);

		Map<Integer, Set<City>> nested(String text);

	}

	static class NoRome extends JsonExtractorOutputGuardrail<City> {

		NoRome(Builder<City> builder) {
			super(builder);
		}

		@Override
		protected Optional<JsonParsingUtils.ParsedJson<City>> deserialize(String reply) {
			return super.deserialize(reply).filter((parsed) -> !parsed.value().name().equals("Rome"));
		}

		@Override
		protected String getInvalidJsonMessage(AiMessage reply, String json) {
			return "Not that one";
		}

		@Override
		protected String getInvalidJsonReprompt(AiMessage reply, String json) {
			return super.getInvalidJsonReprompt(reply, json) + (json.contains("Rome") ? " Not Rome." : "");
		}

	}

	static class Impatient extends JsonExtractorOutputGuardrail<City> {

		Impatient() {
			super(City.class);
		}

		@Override
		protected OutputGuardrailResult invokeInvalidJson(AiMessage reply, String json) {
			return failure("Enough");
		}

	}

	static class PlainText extends JsonExtractorOutputGuardrail<City> {

		PlainText() {
			super(City.class);
		}

		@Override
		protected Optional<JsonParsingUtils.ParsedJson<City>> deserialize(String reply) {
			return Optional.of(new JsonParsingUtils.ParsedJson<>(new City(reply), reply));
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class OwnConfiguration {

		@Bean
		JsonExtractorOutputGuardrail<City> mine() {
			return new JsonExtractorOutputGuardrail<>(City.class);
		}

	}

	static class SelfTesting extends JsonExtractorOutputGuardrail<City> implements InitializingBean {

		boolean passed;

		SelfTesting() {
			super(City.class);
		}

		@Override
		public void afterPropertiesSet() {
			this.passed = validate(AiMessage.from("{\"name\":\"Oslo\"}")).isSuccess();
		}

	}

}
