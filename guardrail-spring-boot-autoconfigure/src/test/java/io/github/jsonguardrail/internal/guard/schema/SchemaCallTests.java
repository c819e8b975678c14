package io.github.jsonguardrail.internal.guard.schema;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonNumberSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * Calls whose guardrail has a schema, or whose request has one.
 */
@NullUnmarked
class SchemaCallTests {

	private static final String INVOICE = """
			{`title`: `Invoice`, `type`: `object`, `required`: [`id`, `total`, `payer`], `properties`: {
			  `id`: {`type`: `string`, `pattern`: `^A-[0-9]+$`, `description`: `As printed`},
			  `total`: {`type`: `number`, `exclusiveMinimum`: 0},
			  `due`: {`type`: `string`, `format`: `date`},
			  `payer`: {`anyOf`: [{`$ref`: `#/$defs/Party`}, {`type`: `null`}], `default`: null}},
			 `$defs`: {`Party`: {`type`: `object`, `required`: [`kind`], `properties`: {`kind`: {`enum`: [`firm`, `person`]}}}}}""";

	private static final String GOOD = Replies.json("{`id`:`A-17`,`total`:1.10,`payer`:null}");

	private static final String BAD = Replies.json("{`id`:`17`,`total`:1.10,`payer`:null}");

	private static ChatRequest requestWith(JsonSchemaElement schema) {
		return ChatRequest.builder()
			.messages(UserMessage.from("Read it."))
			.responseFormat(ResponseFormat.builder()
				.type(ResponseFormatType.JSON)
				.jsonSchema(JsonSchema.builder().name("own").rootElement(schema).build())
				.build())
			.build();
	}

	private static String outlineOf(JsonExtractorOutputGuardrail<?> guardrail) {
		ScriptedModel model = new ScriptedModel(new IllegalStateException("enough"));
		assertThatThrownBy(() -> guardrail.chat(model, "Read it.")).hasMessage("enough");
		return model.texts(0).get(0).split("<\\.\\.\\.>:\n")[1].replace('"', '`');
	}

	@Test
	void rejectedReplyIsRepromptedWithItsProblems() {
		ScriptedModel model = new ScriptedModel(BAD, GOOD);
		assertThat(Guardrails.of(INVOICE).chat(model, "Read it.")).hasToString(GOOD);
		assertThat(model.texts(1).get(2)).contains("$.id: must be text that matches ^A-[0-9]+$, got \"17\"");
	}

	@Test
	void failureNamesTheSchemasKeysButNoneOfTheReplys() {
		assertThatThrownBy(() -> Guardrails.of("{`properties`:{`a`:{`type`:`string`}},`additionalProperties`:false}")
			.chat(new ScriptedModel(Replies.json("{`a`:1,`secret`:2}")), "Read it."))
			.hasMessageContaining("WRONG_TYPE at $.a")
			.hasMessageNotContaining("secret");
	}

	@Test
	void schemaPicksTheAnswerAmongBlocks() {
		assertThat(Replies.read(Guardrails.of(INVOICE), "It is " + GOOD + ". I used {\"mode\": \"fast\"} and [1]."))
			.hasToString(GOOD);
		assertThat(Replies.read(Guardrails.of("{`properties`:{`a`:{}},`additionalProperties`:true}"),
				Replies.json("It is {`b`:1,`a`:2}. I used {`mode`:3}.")))
			.hasToString("{\"b\":1,\"a\":2}");
	}

	@Test
	void outlineComesFromTheSchema() {
		assertThat(outlineOf(Guardrails.of(INVOICE))).isEqualTo("""
				{
				  `id`: <string; As printed; text that matches ^A-[0-9]+$>,
				  `total`: <number; greater than 0>,
				  `due`: <string; optional: leave it out where there is no value; a date, as YYYY-MM-DD>,
				  `payer`: {
				    `kind`: <`firm` or `person`>
				  } <or null>
				}""");
	}

