package io.github.jsonguardrail.internal.guard.schema;

import java.util.List;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.data.message.AiMessage;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Replies;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * What a schema accepts, and what a model is told of the rest.
 */
class SchemaProblemTests {

	private static final String PETS = """
			{`oneOf`: [{`$ref`: `#/$defs/Cat`}, {`$ref`: `#/$defs/Dog`}], `$defs`: {
			  `Cat`: {`type`: `object`, `properties`: {`kind`: {`const`: `cat`}, `lives`: {`maximum`: 9}}, `required`: [`kind`, `lives`]},
			  `Dog`: {`type`: `object`, `properties`: {`kind`: {`const`: `dog`}, `barks`: {`type`: `boolean`}}, `required`: [`kind`, `barks`]}}}""";

	@ParameterizedTest
	@CsvSource(delimiter = '|',
			textBlock = """
					{`type`:`integer`}                                         | `3`          | WRONG_TYPE $.a: expected an integer, got `3`
					{`type`:`integer`}                                         | 3.5          | WRONG_TYPE $.a: expected an integer, got 3.5
					{`type`:`string`}                                          | null         | NULL_VALUE $.a: expected a string, got null; where there is no value, leave the property out
					{`type`:`string`,`enum`:[`x`,`y`]}                         | 1            | UNKNOWN_CONSTANT $.a: expected `x` or `y`, got 1
					{`enum`:[`x`,`y`]}                                         | `Y`          | UNKNOWN_CONSTANT $.a: expected `x` or `y`, got `Y`; write it as `y`
					{`enum`:[`mb`,`Mb`]}                                       | `MB`         | UNKNOWN_CONSTANT $.a: expected `mb` or `Mb`, got `MB`
					{`type`:`string`,`nullable`:true}                          | 1            | WRONG_TYPE $.a: expected a string or null, got 1
					{`anyOf`:[{`type`:`string`},{`type`:`null`}]}              | 1            | WRONG_TYPE $.a: expected a string or null, got 1
					{`anyOf`:[{`type`:`string`,`maxLength`:2},{`type`:`null`}]} | `abc`       | CONSTRAINT $.a: must have length at most 2, got 3
					{`anyOf`:[{`enum`:[`x`]},{`type`:`null`}]}                 | `z`          | UNKNOWN_CONSTANT $.a: expected `x` or null, got `z`
					{`anyOf`:[{`required`:[`b`]},{`type`:`null`}]}             | {}           | MISSING_PROPERTY $.a.b: this property is missing
					{`minimum`:1}                                              | 0            | CONSTRAINT $.a: must be at least 1, got 0
					{`minimum`:1,`exclusiveMinimum`:true}                      | 1            | CONSTRAINT $.a: must be greater than 1, got 1
					{`multipleOf`:0.01}                                        | 1.005        | CONSTRAINT $.a: must be a multiple of 0.01, got 1.005
					{`pattern`:`^A-[0-9]+$`}                                   | `B-1`        | CONSTRAINT $.a: must be text that matches ^A-[0-9]+$, got `B-1`
					{`format`:`date`}                                          | `2031-02-30` | WRONG_TYPE $.a: expected a date, as YYYY-MM-DD, got `2031-02-30`
					{`uniqueItems`:true}                                       | [1.10,1.1]   | CONSTRAINT $.a: must have no two equal elements
					{`items`:[{}],`additionalItems`:false}                     | [1,2]        | CONSTRAINT $.a[1]: no value is allowed here
					{`contains`:{`const`:1}}                                   | [2,3]        | CONSTRAINT $.a: must have an element that follows {`const`:1}
					{`properties`:{`b`:{}},`additionalProperties`:false}       | {`c d`:1}    | UNKNOWN_PROPERTY $.a[`c d`]: this property is not allowed; the properties are `b`
					{`properties`:{`b`:{`type`:`number`}},`required`:[`b`]}    | {}           | MISSING_PROPERTY $.a.b: this property is missing; expected a number
					{`dependencies`:{`b`:[`c`]}}                               | {`b`:1}      | MISSING_PROPERTY $.a.c: this property is missing, and goes with `b`
					{`dependencies`:{`b`:{`required`:[`c`]}}}                  | {`b`:1}      | MISSING_PROPERTY $.a.c: this property is missing
					{`propertyNames`:{`maxLength`:1}}                          | {`bc`:1}     | UNKNOWN_PROPERTY $.a.bc: this key is not allowed; must have length at most 1, got 2
					{`if`:{`required`:[`b`]},`else`:{`required`:[`c`]}}        | {}           | MISSING_PROPERTY $.a.c: this property is missing
					{`patternProperties`:{`^#`:{`type`:`integer`}},`additionalProperties`:false} | {`#a`:true,`#b`:1} | WRONG_TYPE $.a[`#a`]: expected an integer, got true
					{`oneOf`:[{`minimum`:1},{`maximum`:5}]}                    | 3            | CONSTRAINT $.a: this value fits more than one of the allowed forms, and must fit exactly one of [{`minimum`:1},{`maximum`:5}]
					""")
	void faultIsOneProblemWithOurPathAndKind(String schema, String value, String problem) {
		assertThat(Guardrails.problems(Guardrails.of(Guardrails.holding(schema)), "{`a`:" + value + "}"))
			.containsExactly(problem);
	}

