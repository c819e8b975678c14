package io.github.jsonguardrail.internal.guard.grounding;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.support.ScriptedModel;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * In the tables, the first column is the input and the second the quotation. The passage
 * that must be found stands between ⟦ and ⟧.
 */
class QuotationTests {

	private static final ObjectMapper JSON = new ObjectMapper();

	private static final JsonExtractorOutputGuardrail<Quotes> GUARDRAIL = JsonExtractorOutputGuardrail
		.builder(Quotes.class)
		.maxAttempts(1)
		.build();

	static Stream<Arguments> honest() {
		return Rows.of("""
				the ⟦ﬁnal⟧ word | final
				the ⟦final⟧ word | ﬁnal
				a ⟦cafe\u0301⟧ nearby | CAFÉ
				⟦ｶﾞｲﾄﾞ ＡＢＣ１２⟧ | ガイド abc12
				⟦\u1112\u1161\u11AB\u1100\u1173\u11AF⟧ | 한글
				😀 ⟦𝐁𝐨𝐥𝐝 😀⟧ text | bold 😀
				⟦Ver\u00ADtrag\u200B\u200Esende⟧ | Vertragsende
				رقم ⟦الطلب ١٧⟧ | الطلب 17
				⟦ΟΔΟΣ⟧ 5 | οδος
				for ⟦main-\\ntenance⟧ work | maintenance
				for ⟦main-\r\\n  tenance⟧ work | main- tenance
				for ⟦main\u00AD\\ntenance⟧ work | maintenance
				a ⟦well-\\nknown⟧ fact | well-known
				⟦main-\\ntenance of a well-\\nknown⟧ kind | maintenance of a well-known
				a ⟦well-⟧\\nknown fact | well-
				a ⟦manu- facturer⟧ | manufacturer
				to ⟦re-sign⟧ | resign
				この⟦契約は\\n解除⟧できる | 契約は解除
				⟦Dear sir : ( see below ) , it ' s⟧ | Dear sir: (see below), it's
				⟦$ 250, or 5%⟧ | $250 , or 5 %
				it ⟦is **not** refundable⟧ | is not refundable
				it ⟦is not refundable⟧ | is __not__ *refundable*
				⟦run `ls` now⟧ | run ls now
				⟦run `ls` now⟧ | run 'ls' now
				**⟦5** **6⟧** | 5 6
				⟦2 * 3⟧ | 2*3
				⟦R&amp;D at the caf&eacute;&#39;s&nbsp;&#x1F600;⟧ | R&D at the café's 😀
				⟦a &bogus; &#9999999; b⟧ | a &bogus; &#9999999; b
				he said ⟦“no”⟧ twice | "no"
				A-17, ⟦A-1⟧. | A-1
				1,250.00 and ⟦250.00⟧ | 250.00
				⟦−250.00⟧ | -250.00
				5€-⟦10€⟧ | 10€
				No.⟦5⟧ | 5
				Chair 2 ⟦250.00⟧ | 250.00
				order ⟦A-17⟧ 250 units | A-17
				⟦1\u202F250,00 €⟧ | 1 250,00€
				⟦2\\n250⟧ | 2 250
				Chair,2,⟦19.99⟧,39.98 | 19.99
				于⟦2015⟧，3个月后 | 2015
				⟦50 m²⟧ | 50 m2
				⟦1½ cups⟧ | 1 1/2 cups
				on 1/⟦2/2031⟧ | 2/2031
				""");
	}

	@ParameterizedTest
	@MethodSource
	void honest(String marked, String quotation) {
		assertThat(mark(find(UserMessage.from(Rows.unmarked(marked)), quotation))).isEqualTo(marked);
	}

