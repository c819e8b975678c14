package io.github.jsonguardrail.internal.call.tool;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProviderResult;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.support.Corpus;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

import static io.github.jsonguardrail.internal.call.tool.Way.ANSWER;
import static io.github.jsonguardrail.internal.call.tool.Way.ENABLED;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Tools that have a specification and no method. */
class SchemaToolTests {

	private static final ObjectMapper JSON = new ObjectMapper();

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher(ENABLED);

	private static final JsonObjectSchema PAYMENT = JsonObjectSchema.builder()
		.addProperty("order", JsonRawSchema.from("{\"type\":\"string\",\"x-verbatim\":true}"))
		.addProperty("amount", JsonRawSchema.from("{\"type\":\"number\",\"exclusiveMinimum\":0}"))
		.addStringProperty("note")
		.required("order", "amount")
		.build();

	private final Recorder executor = new Recorder(new CopyOnWriteArrayList<>());

	private Map<ToolSpecification, ToolExecutor> tool(JsonObjectSchema parameters) {
		return Map.of(ToolSpecification.builder().name("pay").parameters(parameters).build(), this.executor);
	}

	private AiServices<Agent> providing(ScriptedModel model, JsonObjectSchema parameters) {
		return Starter.builder(Agent.class, model).toolProvider((request) -> new ToolProviderResult(tool(parameters)));
	}

	/**
	 * Makes one tool call, and returns what the model is told. A backtick stands for a
	 * quote.
	 */
	private String call(JsonGuardrailAttacher attacher, JsonObjectSchema parameters, String arguments) {
		ScriptedModel model = new ScriptedModel(calling("pay", arguments.replace('`', '"')), "done");
		attacher.attach(providing(model, parameters).build()).text("Pay A-1");
		return Way.results(model).get(0).text();
	}