	@Test
	void onlyTheVariantThatTheTagNamesIsReported() {
		assertThat(Guardrails.problems(Guardrails.of(PETS), "{`kind`:`dog`,`barks`:1}"))
			.containsExactly("WRONG_TYPE $.barks: expected true or false, got 1");
		assertThat(Guardrails.problems(Guardrails.of(PETS), "{`kind`:`cow`}"))
			.containsExactly("UNKNOWN_CONSTANT $.kind: expected `cat` or `dog`, got `cow`");
	}

	@Test
	void eachElementOfAListHasItsOwnProblemUpToTheLimit() {
		List<String> problems = Guardrails.problems(
				Guardrails.of("{`items`:{`anyOf`:[{`type`:`string`},{`type`:`null`}]}}"),
				"[`a`" + ",1".repeat(30) + "]");
		assertThat(problems).hasSize(20)
			.startsWith("WRONG_TYPE $[1]: expected a string or null, got 1",
					"WRONG_TYPE $[2]: expected a string or null, got 1");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			{}                                                                   | {}
			true                                                                 | []
			{`type`:`array`}                                                     | [1,`a`,null]
			{`type`:`object`,`properties`:{}}                                    | {`extra`:1}
			{`type`:`object`,`properties`:{`a`:{}}}                              | {`value`:null}
			{`properties`:{`a`:{`type`:`integer`}}}                              | {`a`:3.0}
			{`properties`:{`a`:{`enum`:[1.1]}}}                                  | {`a`:1.10}
			{`properties`:{`a`:{`format`:`color`}}}                              | {`a`:`anything`}
			{`properties`:{`a`:{`enum`:[`x`],`type`:`string`,`nullable`:true}}}  | {`a`:null}
			{`properties`:{`a`:{`allOf`:[{`type`:`object`}],`nullable`:true}}}   | {`a`:null}
			{`properties`:{`a`:{`maxLength`:9007199254740991}}}                  | {`a`:`x`}
			{`properties`:{`pattern`:{},`$ref`:{},`default`:{}}}                 | {`pattern`:1}
			""")
	void whatTheSchemaAllowsIsAcceptedUnderEverySetting(String schema, String reply) {
		for (boolean on : new boolean[] { false, true }) {
			JsonExtractorOutputGuardrail<JsonNode> guardrail = JsonExtractorOutputGuardrail.builder(JsonNode.class)
				.schema(Replies.json(schema))
				.strict(on)
				.repair(on)
				.build();
			assertThat(Replies.read(guardrail, Replies.json(reply))).hasToString(Replies.json(reply));
		}
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|',
			textBlock = """
					{`name`:`n`,`strict`:true,`schema`:{`properties`:{`a`:{`type`:`integer`}}}}
					{`type`:`json_schema`,`json_schema`:{`name`:`n`,`schema`:{`properties`:{`a`:{`type`:`integer`}}}}}
					{`type`:`OBJECT`,`properties`:{`a`:{`type`:`INTEGER`}}}
					{`$id`:`invoice.json`,`properties`:{`a`:{`$id`:`#/properties/a`,`type`:`integer`}}}
					{`properties`:{`a`:{`$ref`:`#/components/schemas/N`}},`components`:{`schemas`:{`N`:{`type`:`integer`}}}}
					{`properties`:{`a`:{`$ref`:`#/$defs/Box[int] + 5%`}},`$defs`:{`Box[int] + 5%`:{`type`:`integer`}}}
					{`$schema`:`https://json-schema.org/draft/2019-09/schema#`,`properties`:{`b`:{`type`:`integer`},`a`:{`$ref`:`#/properties/b`}}}
					{`$schema`:`http://json-schema.org/draft-07/schema#`,`$ref`:`#n`,`maxProperties`:0,`definitions`:{`N`:{`$id`:`#n`,`properties`:{`a`:{`type`:`integer`}}}}}
					""")
	void spellingsOfGeneratorsAndOlderDraftsAreUnderstood(String schema) {
		assertThat(Guardrails.accepts(schema, "{`a`:1}")).isTrue();
		assertThat(Guardrails.accepts(schema, "{`a`:`1`}")).isFalse();
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			date                  | 2032-02-29                           | 2031-02-29
			date                  | 2031-01-31                           | 2031-01-31Z
			date-time             | 2031-01-31T10:00:00.5+01:00          | 2031-01-31T10:00:00
			time                  | 23:59:60Z                            | 24:00:00Z
			duration              | P1Y2DT3H                             | PT
			email                 | a.b+c@example.com                    | a..b@example.com
			hostname              | a-b.example.com                      | -a.example.com
			ipv4                  | 192.0.2.1                            | 192.0.2.256
			ipv6                  | 2001:db8::1                          | 2001:db8:::1
			uri                   | https://example.com/a?b              | example.com/a
			uri-reference         | ../a                                 | a b
			uri-template          | /a/{b}                               | /a/{b
			uuid                  | 123e4567-e89b-12d3-a456-426614174000 | 1-2-3-4-5
			json-pointer          | /a~1b                                | /a~
			relative-json-pointer | 1/a                                  | 01/a
			regex                 | ^a+$                                 | (a
			""")
	void formatsAreAsserted(String format, String good, String bad) {
		String schema = "{`items`:{`format`:`" + format + "`}}";
		assertThat(Guardrails.accepts(schema, "[`" + good + "`, 1]")).isTrue();
		assertThat(Guardrails.accepts(schema, "[`" + bad + "`]")).isFalse();
	}

