package io.github.jsonguardrail;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * Tests which values count as quoted, and which passage is their evidence.
 */
class VerbatimCasesTests {

	private static final ObjectMapper JSON = new ObjectMapper()
		.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

	static List<JsonNode> cases() throws IOException {
		return JSON.readerFor(JsonNode.class)
			.<JsonNode>readValues(VerbatimCasesTests.class.getResource("/quotation-cases.jsonl"))
			.readAll();
	}

	@ParameterizedTest
	@MethodSource
	void cases(JsonNode line) throws Exception {
		JsonNode value = line.get("value");
		String type = line.get("type").asText();
		String locales = line.get("locales").asText();
		String input = line.get("input").asText();
		if (!value.isObject()) {
			values(type, locales, input, value.asText(), line.get("expected").asText());
			return;
		}
		Checked<?> checked = ask(type, new ScriptedModel(value.toString()), locales, input);
		assertThat(checked.doubts()).isEmpty();
		line.get("starts")
			.properties()
			.forEach((start) -> assertThat(checked.evidence()).as(start.getKey())
				.anyMatch((evidence) -> evidence.path().equals(start.getKey())
						&& evidence.start() <= start.getValue().asInt() && start.getValue().asInt() < evidence.end()));
	}

	@ParameterizedTest
	@CsvFileSource(resources = "/quoted-values.txt", delimiter = '|')
	void values(String type, String locales, String input, String value, String expected) throws Exception {
		ScriptedModel model = new ScriptedModel(
				"{\"value\":" + (type.equals("Amount") ? value : JSON.writeValueAsString(value)) + "}");
		Checked<?> checked = ask(type, model, locales, input.replace('⏎', '\n'));
		assertThat(checked.evidence().isEmpty() ? "missing" : checked.doubts().isEmpty() ? "found" : "doubted")
			.isEqualTo(expected);
		assertThat(model.requests().size() > 1).as("reprompted").isEqualTo(expected.equals("missing"));
	}

	/** Each passage is marked in the input, as in {@code ⟦total:9.00⟧}. */
	static Stream<Arguments> passages() {
		String bread = "{'lines':[{'item':'%s','quantity':1,'price':9.0}],'total':9.0}";
		return Stream.of(
				Arguments.of("Receipt", "{'shop':'Kedai Maju','total':9.0}",
						"KEDAI MAJU\nNO 9 JALAN 5\nTEH 1 9.00 9.00\nSUB TOTAL 9.00\nTOTAL RM ⟦total:9.00⟧\nCASH 9.00"),
				Arguments.of("Receipt", "{'shop':'Kedai Maju','total':9.0}",
						"KEDAI MAJU\nTEH\n9.00\nSUBTOTAL:\n9.00\nGRAND TOTAL:\nRM ⟦total:9.00⟧\nVISA\n9.00"),
				Arguments.of("Receipt", "{'shop':'Deli','subtotal':9.0,'total':9.0}",
						"Deli Soup 9.00 Sub-total ⟦subtotal:9.00⟧ Tax 0.00 Total due ⟦total:9.00⟧ Card 9.00"),
				Arguments.of("Receipt", "{'shop':'Bakkerij','total':9.0}",
						"Bakkerij\nBrood 9,00\nTotaal ⟦total:9,00⟧\nPin 9,00"),
				Arguments.of("Invoice", bread.formatted("Brot"),
						"Kasse 1\n⟦lines[0].quantity:1⟧ x Brot ⟦lines[0].price:9,00⟧\nSumme ⟦total:9,00⟧\nBar 9,00"),
				Arguments.of("Invoice", bread.formatted("食パン"),
						"レジ 1\n食パン ⟦lines[0].quantity:1⟧点 ¥⟦lines[0].price:9⟧\n合計 ¥⟦total:9⟧"),
				Arguments.of("Invoice", bread.formatted("Pain"),
						"Total TTC : ⟦total:9,00⟧ €\n| Pain | ⟦lines[0].quantity:1⟧ | ⟦lines[0].price:9,00⟧ |"),
				Arguments.of("Invoice",
						"{'lines':[{'item':'Pen','quantity':2,'price':2.0},{'item':'Ink','quantity':2,'price':2.0}],'total':8.0}",
						"Floor 2\nPen\n⟦lines[0].quantity:2⟧ x ⟦lines[0].price:2.00⟧\nInk\n⟦lines[1].quantity:2⟧ x ⟦lines[1].price:2.00⟧\nTotal 8.00"),
				Arguments.of("Invoice",
						"{'lines':[{'item':'Tea','quantity':1,'price':3.0},{'item':'Tea','quantity':1,'price':3.0}],'total':6.0}",
						"Table 1\n⟦lines[0].quantity:1⟧ ⟦lines[0].item:Tea⟧ ⟦lines[0].price:3.00⟧\n1 Bun 3.00\n"
								+ "⟦lines[1].quantity:1⟧ ⟦lines[1].item:Tea⟧ ⟦lines[1].price:3.00⟧\nTotal 6.00"),
				Arguments.of("Invoice",
						"{'lines':[{'item':'inks','quantity':2,'price':7.0},{'item':'pens','quantity':2,'price':5.0}],'total':24.0}",
						"For room 2, send ⟦lines[1].quantity:2⟧ pens at 5.00 and ⟦lines[0].quantity:2⟧ inks at 7.00, 24.00 in all"),
				Arguments.of("Invoice", "{'lines':[{'item':'Pack of 4 bulbs','quantity':4,'price':3.0}],'total':12.0}",
						"Pack of 4 bulbs      ⟦lines[0].quantity:4⟧   3.00\nTotal 12.00"));
	}

