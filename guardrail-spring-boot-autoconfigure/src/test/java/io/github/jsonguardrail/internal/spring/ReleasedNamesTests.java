package io.github.jsonguardrail.internal.spring;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.spring.LangChain4jAutoConfig;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAutoConfiguration;
import io.github.jsonguardrail.autoconfigure.shop.Shop;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Test;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.io.UrlResource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The half of the API gate that japicmp cannot see: the properties and bean names of the
 * commit that {@code released.commit} names in the parent POM. A release adds its new
 * names here, and no name is ever taken out.
 */
class ReleasedNamesTests {

	/** The keys that both the defaults and an output have. */
	private static final List<Setting> SETTINGS = List.of(new Setting("max-attempts", "3", "2"),
			new Setting("message", "Invalid JSON", "Bad"), new Setting("reprompt", "", "Again"),
			new Setting("strict", "false", "true"), new Setting("repair", "false", "true"),
			new Setting("on-truncation", "fail", "fail"), new Setting("max-length", "4000000", "1000"),
			new Setting("max-depth", "128", "10"), new Setting("retry.temperature", "", "0.5"),
			new Setting("retry.max-output-tokens", "", "100"), new Setting("retry.model", "", "model"),
			new Setting("retry.token-budget", "", "1000"), new Setting("retry.failed-elements", "false", "true"),
			new Setting("locales", "", "de,en-GB"), new Setting("review.samples", "1", "2"),
			new Setting("review.temperature", "", "0.5"));

	/**
	 * The keys under {@code guardrail.tools}, but for those whose default is no constant.
	 */
	private static final List<Setting> TOOL_SETTINGS = List.of(new Setting("exclude", "", ""),
			new Setting("max-attempts", "3", "2"), new Setting("repair", "false", "true"),
			new Setting("reprompt", "", "Again"));

	private final ApplicationContextRunner runner = Starter.runner()
		.withBean("model", ChatModel.class, ScriptedModel::new)
		.withPropertyValues("guardrail.outputs.big-cities.type=java.util.List<" + Starter.TYPES + "City>");

	@Test
	void eachReleasedPropertyIsAccepted() {
		String[] settings = Stream.of("guardrail.defaults.", "guardrail.outputs.big-cities.")
			.flatMap((prefix) -> SETTINGS.stream().map((setting) -> prefix + setting.key() + "=" + setting.example()))
			.toArray(String[]::new);
		this.runner.withPropertyValues(settings)
			.withPropertyValues("guardrail.enabled=true", "guardrail.outputs.big-cities.attach=true",
					"guardrail.outputs.big-cities.methods=" + Atlas.class.getName() + ".cities")
			.run((context) -> assertThat(context).hasNotFailed());
	}

	@Test
	void eachReleasedPropertyOfToolsIsAccepted() {
		this.runner
			.withPropertyValues(TOOL_SETTINGS.stream()
				.map((setting) -> "guardrail.tools." + setting.key() + "=" + setting.example())
				.toArray(String[]::new))
			.withPropertyValues("guardrail.tools.enabled=true")
			.run((context) -> assertThat(context).hasNotFailed());
	}

	@Test
	void schemaOfAnOutputIsAccepted() {
		this.runner.withPropertyValues("guardrail.outputs.form.schema=classpath:form-schema.json")
			.run((context) -> assertThat(context).hasBean("formGuardrail"));
	}

	/**
	 * The tests above depend on this: a property that was removed is an unknown one.
	 */
	@Test
	void unknownPropertyStopsTheStartUp() {
		for (String prefix : List.of("guardrail.", "guardrail.defaults.", "guardrail.tools.",
				"guardrail.outputs.big-cities.")) {
			this.runner.withPropertyValues(prefix + "removed=true").run((context) -> assertThat(context).hasFailed());
		}
	}

	@Test
	void eachReleasedPropertyIsInTheMetadataWithItsDefault() throws IOException {
		Map<String, String> defaults = defaultsInMetadata();
		SETTINGS.forEach((setting) -> assertThat(defaults).containsEntry("guardrail.defaults." + setting.key(),
				setting.defaultValue()));
		TOOL_SETTINGS.forEach((setting) -> assertThat(defaults).containsEntry("guardrail.tools." + setting.key(),
				setting.defaultValue()));
		assertThat(defaults).containsEntry("guardrail.enabled", "true")
			.containsKeys("guardrail.outputs", "guardrail.tools.enabled", "management.endpoint.guardrails.access");
	}

	@Test
	void eachReleasedBeanKeepsItsName() {
		this.runner.withPropertyValues("management.endpoints.web.exposure.include=guardrails").run((context) -> {
			assertThat(context.getBeanDefinitionNames()).contains("jsonGuardrailRegistry", "jsonGuardrailPostProcessor",
					"jsonGuardrailObservations", "jsonGuardrailMeters", "jsonGuardrailToolObservations",
					"jsonGuardrailToolMeters", "guardrailsEndpoint");
			assertThat(context).getBean("jsonGuardrailAttacher").isInstanceOf(JsonGuardrailAttacher.class);
		});
	}

	@Test
	void beansOfAnOutputAreNamedAsReleased() {
		this.runner.withUserConfiguration(Shop.class)
			.withConfiguration(AutoConfigurations.of(LangChain4jAutoConfig.class))
			.run((context) -> {
				for (String name : List.of("bigCitiesGuardrail", "lineItemGuardrail", "lineItemListGuardrail")) {
					assertThat(context).getBean(name).isInstanceOf(JsonExtractorOutputGuardrail.class);
					assertThat(context).getBean(name + "Builder")
						.isInstanceOf(JsonExtractorOutputGuardrail.Builder.class);
				}
			});
	}

	private static Map<String, String> defaultsInMetadata() throws IOException {
		// Other jars have a file of this name too.
		UrlResource classes = new UrlResource(
				JsonGuardrailAutoConfiguration.class.getProtectionDomain().getCodeSource().getLocation());
		JsonNode metadata = new ObjectMapper()
			.readTree(classes.createRelative("META-INF/spring-configuration-metadata.json").getContentAsByteArray());
		Map<String, String> defaults = new HashMap<>();
		metadata.get("properties")
			.forEach((property) -> defaults.put(property.get("name").asText(), property.path("defaultValue").asText()));
		return defaults;
	}

	private record Setting(String key, String defaultValue, String example) {
	}

	interface Atlas {

		String cities(String question);

	}

}