	@Test
	void repeatedGroupMatchesALongText() {
		String schema = "{`items`:{`pattern`:`^(a|bc)*$`}}";
		assertThat(Guardrails.accepts(schema, "[`" + "abc".repeat(15_000) + "`]")).isTrue();
		assertThat(Guardrails.problems(Guardrails.of(schema), "[`" + "abc".repeat(15_000) + "!`]")).singleElement()
			.asString()
			.startsWith("CONSTRAINT $[0]");
	}

	@Test
	void patternsAreReadAsEcmaScriptReadsThem() {
		List<List<String>> rows = List.of(List.of("^a$", "a", "a\n"), List.of("^[[a&&b]+$", "[&", "c"),
				List.of("^[^]$", "\n", ""), List.of("^\\s$", "\u00A0", "a"), List.of("^[^\\s@]+$", "ab", "a\u00A0b"),
				List.of("^\\p{Letter}+$", "é", "1"), List.of("^\\u{1F600}$", "😀", "u"),
				List.of("^(?P<first_1>a|b)\\k<first_1>$", "bb", "ab"),
				List.of("^(?!\\.)(?<!x)[\\w.]{2,}?$", "a.", ".a"), List.of("^{a}$", "{a}", "a"),
				List.of("(?i)^(a)\\1$", "Aa", "ab"), List.of("^[\\w-.]+$", "a-b.c", "a,b"));
		for (List<String> row : rows) {
			JsonExtractorOutputGuardrail<JsonNode> guardrail = JsonExtractorOutputGuardrail.builder(JsonNode.class)
				.schema("{\"items\": {\"pattern\": " + TextNode.valueOf(row.get(0)) + "}}")
				.build();
			assertThat(guardrail.validate(AiMessage.from("[" + TextNode.valueOf(row.get(1)) + "]")).isSuccess())
				.as("%s", row)
				.isTrue();
			assertThat(guardrail.validate(AiMessage.from("[" + TextNode.valueOf(row.get(2)) + "]")).isSuccess())
				.as("%s", row)
				.isFalse();
		}
	}

}
