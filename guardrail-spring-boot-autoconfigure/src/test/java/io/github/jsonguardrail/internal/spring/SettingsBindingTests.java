package io.github.jsonguardrail.internal.spring;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

import io.github.jsonguardrail.JsonGuardrailCustomizer;
import io.github.jsonguardrail.OnTruncation;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.SystemEnvironmentPropertySource;

import static org.assertj.core.api.Assertions.assertThat;

/** Each setting takes effect under its own key, whoever gives it. */
class SettingsBindingTests {

	/** No two numbers are equal, so that a value under the wrong key shows. */
	private static final Map<String, Object> VALUES = Map.ofEntries(Map.entry("max-attempts", 7),
			Map.entry("message", "Bad"), Map.entry("reprompt", "Again"), Map.entry("strict", true),
			Map.entry("repair", true), Map.entry("on-truncation", "reprompt"), Map.entry("max-length", 900),
			Map.entry("max-depth", 9), Map.entry("locales", List.of("de-CH")), Map.entry("retry.temperature", 0.5),
			Map.entry("retry.max-output-tokens", 800), Map.entry("retry.token-budget", 5000),
			Map.entry("retry.failed-elements", true), Map.entry("review.samples", 2),
			Map.entry("review.temperature", 1.5));

	private final ApplicationContextRunner runner = Starter.runner()
		.withPropertyValues(Starter.CITY, "management.endpoints.web.exposure.include=guardrails");

	private static Map<String, Object> inEffect(ApplicationContext context) {
		Object city = context.getBean(GuardrailsEndpoint.class).guardrails().get("outputs").get("city");
		return ((GuardrailsEndpoint.OutputDescriptor) city).settings();
	}

	private ApplicationContextRunner withVariables(Map<String, Object> variables) {
		return this.runner.withInitializer((context) -> context.getEnvironment()
			.getPropertySources()
			.addFirst(new SystemEnvironmentPropertySource("test-systemEnvironment", variables)));
	}

	@ParameterizedTest
	@ValueSource(strings = { "GUARDRAIL_DEFAULTS_", "GUARDRAIL_OUTPUTS_CITY_" })
	void eachSettingIsReadFromAVariable(String prefix) {
		Map<String, Object> variables = new LinkedHashMap<>();
		VALUES.forEach((key, value) -> variables.put(prefix + key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"),
				(value instanceof List<?> list) ? list.get(0) : value.toString()));
		withVariables(variables).run((context) -> assertThat(inEffect(context)).containsAllEntriesOf(VALUES));
	}

	@Test
	void eachSetterOfTheBuilderSetsItsOwnKey() {
		this.runner
			.withBean(JsonGuardrailCustomizer.class,
					() -> (builder) -> builder.maxAttempts(7)
						.message("Bad")
						.reprompt("Again")
						.strict(true)
						.repair(true)
						.onTruncation(OnTruncation.REPROMPT)
						.maxLength(900)
						.maxDepth(9)
						.locales(Locale.forLanguageTag("de-CH"))
						.retryTemperature(0.5)
						.retryMaxOutputTokens(800)
						.retryTokenBudget(5000)
						.retryFailedElements(true)
						.reviewSamples(2)
						.reviewTemperature(1.5))
			.run((context) -> assertThat(inEffect(context)).containsAllEntriesOf(VALUES));
	}

	@Test
	void listIsTakenWholeFromTheFirstSourceThatHasIt() {
		withVariables(Map.of("GUARDRAIL_DEFAULTS_LOCALES_0", "it"))
			.withPropertyValues("guardrail.defaults.locales[0]=de", "guardrail.defaults.locales[1]=fr")
			.run((context) -> assertThat(inEffect(context)).containsEntry("locales", List.of("it")));
	}

	@Test
	void listWithAGapStopsTheStartUp() {
		this.runner.withPropertyValues("guardrail.defaults.locales[0]=de", "guardrail.defaults.locales[2]=fr")
			.run((context) -> assertThat(context).getFailure()
				.hasMessageContainingAll("guardrail.defaults.locales", "has no gap"));
	}

	@Test
	void placeholderThatGivesNothingLeavesTheDefault() {
		this.runner
			.withPropertyValues("guardrail.defaults.max-attempts=5", "guardrail.outputs.city.max-attempts=${unset:}")
			.run((context) -> assertThat(inEffect(context)).containsEntry("max-attempts", 5));
	}

}
