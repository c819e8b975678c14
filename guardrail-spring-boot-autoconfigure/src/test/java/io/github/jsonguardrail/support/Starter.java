package io.github.jsonguardrail.support;

import java.util.Map;

import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAutoConfiguration;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.test.util.ReflectionTestUtils;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Runs the starter in a small application context.
 */
public final class Starter {

	public static final String TYPES = Types.class.getName() + ".";

	/** Declares {@link Types.City} as the output {@code city}. */
	public static final String CITY = "guardrail.outputs.city.type=" + TYPES + "City";

	private Starter() {
	}

	public static ApplicationContextRunner runner() {
		return new ApplicationContextRunner()
			.withConfiguration(AutoConfigurations.of(JsonGuardrailAutoConfiguration.class));
	}

	public static <S> AiServices<S> builder(Class<S> service, ScriptedModel model) {
		return AiServices.builder(service).chatModel(model).streamingChatModel(model.streaming());
	}

	public static <S> S guard(Class<S> service, ScriptedModel model, String... properties) {
		return guard(builder(service, model), properties);
	}

	public static <S> S guard(AiServices<S> builder, String... properties) {
		return attacher(properties).attach(builder.build());
	}

	public static JsonGuardrailAttacher attacher(String... properties) {
		AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
		TestPropertyValues.of(properties).applyTo(context);
		ConfigurationPropertySources.attach(context.getEnvironment());
		context.register(JsonGuardrailAutoConfiguration.class);
		context.refresh();
		return context.getBean(JsonGuardrailAttacher.class);
	}

	/**
	 * Returns what the actuator's endpoint says, which must be exposed.
	 */
	public static Map<String, Map<String, ?>> endpoint(ApplicationContext context) {
		return ReflectionTestUtils.invokeMethod(context.getBean("guardrailsEndpoint"), "guardrails");
	}

	/**
	 * Returns why a call failed for lack of a valid reply.
	 */
	public static InvalidReplyException invalidReply(Throwable thrown) {
		assertThat(thrown).isInstanceOf(OutputGuardrailException.class).hasCauseInstanceOf(InvalidReplyException.class);
		return (InvalidReplyException) thrown.getCause();
	}

}