	@Test
	void keywordWithNoWordsIsQuotedWithItsDefinitions() {
		assertThat(outlineOf(Guardrails
			.of("{`required`:[`a`],`properties`:{`a`:{`anyOf`:[{`type`:`string`},{`$ref`:`#/$defs/N`}]}},`$defs`:{`N`:{`type`:`integer`}}}")))
			.contains(
					"<any JSON value; follows the JSON Schema {`anyOf`:[{`type`:`string`},{`$ref`:`#/$defs/N`}]}, where `#/$defs/N` is {`type`:`integer`}>");
	}

	@Test
	void recursiveUnionHasAnOutline() {
		assertThat(outlineOf(Guardrails.of("""
				{`oneOf`: [{`properties`: {`op`: {`const`: `num`}, `n`: {`type`: `integer`}}, `required`: [`op`, `n`]},
				  {`properties`: {`op`: {`const`: `neg`}, `of`: {`$ref`: `#`}}, `required`: [`op`, `of`]}]}""")))
			.contains("`op`: `num`", "`op`: `neg`", "<an object of the same form as `neg` at $>");
	}

	@Test
	void responseSchemaStatesInWordsWhatAProviderMayRefuse() {
		ScriptedModel model = new ScriptedModel(BAD, GOOD).takingSchemas(true);
		assertThat(Guardrails.of(INVOICE).chat(model, "Read it.")).hasToString(GOOD);
		JsonObjectSchema sent = (JsonObjectSchema) model.requests().get(0).responseFormat().jsonSchema().rootElement();
		assertThat(sent.required()).containsExactly("id", "total", "payer");
		assertThat(sent.properties().get("total"))
			.isEqualTo(JsonNumberSchema.builder().description("greater than 0").build());
		assertThat(model.requests()).hasSize(2);
	}

	@Test
	void noResponseSchemaIsSentThatWouldForbidAConditionalProperty() {
		ScriptedModel model = new ScriptedModel("{\"a\":1,\"b\":2}").takingSchemas(true);
		Guardrails.of("{`properties`:{`a`:{`type`:`integer`}},`if`:{`required`:[`a`]},`then`:{`required`:[`b`]}}")
			.chat(model, "Read it.");
		assertThat(model.requests().get(0).responseFormat()).isNull();
		assertThat(model.texts(0).get(0)).contains(Replies.json("`then`:{`required`:[`b`]}"));
	}

	@Test
	void openAiGetsTheOutlineWhereItWouldWriteNullForAnAbsentProperty() {
		for (boolean optional : new boolean[] { true, false }) {
			ScriptedModel model = new ScriptedModel("{\"a\":1}") {
				@Override
				public ModelProvider provider() {
					return ModelProvider.OPEN_AI;
				}
			}.takingSchemas(true);
			Guardrails.of("{`properties`:{`a`:{`type`:`integer`}},`required`:[" + (optional ? "" : "`a`") + "]}")
				.chat(model, "Read it.");
			assertThat(model.requests().get(0).responseFormat() == null).isEqualTo(optional);
		}
	}

	@Test
	void rootThatIsNoObjectTravelsInAnEnvelope() {
		assertThat(Guardrails.of("{`type`:`array`,`items`:{`type`:`integer`},`minItems`:2}")
			.chat(new ScriptedModel("{\"values\":[1]}", "{\"values\":[1,2]}").takingSchemas(true), "Read it."))
			.hasToString("[1,2]");
		assertThat(Guardrails.of("{`type`:`integer`}")
			.chat(new ScriptedModel("{\"value\":\"3\"}", "{\"value\":4}"), "Read it.")).hasToString("4");
	}

	@Test
	void numbersKeepTheirDigits() {
		String numbers = "{\"a\":1.10,\"b\":123456789012345678901234567890,\"c\":0.1234567890123456789012345}";
		assertThat(Replies.read(Guardrails.of("{}"), numbers)).hasToString(numbers);
		assertThat(Replies.read(JsonExtractorOutputGuardrail.builder(Map.class).schema("{}").build(), numbers))
			.isEqualTo(Map.of("a", new BigDecimal("1.10"), "b", new BigInteger("123456789012345678901234567890"), "c",
					new BigDecimal("0.1234567890123456789012345")));
		assertThat(Replies.read(Map.class, "{\"a\":1.10}")).isEqualTo(Map.of("a", 1.1));
	}

