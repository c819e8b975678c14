package io.github.jsonguardrail.internal.spring;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.test.context.ConfigDataApplicationContextInitializer;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.SystemEnvironmentPropertySource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.params.provider.Arguments.arguments;

/**
 * One configuration, written in the ways that people write it, and loaded as an
 * application loads it.
 */
class ConfigurationStyleTests {

	private static final String REPROMPT = "Prøv igjen, 请重试:\n{{problems}}";

	private static final String YAML = """
			guardrail:
			  defaults:
			    on-truncation: reprompt
			  outputs:
			    city-lists:
			      type: java.util.Map<java.lang.String,java.util.List<%sCity>>
			      max-attempts: 2
			      methods: %s.text
			      reprompt: |-
			        Prøv igjen, 请重试:
			        {{problems}}
			""".formatted(Starter.TYPES, Cities.class.getName());

	private static final String PROPERTIES = """
			guardrail.defaults.onTruncation = REPROMPT\s
			guardrail.outputs.cityLists.type: Map < String, List< %s > >\s
			guardrail.outputs.city_lists.max_attempts=2\s
			guardrail.outputs.citylists.methods[0]=%s::text\s
			guardrail.outputs.cityLists.message=
			guardrail.outputs.cityLists.reprompt=Pr\\u00f8v igjen, \\u8bf7\\u91cd\\u8bd5:\\n\\
			    {{problems}}
			""".formatted(City.class.getName(), Cities.class.getCanonicalName());

	private static final String EXPOSED = "management.endpoints.web.exposure.include=guardrails";

	private static final ObjectMapper JSON = new ObjectMapper();

	@TempDir
	private Path folder;

	static Stream<Arguments> files() {
		return Stream.of(arguments("yml", YAML), arguments("yml", YAML.replace("\n", "\r\n")),
				arguments("yml", "\uFEFF" + YAML),
				arguments("yml",
						YAML.replace("max-attempts", "maxAttempts")
							.replace("city-lists", "cityLists")
							.replace("methods: ", "methods:\n        - ")
							.replace(",java", ", java")),
				arguments("yml", YAML.replace("max-attempts: 2", "max-attempts: ${tries:2}\n      message:")),
				arguments("yml", YAML.replace("max-attempts: 2", "max-attempts: 9")
						+ "---\nspring.config.activate.on-profile: prod\nguardrail.outputs.cityLists.maxAttempts: 2\n---\nspring.config.activate.on-profile: dev\nguardrail.defaults.strict: true"),
				arguments("properties", PROPERTIES), arguments("properties", PROPERTIES.replace("\n", "\r\n")),
				arguments("properties", "\uFEFF" + PROPERTIES));
	}

	@ParameterizedTest(name = "{index}: {0}")
	@MethodSource("files")
	void fileGivesTheSameOutput(String extension, String content) throws IOException {
		assertIsTheOutput(runner(extension, content, Map.of()));
	}

	@ParameterizedTest
	@ValueSource(strings = { "CITYLISTS_MAXATTEMPTS", "CITY_LISTS_MAX_ATTEMPTS", "CITYLISTS_MAX_ATTEMPTS" })
	void variableOverridesTheFile(String key) throws IOException {
		assertIsTheOutput(runner("yml", YAML.replace("max-attempts: 2", "max-attempts: 9"),
				Map.of("GUARDRAIL_OUTPUTS_" + key, "2", "GUARDRAIL_ID", "of some other software")));
	}

	@Test
	void variablesAloneGiveTheSameOutput() throws IOException {
		String prefix = "GUARDRAIL_OUTPUTS_CITY_LISTS_";
		assertIsTheOutput(runner("yml", "guardrail:\n  defaults:\n  outputs:\n",
				Map.of("GUARDRAIL_DEFAULTS_ON_TRUNCATION", "reprompt", prefix + "TYPE",
						"Map<String,List<" + City.class.getName() + ">>", prefix + "MAX_ATTEMPTS", "2",
						prefix + "METHODS_0", Cities.class.getName() + ".text", prefix + "REPROMPT", REPROMPT)));
	}

