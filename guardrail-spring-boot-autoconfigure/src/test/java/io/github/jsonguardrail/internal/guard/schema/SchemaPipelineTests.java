package io.github.jsonguardrail.internal.guard.schema;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonIntegerSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonReferenceSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * LangChain4j's schema elements, as a tool's parameters or a response format have them.
 */
class SchemaPipelineTests {

	private static final JsonObjectSchema ORDER = JsonObjectSchema.builder()
		.addStringProperty("id")
		.addEnumProperty("speed", List.of("fast", "slow"))
		.addProperty("to", JsonObjectSchema.builder().addStringProperty("city").build())
		.addProperty("extras", JsonObjectSchema.builder().build())
		.required("id")
		.build();

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher("guardrail.tools.enabled=true");

	private static final JsonObjectSchema NO_PARAMETERS = null;

	private static final Pattern LISTED_PROBLEM = Pattern.compile("(?m)^- (\\$\\S*): (.*)");

	/**
	 * Returns the problems of a reply to a request that has the element as its format.
	 */
	private static List<String> problems(JsonSchemaElement element, String json) {
		JsonSchema schema = JsonSchema.builder().name("order").rootElement(element).build();
		ChatRequest request = Calls
			.request(ResponseFormat.builder().type(ResponseFormatType.JSON).jsonSchema(schema).build());
		return kinds(Calls.problems(() -> Replies.guardrail(JsonNode.class, "strict")
			.chat(new ScriptedModel(Replies.json(json)), request)));
	}

	private static List<String> kinds(List<Problem> problems) {
		return problems.stream().map((problem) -> problem.kind() + " " + problem.path()).toList();
	}

	/**
	 * Returns the problems that a model is told of, where it calls a tool. A tool's
	 * schema is closed.
	 */
	private static List<String> closed(JsonObjectSchema parameters, String json) {
		ScriptedModel model = new ScriptedModel(
				AiMessage
					.from(ToolExecutionRequest.builder().id("1").name("order").arguments(Replies.json(json)).build()),
				"Done.");
		ToolExecutor executor = (request, memoryId) -> "Ordered.";
		ATTACHER
			.attach(Starter.builder(Clerk.class, model)
				.tools(Map.of(ToolSpecification.builder().name("order").parameters(parameters).build(), executor))
				.build())
			.ask("q");
		String result = model.texts(1).get(2);
		List<String> problems = LISTED_PROBLEM.matcher(result)
			.results()
			.map((problem) -> kindOf(problem.group(2)) + " " + problem.group(1))
			.toList();
		assertThat(result.equals("Ordered.")).as(result).isEqualTo(problems.isEmpty());
		return problems;
	}

	private static List<String> closed(String schema, String json) {
		return closed(JsonObjectSchema.builder().addProperty("raw", JsonRawSchema.from(Replies.json(schema))).build(),
				"{`raw`:" + json + "}")
			.stream()
			.map((problem) -> problem.replace("$.raw", "$"))
			.toList();
	}

	private static String kindOf(String message) {
		return message.contains("is not allowed") ? "UNKNOWN_PROPERTY"
				: message.startsWith("expected ") ? "WRONG_TYPE" : message;
	}

	@Test
	void elementsAreChecked() {
		assertThat(problems(ORDER, "{`id`:`a`,`speed`:`fast`,`other`:1}")).isEmpty();
		assertThat(problems(ORDER, "{`speed`:`warp`,`to`:{`city`:1}}"))
			.containsExactlyInAnyOrder("MISSING_PROPERTY $.id", "UNKNOWN_CONSTANT $.speed", "WRONG_TYPE $.to.city");
	}

	@Test
	void optionalPropertyIsNullableOnlyWhereThatIsAskedFor() {
		String nulls = "{`id`:null,`speed`:null}";
		assertThat(kinds(Replies.problems(Guardrails
			.of("{`properties`:{`id`:{`type`:`string`},`speed`:{`type`:`string`,`enum`:[`fast`,`slow`]}},`required`:[`id`]}"),
				Replies.json(nulls))))
			.containsExactly("NULL_VALUE $.id", "NULL_VALUE $.speed");
		assertThat(problems(ORDER, nulls)).containsExactly("NULL_VALUE $.id");
	}

	@Test
	void closedSchemaRejectsUndeclaredPropertiesButLeavesAFreeObjectFree() {
		assertThat(closed(ORDER, "{`id`:`a`,`other`:1,`to`:{`zip`:1},`extras`:{`x`:1}}"))
			.containsExactlyInAnyOrder("UNKNOWN_PROPERTY $.other", "UNKNOWN_PROPERTY $.to.zip");
		assertThat(closed(NO_PARAMETERS, "{`a`:1}")).containsExactly("UNKNOWN_PROPERTY $.a");
	}

	@Test
	void closedSchemaKeepsWhatIsExpresslyAllowed() {
		assertThat(closed(ORDER.toBuilder().additionalProperties(true).build(), "{`id`:`a`,`b`:1}")).isEmpty();
		assertThat(closed("{`additionalProperties`:{`type`:`integer`}}", "{`a`:1}")).isEmpty();
		assertThat(closed("{`properties`:{`c`:true},`patternProperties`:{`^x-`:true}}", "{`x-a`:1,`b`:2}"))
			.containsExactly("UNKNOWN_PROPERTY $.b");
	}

	@Test
	void closedSchemaSeesPropertiesThatAreDeclaredInParts() {
		String parts = "{`allOf`:[{`$ref`:`#/$defs/A`},{`properties`:{`b`:{}}}],`$defs`:{`A`:{`properties`:{`a`:{`type`:`integer`}}}}}";
		assertThat(closed(parts, "{`a`:1,`b`:2}")).isEmpty();
		assertThat(closed(parts, "{`a`:`x`,`c`:2}")).containsExactly("WRONG_TYPE $.a", "UNKNOWN_PROPERTY $.c");
	}

	@Test
	void definitionsOfNestedAndRawElementsResolve() {
		JsonObjectSchema nested = JsonObjectSchema.builder()
			.addProperty("n", JsonReferenceSchema.builder().reference("a/b c").build())
			.definitions(Map.of("a/b c", new JsonIntegerSchema()))
			.build();
		JsonObjectSchema root = JsonObjectSchema.builder()
			.addProperty("nested", nested)
			.addProperty("raw",
					JsonRawSchema.from(Replies.json("{`items`:{`$ref`:`#/$defs/N`},`$defs`:{`N`:{`minimum`:1}}}")))
			.build();
		assertThat(problems(root, "{`nested`:{`n`:true},`raw`:[1,0]}")).containsExactly("WRONG_TYPE $.nested.n",
				"CONSTRAINT $.raw[1]");
	}

	interface Clerk {

		String ask(String question);

	}

}