	@Test
	void withATypeBothMustHold() {
		JsonExtractorOutputGuardrail<Stock> guardrail = JsonExtractorOutputGuardrail.builder(Stock.class)
			.schema(Replies.json("{`properties`:{`count`:{`type`:`integer`,`maximum`:9}}}"))
			.build();
		assertThat(Replies.read(guardrail, "{\"sku\":\"a\",\"count\":9}")).isEqualTo(new Stock("a", 9));
		assertThat(Guardrails.problems(guardrail, "{`count`:10}"))
			.containsExactly("CONSTRAINT $.count: must be at most 9, got 10");
		assertThat(Guardrails.problems(guardrail, "{`count`:`9`}"))
			.containsExactly("WRONG_TYPE $.count: expected an integer, got `9`");
		assertThat(Guardrails.problems(guardrail, "{`count`:`many`}")).hasSize(1);
		assertThat(Guardrails.problems(guardrail, "{`count`:1,`other`:1}")).singleElement()
			.asString()
			.startsWith("UNKNOWN_PROPERTY $.other");
		assertThat(outlineOf(guardrail)).contains("`sku`: <string>", "`count`: <integer; at most 9>");
	}

	@Test
	void verbatimValuesMustBeInTheInput() {
		JsonExtractorOutputGuardrail<JsonNode> guardrail = Guardrails
			.of("""
					{`properties`: {`id`: {`type`: [`string`, `null`], `x-verbatim`: true}, `total`: {`type`: `number`, `x-verbatim`: true},
					  `day`: {`anyOf`: [{`type`: `string`, `format`: `date`, `x-verbatim`: true}, {`type`: `null`}]},
					  `tags`: {`items`: {`type`: `string`}, `x-verbatim`: true}}}""");
		String good = Replies.json("{`id`:`A-17`,`total`:1250.00,`day`:`2026-04-03`,`tags`:[`urgent`]}");
		ScriptedModel model = new ScriptedModel(
				Replies.json("{`id`:`A-1`,`total`:250,`day`:`2026-04-04`,`tags`:[`late`]}"), good);
		assertThat(guardrail.chat(model, "Order A-17 of 3 April 2026, for $1,250.00, is urgent.")).hasToString(good);
		assertThat(model.texts(1).get(2)).contains("$.id:", "$.total:", "$.day:", "$.tags[0]:");
	}

	@Test
	void streamHasPreviewsAndRulesRun() {
		List<String> previews = new CopyOnWriteArrayList<>();
		JsonExtractorOutputGuardrail<JsonNode> guardrail = JsonExtractorOutputGuardrail.builder(JsonNode.class)
			.schema(Replies.json(INVOICE))
			.rule((invoice, context) -> {
				if (invoice.get("id").asText().equals("A-0")) {
					context.reject("$.id", "there is no such order");
				}
			})
			.build();
		ScriptedModel model = new ScriptedModel(BAD, GOOD.replace("A-17", "A-0"), GOOD);
		assertThat(Streams.outcome(guardrail
			.stream(model.streaming(), ChatRequest.builder().messages(UserMessage.from("Read it.")).build())
			.onPreview((preview) -> previews.add(preview.toString())))).hasToString(GOOD);
		assertThat(previews).contains("{\"id\":\"A-\"}").endsWith(GOOD);
		assertThat(model.requests()).hasSize(3);
	}