	@ParameterizedTest
	@MethodSource
	void passages(String type, String reply, String marked) throws Exception {
		Map<String, Integer> starts = new HashMap<>();
		StringBuilder input = new StringBuilder(marked.replace("⟧", ""));
		for (int mark = input.indexOf("⟦"); mark >= 0; mark = input.indexOf("⟦")) {
			int colon = input.indexOf(":", mark);
			starts.put("$." + input.substring(mark + 1, colon), mark);
			input.delete(mark, colon + 1);
		}
		Map<String, Integer> found = new HashMap<>();
		ask(type, new ScriptedModel(reply.replace('\'', '"')), "", input.toString()).evidence()
			.forEach((evidence) -> found.put(evidence.path(), evidence.start()));
		assertThat(found).containsAllEntriesOf(starts);
	}

	@Test
	void longTableHasEachValueOnItsOwnLine() throws Exception {
		StringBuilder input = new StringBuilder("Page 1\n");
		StringBuilder lines = new StringBuilder();
		for (int line = 100; line < 3100; line++) {
			input.append("Part P%04d 1 2.50\n".formatted(line));
			if (line % 3 > 0) {
				lines.append(",{\"item\":\"P%04d\",\"quantity\":1,\"price\":2.5}".formatted(line));
			}
		}
		List<Evidence> evidence = ask("Invoice",
				new ScriptedModel("{\"lines\":[" + lines.substring(1) + "],\"total\":9}"), "", input + "Total 9")
			.evidence();
		for (int i = 0; i < 6000; i += 3) {
			assertThat(input.substring(evidence.get(i).end(), evidence.get(i + 2).end())).isEqualTo(" 1 2.50");
			assertThat(evidence.get(i + 1).start()).isEqualTo(evidence.get(i).end() + 1);
		}
	}

	@Test
	void bareValueHasEitherReading() {
		for (String day : List.of("2031-04-03", "2031-03-04")) {
			assertThat(desk("{\"value\":\"" + day + "\"}").bareDay("Due 03/04/2031").value()).isEqualTo(day);
		}
	}

