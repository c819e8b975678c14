package io.github.jsonguardrail.internal.guard.schema;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

/**
 * No schema holds a thread or the heap. The cases run in a JVM of their own, with little
 * memory.
 */
@Tag("slow")
class HostileSchemaSmallHeapTests {

	@Test
	void hostileSchemasEndInASmallHeap(@TempDir Path folder) throws Exception {
		Path output = folder.resolve("output.txt");
		Process process = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
				"-Xmx64m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path"),
				HostileSchemaSmallHeapTests.class.getName())
			.redirectErrorStream(true)
			.redirectOutput(output.toFile())
			.start();
		try {
			assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("ended").isTrue();
			assertThat(process.exitValue()).as(Files.readString(output)).isZero();
		}
		finally {
			process.destroyForcibly();
		}
	}

	public static void main(String[] args) {
		patternsRunOutOfBudget();
		unionsRunOutOfBudget();
		explodingSchemasAreRefused();
		largeHonestAnswerPasses();
		schemasLeaveNothingBehind();
	}

	private static void patternsRunOutOfBudget() {
		for (String pattern : List.of("^(.*a){25}$", "(|)".repeat(60) + "(?!)", "(((){1000}){1000}){1000}x",
				"()" + "\\\\1?".repeat(60) + "(?!)")) {
			exceeds("{`items`:{`pattern`:`" + pattern + "`}}", "[`" + "a".repeat(60) + "!`]");
		}
		exceeds("{`patternProperties`:{`^(.*a){25}$`:{}}}", "{`" + "a".repeat(60) + "!`:1}");
		exceeds("{`items`:{`pattern`:`^(a|bc)*$`}}", "[`" + "abc".repeat(300_000) + "`]");
	}

	private static void unionsRunOutOfBudget() {
		String twice = "{`$dynamicAnchor`:`a`,`$defs`:{`other`:{`$id`:`other`}},`type`:`array`,"
				+ "`anyOf`:[{`items`:{`$dynamicRef`:`#a`}},{`items`:{`$dynamicRef`:`#a`}}]}";
		exceeds(twice, "[".repeat(60) + "]".repeat(60));
		exceeds(twice, "[".repeat(60) + "1" + "]".repeat(60));
		exceeds("{`$dynamicAnchor`:`a`,`$dynamicRef`:`#a`}", "{}");
		exceeds("{`items`:false}", "[" + "1,".repeat(100_000) + "1]");
	}

	private static void explodingSchemasAreRefused() {
		refused(chain(40, "{`anyOf`:[NEXT,NEXT]}"), "applies more than 10000 schemas");
		refused(chain(40, "{`properties`:{`a`:NEXT,`b`:NEXT}}"), "more than 4000000 characters");
		refused(chain(5000, "NEXT"), "more than 100 schemas");
		refused(chain(300, "{`properties`:{`a`:NEXT}}"), "with its references written out");
		refused("{`properties`:{`" + "k".repeat(40_000) + "`:{`enum`:[" + "{},".repeat(40_000) + "1]}}}",
				"the paths to its values");
	}

	private static void largeHonestAnswerPasses() {
		String rows = IntStream.range(0, 10_000)
			.mapToObj((i) -> "{`id`:`A-" + i + "`,`note`:null}")
			.collect(Collectors.joining(",", "[", "]"));
		assertThat(Guardrails.accepts(
				"""
						{`uniqueItems`: true, `items`: {`$ref`: `#/$defs/Row`}, `$defs`: {`Row`: {`additionalProperties`: false, `properties`: {
						  `id`: {`pattern`: `^A-[0-9]+$`}, `note`: {`anyOf`: [{`type`: `string`}, {`type`: `null`}]}}}}}""",
				rows))
			.isTrue();
	}

	/** Together, either set of these schemas is larger than the heap. */
	private static void schemasLeaveNothingBehind() {
		JsonExtractorOutputGuardrail<JsonNode> shared = JsonExtractorOutputGuardrail.builder(JsonNode.class).build();
		for (int i = 0; i < 200; i++) {
			String schema = "{\"$comment\":\"" + "✓".repeat(200_000) + "\",\"required\":[\"k" + i + "\"]}";
			String reply = "{\"k" + i + "\":1}";
			ResponseFormat format = ResponseFormat.builder()
				.type(ResponseFormatType.JSON)
				.jsonSchema(JsonSchema.builder().name("own").rootElement(JsonRawSchema.from(schema)).build())
				.build();
			assertThat(shared.chat(new ScriptedModel(reply),
					ChatRequest.builder().messages(UserMessage.from("q")).responseFormat(format).build()))
				.hasToString(reply);
			assertThat(Replies.read(JsonExtractorOutputGuardrail.builder(JsonNode.class).schema(schema).build(), reply))
				.hasToString(reply);
		}
	}

	/** Returns a schema of many definitions, in each of which NEXT refers to the next. */
	private static String chain(int length, String definition) {
		return IntStream.range(0, length)
			.mapToObj((i) -> "`d" + i + "`:" + definition.replace("NEXT", "{`$ref`:`#/$defs/d" + (i + 1) + "`}"))
			.collect(Collectors.joining(",", "{`$ref`:`#/$defs/d0`,`$defs`:{",
					",`d" + length + "`:{`type`:`string`}}}"));
	}

	private static void exceeds(String schema, String reply) {
		assertThat(Guardrails.problems(Guardrails.of(schema), reply)).as(schema)
			.singleElement()
			.asString()
			.startsWith("LIMIT_EXCEEDED $:");
	}

	private static void refused(String schema, String message) {
		assertThatIllegalArgumentException().isThrownBy(() -> Guardrails.of(schema)).withMessageContaining(message);
	}

}