	@Test
	void misspeltVariableIsNamed() throws IOException {
		runner("yml", YAML, Map.of("GUARDRAIL_DEFAULTS_STRIKT", "true"))
			.run((context) -> assertThat(context).getFailure().hasMessageContaining("GUARDRAIL_DEFAULTS_STRIKT"));
	}

	@Test
	void eachSettingIsInTheManual() throws IOException {
		String manual = Files.readString(Path.of("../docs/reference.md"));
		assertThat(metadataOfSettings()).hasSizeGreaterThan(10)
			.allSatisfy((key, property) -> assertThat(manual).contains("| `" + key + "` |"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "retry:\n  temperature: 0.7\n  max-output-tokens: 900\n  model: big, stream",
			"retry.temperature: .7\nretry.maxOutputTokens: 900\nretry.model:\n  - big\n  - stream", "retry:" })
	void retrySettingsAreReadHoweverTheyAreNested(String yaml) throws IOException {
		Map<String, Object> variables = yaml.equals("retry:") ? Map.of("GUARDRAIL_DEFAULTS_RETRY_TEMPERATURE", "0.7",
				"GUARDRAIL_OUTPUTS_CITY_RETRY_MAX_OUTPUT_TOKENS", "900", "GUARDRAIL_DEFAULTS_RETRY_MODEL_0", "big",
				"GUARDRAIL_DEFAULTS_RETRY_MODEL_1", "stream") : Map.of();
		for (String parent : List.of("defaults", "outputs.city")) {
			runner("yml", "guardrail." + parent + ":\n" + yaml.indent(2), variables).withPropertyValues(Starter.CITY)
				.withBean("big", ChatModel.class, ScriptedModel::new)
				.withBean("stream", StreamingChatModel.class, () -> new ScriptedModel().streaming())
				.run((context) -> assertThat(settings(context)).contains(entry("retry.temperature", 0.7),
						entry("retry.max-output-tokens", 900), entry("retry.model", List.of("big", "stream"))));
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "de-CH, no", "[de_CH, 'no']", "\n  - DE-ch\n  - \"no\"", "de_CH\u00A0no" })
	void localesAreReadHoweverTheyAreSpelt(String yaml) throws IOException {
		runner("yml", "guardrail.defaults.locales: " + yaml, Map.of()).withPropertyValues(Starter.CITY)
			.run((context) -> assertThat(settings(context)).contains(entry("locales", List.of("de-CH", "no"))));
	}

	@ParameterizedTest
	@CsvSource({ "[no], in quotes", "german, such as de or en-GB" })
	void localeThatIsNoneIsNamed(String yaml, String remedy) throws IOException {
		runner("yml", "guardrail.defaults.locales: " + yaml, Map.of())
			.run((context) -> assertThat(context).getFailure().hasMessageContaining(remedy));
	}

	@ParameterizedTest
	@CsvSource({ "missing.json, cannot be read", "wide.json, is not UTF-8 text" })
	void schemaFileThatCannotBeReadIsNamed(String file, String reason) throws IOException {
		Files.writeString(this.folder.resolve("wide.json"), "{}", StandardCharsets.UTF_16);
		runner("yml", "guardrail.outputs.form.schema: " + this.folder.resolve(file).toUri(), Map.of())
			.run((context) -> assertThat(context).getFailure().hasMessageContaining(file).hasMessageContaining(reason));
	}

	@Test
	void escapesInAPropertiesFileAreTakenAsWritten() throws IOException {
		runner("properties", Starter.CITY + "\nguardrail.defaults.message=Nei \\uD83D\\uDE00", Map.of())
			.run((context) -> assertThat(context.getBean(JsonExtractorOutputGuardrail.class)
				.validate(AiMessage.from("No."))
				.failures()
				.get(0)
				.message()).isEqualTo("Nei \uD83D\uDE00"));
	}

	@Test
	void unquotedPlaceholderInYamlIsNamed() throws IOException {
		runner("yml", "guardrail.defaults.reprompt: {{problems}}", Map.of())
			.run((context) -> assertThat(context).getFailure().hasMessageContaining("put quotes around"));
	}

	@Test
	void metadataHasEachKeyAndTheRealDefaults() throws IOException {
		assertThat(metadata()).containsKeys("guardrail.enabled", "guardrail.outputs")
			.allSatisfy((name, property) -> assertThat(property.path("description").asText()).as(name).endsWith("."));
		Starter.runner().withPropertyValues(Starter.CITY, EXPOSED).run((context) -> {
			Map<String, JsonNode> documented = metadataOfSettings();
			Map<String, Object> defaults = settings(context);
			assertThat(defaults.keySet()).filteredOn((key) -> !documented.containsKey(key)).containsOnly("attach");
			assertThat(documented)
				.allSatisfy((key, property) -> assertThat(property.path("defaultValue").asText()).as(key)
					.isEqualToIgnoringCase(key.equals("reprompt") ? "" : Objects.toString(defaults.get(key), "")));
		});
	}

	private static Map<String, JsonNode> metadata() throws IOException {
		Path classes = Path
			.of(JsonExtractorOutputGuardrail.class.getProtectionDomain().getCodeSource().getLocation().getPath());
		return JSON.readTree(classes.resolve("META-INF/spring-configuration-metadata.json").toFile())
			.get("properties")
			.valueStream()
			.collect(Collectors.toMap((property) -> property.get("name").asText(), Function.identity()));
	}

	private static Map<String, JsonNode> metadataOfSettings() throws IOException {
		String prefix = "guardrail.defaults.";
		return metadata().entrySet()
			.stream()
			.filter((entry) -> entry.getKey().startsWith(prefix))
			.collect(Collectors.toMap((entry) -> entry.getKey().substring(prefix.length()), Map.Entry::getValue));
	}

	private ApplicationContextRunner runner(String extension, String content, Map<String, Object> variables)
			throws IOException {
		Files.writeString(this.folder.resolve("application." + extension), content);
		return Starter.runner()
			.withPropertyValues("spring.config.location=" + this.folder.toUri(), "spring.profiles.active=prod", EXPOSED)
			.withInitializer((context) -> context.getEnvironment()
				.getPropertySources()
				.replace("systemEnvironment", new SystemEnvironmentPropertySource("systemEnvironment", variables)))
			.withInitializer(new ConfigDataApplicationContextInitializer())
			.withBean(Cities.class, () -> Starter.builder(Cities.class, new ScriptedModel("")).build());
	}

	private static void assertIsTheOutput(ApplicationContextRunner runner) {
		runner.run((context) -> {
			assertThat(context).hasBean("cityListsGuardrail").hasSingleBean(JsonExtractorOutputGuardrail.class);
			assertThat(output(context).get("type").asText().replaceAll("(\\w+[.$])+", ""))
				.isEqualTo("Map<String, List<City>>");
			assertThat(output(context).get("methods")).hasSize(1);
			assertThat(settings(context)).contains(entry("max-attempts", 2), entry("reprompt", REPROMPT),
					entry("on-truncation", "reprompt"), entry("strict", false), entry("message", "Invalid JSON"));
		});
	}

	/** Returns what the actuator's endpoint says of the only output. */
	private static JsonNode output(ApplicationContext context) {
		JsonNode outputs = JSON.valueToTree(Starter.endpoint(context).get("outputs"));
		assertThat(outputs).hasSize(1);
		return outputs.iterator().next();
	}

	private static Map<String, Object> settings(ApplicationContext context) {
		return JSON.convertValue(output(context).get("settings"), new TypeReference<>() {
		});
	}

	interface Cities {

		String text(String text);

	}

}