	@Test
	void partOfAnIdThatAnotherValueQuotesIsNoNumber() {
		String reply = "{\"id\":\"INV-2024-0042\",\"count\":42,\"year\":\"2024\"}";
		assertThat(problems(() -> desk(reply).order("Invoice INV-2024-0042"))).containsExactly("$.count");
		assertThat(desk(reply).order("Invoice INV-2024-0042 for 42 lamps").count()).isEqualTo(42);
	}

	@Test
	void fractionForAnIntegerHasOneProblem() {
		Desk desk = desk("{\"id\":\"A\",\"count\":1.5}");
		assertThat(problems(() -> desk.order("A weighs 1.5"))).containsExactly("$.count");
	}

	@Test
	void blankPassesOnlyWhereNullDoes() {
		Desk desk = desk("{\"required\":\" \",\"optional\":\" \",\"unmarked\":{\"text\":\"\"}}");
		assertThat(problems(() -> desk.blanks("Nothing"))).containsExactly("$.required");
	}

	@Test
	void blankIsNoQuotationForAToolsRequiredArgument() {
		Refunds refunds = new Refunds();
		ScriptedModel model = new ScriptedModel(refund("{\"order\":\" \"}"), refund("{\"order\":\"A-17\"}"),
				"{\"value\":\"A-17\"}");
		Starter.guard(Starter.builder(Desk.class, model).tools(refunds), "guardrail.tools.enabled=true")
			.quote("Refund A-17");
		assertThat(refunds.orders).isEqualTo("[A-17]");
	}

	private static AiMessage refund(String arguments) {
		return AiMessage.from(ToolExecutionRequest.builder().id("1").name("refund").arguments(arguments).build());
	}

	private static Desk desk(String reply) {
		return Starter.guard(Desk.class, new ScriptedModel(reply));
	}

	private static List<String> problems(Runnable call) {
		return Starter.invalidReply(catchThrowable(call::run)).problems().stream().map(Problem::path).toList();
	}

	private static Checked<?> ask(String type, ScriptedModel model, String locales, String input) throws Exception {
		Desk desk = (locales == null || locales.isEmpty()) ? Starter.guard(Desk.class, model)
				: Starter.guard(Desk.class, model, "guardrail.defaults.locales=" + locales);
		String method = Character.toLowerCase(type.charAt(0)) + type.substring(1);
		return (Checked<?>) Desk.class.getMethod(method, String.class).invoke(desk, input);
	}

	interface Desk {

		Checked<Amount> amount(String text);

		Checked<Quote> quote(String text);

		Checked<Day> day(String text);

		Checked<Moment> moment(String text);

		Checked<Zoned> zoned(String text);

		Checked<Vintage> vintage(String text);

		Checked<Invoice> invoice(String text);

		Checked<Receipt> receipt(String text);

		Day bareDay(String text);

		Order order(String text);

		Blanks blanks(String text);

	}

	record Amount(@Verbatim BigDecimal value) {
	}

	record Quote(@Verbatim String value) {
	}

	record Day(@Verbatim LocalDate value) {
	}

	record Moment(@Verbatim LocalDateTime value) {
	}

	record Zoned(@Verbatim OffsetDateTime value) {
	}

	record Vintage(@Verbatim Year value) {
	}

	record Invoice(List<Line> lines, @Verbatim BigDecimal total) {
	}

	record Line(@Verbatim String item, @Verbatim int quantity, @Verbatim BigDecimal price) {
	}

	record Receipt(@Verbatim String shop, @Verbatim @Nullable BigDecimal subtotal, @Verbatim BigDecimal total) {
	}

	record Order(@Verbatim String id, @Verbatim int count, @Verbatim @Nullable Year year) {
	}

	record Blanks(@Verbatim String required, @Verbatim @Nullable String optional, Unmarked unmarked) {
	}

	@NullUnmarked
	record Unmarked(@Verbatim String text) {
	}

	@NullUnmarked
	static class Refunds {

		private String orders = "";

		@Tool
		public String refund(@Verbatim String order) {
			this.orders += "[" + order + "]";
			return "done";
		}

	}

}