	static Stream<Arguments> invented() {
		return Rows.of("""
				A-17 | A-1
				A-17 | 17
				10-20 | 20
				unrefundable | refund
				cell: – | -
				A-17 | 7
				A-17 | -17
				1,250.00 | 250.00
				1,250.00 | 1,250
				1,250.00 | 1,
				1,250.00 | ,
				1'250.00 | 250.00
				1\u00A0250.00 | 250.00
				1 250,00 € | 250,00 €
				40 000 | 40
				１，２５０ | 250
				-250.00 | 250.00
				+49 30 | 49 30
				total -$250 | $250
				total -**250** | 250
				答えは-5です | 5です
				250 | -250
				0.5 mg | 5 mg
				take .5 mg | 5 mg
				1/2 tablet | 2 tablet
				1.5e3 | 1.5
				1.2.3 | 1.2
				1 2 | 12
				12 | 1 2
				1\\n2 | 12
				一1\\n2二 | 12
				12-\\n34 | 1234
				2*3 | 23
				2*3 | 2 3
				2*.5 | 2.5
				2*-3 | 2-3
				2_3 | 23
				2`3 | 23
				1, 250 | 1,250
				1. 5 | 1.5
				10² | 102
				10²³ | 10²
				1½ | 11/2
				①② | 12
				5㎡5 | 5m25
				&#49;7 | 49
				&#49;7 | 7
				café | cafe
				is ~~not~~ free | is not free
				**bold** | **
				a\u200Bb | \u200B
				a b | -
				""");
	}

	@ParameterizedTest
	@MethodSource
	void invented(String input, String quotation) {
		assertThat(find(UserMessage.from(input), quotation)).isNull();
	}

	@Test
	void toolResultThatIsJsonIsDecoded() {
		ChatMessage json = toolResult("{\"a\":\"caf\\u00e9 \\\"x\\\"\\nC:\\\\new \\u2013\",\"ids\":[101,102]}");
		assertThat(mark(find(json, "café \"x\" C:\\new"))).contains("⟦caf\\u00e9 \\\"x\\\"\\nC:\\\\new⟧");
		assertThat(List.of("caf\\u00e9", "102", "\"ids\":[101,102]")).allMatch((text) -> find(json, text) != null);
		assertThat(List.of("2013", "101,102")).allMatch((text) -> find(json, text) == null);
	}

	@Test
	void otherTextKeepsItsBackslashes() {
		assertThat(find(UserMessage.from("\"caf\\u00e9\""), "café")).isNull();
		assertThat(find(toolResult("[INFO] C:\\new [ok]"), "new")).isNotNull();
	}

	@Test
	void quotationIsFoundAfterAnyNumberOfOccurrencesInsideWords() {
		assertThat(find(UserMessage.from("21 x ".repeat(20_000) + "1 x"), "1 x").start()).isEqualTo(100_000);
	}

	@Test
	void nearMissesOfSomeQuotationsDoNotCostAnotherItsPassage() {
		List<Evidence> results = findAll("1 ".repeat(20_000) + "2.5 25",
				Stream.concat(IntStream.range(1, 200).mapToObj((i) -> "1.1" + " 1".repeat(i)), Stream.of("25")));
		assertThat(results.subList(0, 199)).containsOnlyNulls();
		assertThat(results.get(199)).isNotNull();
	}

	@Test
	void quotationsBeyondOneBatchAreAllLookedUp() {
		List<Evidence> results = findAll("a ".repeat(2000) + "b",
				IntStream.range(0, 1500).mapToObj((i) -> "a".repeat(i + 1) + "bc".charAt(i % 2)));
		assertThat(IntStream.range(0, 1500)).allMatch((i) -> (results.get(i) != null) == (i % 2 == 0));
	}

	private static ChatMessage toolResult(String text) {
		return ToolExecutionResultMessage.from("1", "find", text);
	}

	private static String mark(Evidence passage) {
		return (passage != null)
				? new StringBuilder(passage.source()).insert(passage.end(), '⟧').insert(passage.start(), '⟦').toString()
				: "not found";
	}

	private static Evidence find(ChatMessage input, String quotation) {
		return findAll(input, List.of(quotation)).get(0);
	}

	private static List<Evidence> findAll(String input, Stream<String> quotations) {
		return findAll(UserMessage.from(input), quotations.toList());
	}

	/** Returns the passage of each quotation, or null where it has none. */
	private static List<Evidence> findAll(ChatMessage input, List<String> quotations) {
		List<ChatMessage> messages = (input instanceof UserMessage) ? List.of(input)
				: List.of(UserMessage.from("Look it up."), input);
		Map<String, Evidence> byPath = GUARDRAIL
			.check(new ScriptedModel(JSON.valueToTree(new Quotes(quotations)).toString()),
					ChatRequest.builder().messages(messages).build())
			.evidence()
			.stream()
			.collect(Collectors.toMap(Evidence::path, Function.identity()));
		return IntStream.range(0, quotations.size()).mapToObj((i) -> byPath.get("$.all[" + i + "]")).toList();
	}

	@NullUnmarked
	record Quotes(@Verbatim List<String> all) {
	}

}
