package io.github.jsonguardrail.internal.guard.schema;

import java.util.List;
import java.util.Map;
import java.util.Set;

import dev.langchain4j.model.chat.request.json.JsonIntegerSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonReferenceSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import io.github.jsonguardrail.support.Replies;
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

	private static List<String> problems(JsonSchemaElement element, String json, AnswerSchema.Option... options) {
		return SchemaPipeline.of(AnswerSchema.of(element, options), "order", new ReadOptions(true, false, 1000, 10))
			.pipeline()
			.judge(Replies.json(json), new RequestedFormat(null, Set.of()), Input.UNKNOWN)
			.problems()
			.stream()
			.map((problem) -> problem.kind() + " " + problem.path())
			.toList();
	}

	private static List<String> closed(String schema, String json) {
		return problems(JsonRawSchema.from(Replies.json(schema)), json, AnswerSchema.Option.CLOSED);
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
		assertThat(problems(ORDER, nulls)).containsExactly("NULL_VALUE $.id", "NULL_VALUE $.speed");
		assertThat(problems(ORDER, nulls, AnswerSchema.Option.OPTIONAL_IS_NULLABLE)).containsExactly("NULL_VALUE $.id");
	}

	@Test
	void closedSchemaRejectsUndeclaredPropertiesButLeavesAFreeObjectFree() {
		assertThat(problems(ORDER, "{`id`:`a`,`other`:1,`to`:{`zip`:1},`extras`:{`x`:1}}", AnswerSchema.Option.CLOSED))
			.containsExactlyInAnyOrder("UNKNOWN_PROPERTY $.other", "UNKNOWN_PROPERTY $.to.zip");
		assertThat(closed("{`type`:`object`}", "{`a`:1}")).containsExactly("UNKNOWN_PROPERTY $.a");
	}

	@Test
	void closedSchemaKeepsWhatIsExpresslyAllowed() {
		assertThat(problems(ORDER.toBuilder().additionalProperties(true).build(), "{`id`:`a`,`b`:1}",
				AnswerSchema.Option.CLOSED))
			.isEmpty();
		assertThat(closed("{`additionalProperties`:{`type`:`integer`}}", "{`a`:1}")).isEmpty();
		assertThat(closed("{`patternProperties`:{`^x-`:true}}", "{`x-a`:1,`b`:2}"))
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

}