	@ParameterizedTest
	@EnumSource
	void ownAndProvidedToolsRunOnlyOnValidArguments(Way way) {
		String valid = Till.refund("A-1", 5);
		for (boolean provided : List.of(false, true)) {
			ScriptedModel model = new ScriptedModel(calling("pay", Till.refund("A-1", -5)), calling("pay", valid),
					ANSWER);
			way.ask(ATTACHER.attach(
					(provided ? providing(model, PAYMENT) : Starter.builder(Agent.class, model).tools(tool(PAYMENT)))
						.build()),
					"Pay A-1");
			assertThat(model.requests().get(0).toolSpecifications().get(0).parameters()).isEqualTo(PAYMENT);
		}
		assertThat(this.executor.arguments()).containsExactly(valid, valid);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			{`order`:`A-1`}                             | $.amount: this property is missing
			{`order`:`A-1`,`amount`:`5`}                | $.amount: expected a number
			{`order`:`A-1`,`amount`:1e999999999}        | $
			{`order`:`A-1`,`amount`:5,`fee`:1}          | $.fee: this property is not allowed
			{`order`:`A-1`,`amount`:5,`amount`:500}     | $.amount: this key is given more than once
			{`order`:`Z-9`,`amount`:5}                  | $.order: "Z-9" is not in the input
			{`order`:`A-1`,`amount`:5                   | $: the arguments end before
			{`order`:`A-1`,`amount`:5}{}                | $: the arguments must be one JSON object
			{`value`:{`order`:`A-1`,`amount`:5},`x`:1}  | $
			[{`order`:`A-1`,`amount`:5}]                | $
			""")
	void invalidCallIsRejected(String arguments, String problem) {
		assertThat(call(ATTACHER, PAYMENT, arguments)).contains("- " + problem);
		assertThat(this.executor.arguments()).isEmpty();
	}

	@Test
	void undeclaredArgumentPassesOnlyWhereTheSchemaAllowsOthers() {
		assertThat(call(ATTACHER, null, "{`x`:1}")).contains("$.x");
		call(ATTACHER, null, "");
		call(ATTACHER, JsonObjectSchema.builder().additionalProperties(true).build(), "{`x`:1}");
		assertThat(this.executor.arguments()).containsExactly("{}", "{\"x\":1}");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			{`note`:null,`amount`:1.50}                  | {`note`:null,`amount`:1.50}
			{`amount`:1,`lines`:[{`sku`:``,`n`:``}]}     | {`amount`:1,`lines`:[{`sku`:``}]}
			{`amount`:1,`lines`:`[{\\`n\\`:2}]`}           | {`amount`:1,`lines`:[{`n`:2}]}
			{`amount`:``}                                |
			{`amount`:1, `payer`:null, `note`:`null`}    | {`amount`:1, `payer`:null, `note`:`null`}
			{`amount`:null,`note`:null}                  |
			{`amount`:1,`fee`:null}                      |
			{`amount`:1,`amount`:500,`note`:null}        |
			{`amount`:1,`note`:`now`,`note`:null}        |
			""")
	void repairMendsOnlyWhatHasOneReading(String arguments, String received) {
		JsonObjectSchema line = JsonObjectSchema.builder().addStringProperty("sku").addIntegerProperty("n").build();
		JsonObjectSchema parameters = JsonObjectSchema.builder()
			.addNumberProperty("amount")
			.addStringProperty("note")
			.addProperty("payer", JsonRawSchema.from("{\"type\":[\"string\",\"null\"]}"))
			.addProperty("lines", JsonArraySchema.builder().items(line).build())
			.required("amount")
			.build();
		call(Starter.attacher(ENABLED, "guardrail.tools.repair=true"), parameters, arguments);
		assertThat(this.executor.arguments())
			.isEqualTo((received != null) ? List.of(received.replace('`', '"')) : List.of());
	}

	@Test
	void argumentNamedLikeAnEnvelopeIsKept() {
		JsonGuardrailAttacher repairing = Starter.attacher(ENABLED, "guardrail.tools.repair=true");
		call(repairing, JsonObjectSchema.builder().additionalProperties(true).build(), "{`value`:{`a`:1}}");
		call(repairing, JsonObjectSchema.builder().addProperty("data", JsonObjectSchema.builder().build()).build(),
				"{`data`:{}}");
		assertThat(this.executor.arguments()).containsExactly("{\"value\":{\"a\":1}}", "{\"data\":{}}");
	}

	@Test
	void executorAndRuleGetTheMendedArgumentsWithAllTheirDigits() {
		List<Object> seen = new ArrayList<>();
		Starter.runner()
			.withPropertyValues(ENABLED, "guardrail.tools.repair=true")
			.withBean(ToolRule.class, () -> (tool, arguments, context) -> seen.add(arguments))
			.run((context) -> call(context.getBean(JsonGuardrailAttacher.class), PAYMENT,
					"{order:'A-1',amount:98765432109876543.210,}"));
		assertThat(this.executor.arguments()).containsExactly("{\"order\":\"A-1\",\"amount\":98765432109876543.210}");
		assertThat(seen).containsExactly(Map.of("order", "A-1", "amount", new BigDecimal("98765432109876543.210")));
	}

	@Test
	void methodWithAHandWrittenSpecificationKeepsToBoth() throws NoSuchMethodException {
		Till till = new Till();
		ScriptedModel model = new ScriptedModel(
				calling("close", "{\"ticket\":-1}", "close", "{\"ticket\":10}", "close", "{\"ticket\":9}"), "done");
		ToolSpecification specification = ToolSpecification.builder()
			.name("close")
			.parameters(JsonObjectSchema.builder().addProperty("ticket", JsonRawSchema.from("{\"maximum\":9}")).build())
			.build();
		ATTACHER
			.attach(Starter.builder(Agent.class, model)
				.tools(Map.of(specification,
						new DefaultToolExecutor(till, Till.class.getDeclaredMethod("close", int.class))))
				.build())
			.text("q");
		assertThat(till.actions).containsExactly("closed 9");
	}

	@Test
	void badSchemaStopsTheStartUpOrEndsTheCallThatNeedsIt() {
		JsonObjectSchema bad = JsonObjectSchema.builder()
			.addProperty("a", JsonRawSchema.from("{\"$ref\":\"#/$defs/gone\"}"))
			.build();
		assertThatThrownBy(
				() -> ATTACHER.attach(Starter.builder(Agent.class, new ScriptedModel("")).tools(tool(bad)).build()))
			.hasMessageContainingAll("'pay' cannot be checked", "/properties/a", "guardrail.tools.exclude");
		assertThat(ATTACHER.attach(providing(new ScriptedModel("done"), bad).build()).text("q")).isEqualTo("done");
		assertThatThrownBy(() -> call(ATTACHER, bad, "{}")).hasMessageContainingAll("/properties/a",
				"guardrail.tools.exclude");
		assertThat(this.executor.arguments()).isEmpty();
	}

	@Test
	void eachSpecificationIsItsOwnAndOldOnesAreLetGo() throws InterruptedException {
		JsonObjectSchema first = JsonObjectSchema.builder().addIntegerProperty("first").build();
		WeakReference<Object> kept = new WeakReference<>(first);
		call(ATTACHER, first, "{}");
		first = null;
		for (int i = 0; i < 130; i++) {
			assertThat(
					call(ATTACHER, JsonObjectSchema.builder().addIntegerProperty("n" + i).build(), "{`n" + i + "`:1}"))
				.isEqualTo("paid");
		}
		// A collection is only requested, and the first may leave the object.
		for (int i = 0; i < 50 && kept.get() != null; i++) {
			System.gc();
			Thread.sleep(20);
		}
		assertThat(kept.get()).isNull();
	}

	@Test
	void recordedCallRunsExactlyWhereItIsValid() throws IOException {
		Map<Boolean, Integer> counts = new HashMap<>();
		for (String text : Files.readAllLines(Corpus.shared("data/tool-calls.jsonl"))) {
			JsonNode line = JSON.readTree(text);
			JsonNode schema = line.at("/tool/parameters");
			JsonObjectSchema.Builder parameters = JsonObjectSchema.builder()
				.required(schema.path("required").valueStream().map(JsonNode::asText).toList());
			schema.path("properties")
				.forEachEntry(
						(name, property) -> parameters.addProperty(name, JsonRawSchema.from(property.toString())));
			for (JsonNode call : line.get("calls")) {
				this.executor.arguments().clear();
				ScriptedModel model = new ScriptedModel(calling("pay", call.get("arguments").asText()), "done");
				ATTACHER.attach(providing(model, parameters.build()).build()).text("q");
				assertThat(this.executor.arguments()).as("%s: %s", line.get("id"), Way.results(model))
					.isEqualTo(call.get("valid").asBoolean() ? List.of(call.get("arguments").asText()) : List.of());
				counts.merge(call.get("valid").asBoolean(), 1, Integer::sum);
			}
		}
		assertThat(counts).containsOnlyKeys(true, false);
	}

	private record Recorder(List<String> arguments) implements ToolExecutor {

		@Override
		public String execute(ToolExecutionRequest request, Object memoryId) {
			this.arguments.add(request.arguments());
			return "paid";
		}

		@Override
		public CompletableFuture<ToolExecutionResult> executeAsync(ToolExecutionRequest request,
				InvocationContext context) {
			return CompletableFuture.completedFuture(executeWithContext(request, context));
		}

	}

}
