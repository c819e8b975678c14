package io.github.jsonguardrail.internal.guard.schema;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Schemas in which eight branches each lead back to the whole. The work of a check is
 * counted, so one that grew with each level would end in {@code LIMIT_EXCEEDED}.
 */
class RecursiveSchemaTests {

	private static final String NODE = "{`$ref`:`#/$defs/Node`}";

	static List<String> schemas() {
		String members = "`properties`:{`left`:NODE,`right`:NODE,`size`:{`type`:`integer`}}";
		return List.of(schema("`anyOf`:" + eight((i) -> variant(i, "")), NODE),
				schema("`oneOf`:" + eight((i) -> variant(i, ",`additionalProperties`:false")), NODE),
				schema("`allOf`:" + eight((i) -> "{" + members + "}"), NODE),
				schema("`allOf`:" + eight((i) -> "{`if`:" + variant(i, "") + ",`else`:{" + members + "}}"), NODE),
				schema(members + ",`not`:{`required`:[`x`],`anyOf`:" + eight((i) -> variant(i, "")) + "}", NODE),
				schema("`unevaluatedProperties`:false,`anyOf`:" + eight((i) -> variant(i, "")), NODE),
				schema("`anyOf`:" + eight((i) -> variant(i, "")),
						"{`$ref`:`#/$defs/Node`,`unevaluatedProperties`:false}"),
				schema("`$dynamicAnchor`:`node`,`anyOf`:" + eight((i) -> variant(i, "")), "{`$dynamicRef`:`#node`}"));
	}

	@ParameterizedTest
	@MethodSource("schemas")
	void deepAnswerIsAccepted(String schema) {
		String reply = Replies.json(chain(40, "1"));
		assertThat(Guardrails.of(schema).chat(new ScriptedModel(reply), "Parse it")).hasToString(reply);
	}

	@ParameterizedTest
	@MethodSource("schemas")
	void deepMistakeIsNamedOnce(String schema) {
		assertThat(Guardrails.problems(Guardrails.of(schema), chain(12, "`big`")))
			.containsExactly("WRONG_TYPE $" + ".left".repeat(12) + ".size: expected an integer, got `big`");
	}

	@ParameterizedTest
	@MethodSource("schemas")
	void wideTreeIsAccepted(String schema) {
		assertThat(Guardrails.accepts(schema, tree(7))).isTrue();
	}

	@Test
	void largeTreeIsAccepted() {
		assertThat(Guardrails.accepts(schemas().get(0), tree(11))).isTrue();
	}

	@Test
	void largeTreeIsAcceptedWhereEachReferenceIsClosed() {
		assertThat(Guardrails.accepts(schemas().get(6), tree(11))).isTrue();
	}

	@Test
	void referencesWithOtherKeywordsBesideThemAreCheckedApart() {
		String schema = "{`$defs`:{`Box`:{`properties`:{`size`:{}}}},`properties`:{`a`:{`allOf`:[{`$ref`:`#/$defs/Box`,`maxProperties`:2},{`$ref`:`#/$defs/Box`,`maxProperties`:1}]}}}";
		assertThat(Guardrails.accepts(schema, "{`a`:{`size`:1}}")).isTrue();
		assertThat(Guardrails.accepts(schema, "{`a`:{`size`:1,`more`:2}}")).isFalse();
	}

	@Test
	void unknownTagDeepDownIsNamed() {
		assertThat(Guardrails.problems(Guardrails.of(schemas().get(0)),
				chain(12, "1").replace("`op0`,`size`", "`x`,`size`")))
			.singleElement()
			.asString()
			.startsWith("UNKNOWN_CONSTANT $" + ".left".repeat(12) + ".op: expected `op0` or `op1`");
	}

	@Test
	void listsUnderRecursiveBranchesAreCheckedOnce() {
		JsonExtractorOutputGuardrail<JsonNode> guardrail = Guardrails
			.of("{`type`:`array`,`unevaluatedItems`:false,`anyOf`:"
					+ eight((i) -> "{`prefixItems`:[{`$ref`:`#`}],`contains`:{`$ref`:`#`},`minContains`:0}") + "}");
		assertThat(Replies.read(guardrail, "[".repeat(40) + "]".repeat(40))).isNotNull();
		assertThat(Guardrails.problems(guardrail, "[".repeat(12) + "1" + "]".repeat(12)))
			.contains("WRONG_TYPE $" + "[0]".repeat(12) + ": expected an array, got 1");
	}

	private static String schema(String node, String reference) {
		return "{`$ref`:`#/$defs/Node`,`$defs`:{`Node`:{`type`:`object`," + node.replace("NODE", reference) + "}}}";
	}

	private static String eight(IntFunction<String> branch) {
		return IntStream.range(0, 8).mapToObj(branch).collect(Collectors.joining(",", "[", "]"));
	}

	private static String variant(int number, String more) {
		return "{`required`:[`op`],`properties`:{`op`:{`const`:`op" + number
				+ "`},`left`:NODE,`right`:NODE,`size`:{`type`:`integer`}}" + more + "}";
	}

	private static String chain(int depth, String size) {
		return (depth == 0) ? "{`op`:`op0`,`size`:" + size + "}"
				: "{`left`:" + chain(depth - 1, size) + ",`op`:`op" + (depth % 8) + "`}";
	}

	private static String tree(int depth) {
		return (depth == 0) ? chain(0, "1")
				: "{`op`:`op" + (depth % 8) + "`,`left`:" + tree(depth - 1) + ",`right`:" + tree(depth - 1) + "}";
	}

}