	@Test
	void schemaOfTheRequestIsCheckedForThatCallOnly() {
		JsonExtractorOutputGuardrail<JsonNode> guardrail = JsonExtractorOutputGuardrail.builder(JsonNode.class).build();
		ChatRequest request = requestWith(JsonRawSchema.from(Replies.json(INVOICE)));
		ScriptedModel model = new ScriptedModel(BAD, GOOD);
		assertThat(guardrail.chat(model, request)).hasToString(GOOD);
		assertThat(model.requests()).extracting(ChatRequest::responseFormat)
			.containsExactly(request.responseFormat(), request.responseFormat());
		assertThat(Streams.outcome(guardrail.stream(new ScriptedModel(BAD, GOOD).streaming(), request)))
			.hasToString(GOOD);
		assertThat(guardrail.chat(new ScriptedModel(BAD), "Read it.").get("id").asText()).isEqualTo("17");
		assertThat(guardrail.chat(new ScriptedModel(BAD), requestWith(JsonRawSchema.from("{}"))).get("id").asText())
			.isEqualTo("17");
	}

	@Test
	void replyThatFollowsTheRequestsSchemaGivesWhatItAlwaysDid() {
		JsonObjectSchema stock = JsonObjectSchema.builder()
			.addStringProperty("sku")
			.addNumberProperty("count")
			.required("count")
			.build();
		assertThat(JsonExtractorOutputGuardrail.builder(Map.class)
			.build()
			.chat(new ScriptedModel("{\"sku\":null,\"count\":1.5}"), requestWith(stock))
			.get("count")).isEqualTo(1.5);
		assertThat(JsonExtractorOutputGuardrail.builder(Stock.class)
			.build()
			.chat(new ScriptedModel("{\"sku\":null,\"count\":1}"), requestWith(stock))).isEqualTo(new Stock(null, 1));
	}

	@Test
	void schemaOfTheRequestMayDescribeAnEnvelope() {
		ChatRequest request = requestWith(JsonRawSchema
			.from(Replies.json("{`type`:`object`,`required`:[`value`],`properties`:{`value`:{`maximum`:5}}}")));
		ScriptedModel model = new ScriptedModel("{\"value\":6}", "{\"value\":5}");
		assertThat(JsonExtractorOutputGuardrail.builder(Integer.class).build().chat(model, request)).isEqualTo(5);
		assertThat(model.texts(1).get(2)).contains("$: must be at most 5, got 6");
	}

	@Test
	void badSchemaOfTheRequestEndsTheCallBeforeTheModelIsAsked() {
		JsonExtractorOutputGuardrail<JsonNode> guardrail = JsonExtractorOutputGuardrail.builder(JsonNode.class).build();
		ChatRequest request = requestWith(JsonRawSchema.from("{\"type\":\"dict\"}"));
		ScriptedModel model = new ScriptedModel("{}");
		assertThatThrownBy(() -> guardrail.chat(model, request)).isInstanceOf(IllegalArgumentException.class)
			.hasMessageContaining("#/type");
		assertThatThrownBy(() -> Streams.outcome(guardrail.stream(model.streaming(), request)))
			.hasMessageContaining("#/type");
		assertThat(model.requests()).isEmpty();
	}

	@Test
	void declaredSchemaHoldsForEachElementThatAMethodReturns(@TempDir Path folder) throws IOException {
		Path file = Files.writeString(folder.resolve("stock.json"),
				Replies.json("{`properties`:{`count`:{`maximum`:9}},`required`:[`count`]}"));
		String[] properties = { "guardrail.outputs.stock.type=" + Stock.class.getName(),
				"guardrail.outputs.stock.schema=" + file.toUri() };
		ScriptedModel lists = new ScriptedModel("[{\"count\":1},{\"count\":10}]", "[{\"count\":1}]");
		assertThat(Starter.guard(Warehouse.class, lists, properties).all("Count.")).containsExactly(new Stock(null, 1));
		assertThat(lists.texts(0).get(0)).contains("at most 9");
		assertThat(lists.texts(1).get(2)).contains("$[1].count: must be at most 9");
		assertThat(
				Starter.guard(Warehouse.class, new ScriptedModel("{\"count\":10}", "null"), properties).any("Count."))
			.isEmpty();
	}

	record Stock(String sku, int count) {
	}

	interface Warehouse {

		List<Stock> all(String text);

		Optional<Stock> any(String text);

	}

}
