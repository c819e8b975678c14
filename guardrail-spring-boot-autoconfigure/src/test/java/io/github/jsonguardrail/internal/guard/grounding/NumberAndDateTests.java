package io.github.jsonguardrail.internal.guard.grounding;

import java.math.BigDecimal;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.ibm.icu.text.RuleBasedNumberFormat;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.AbsentLibrary;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.ScriptedModel;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A row of a table has the locales, the input and a value. The passage that must be found
 * stands between ⟦ and ⟧, and without one the value must not be found.
 */
class NumberAndDateTests {

	private static final String NOT_FOUND = "not found";

	private static final Search SEARCH = new Search();

	private static final Function<List<String>, String> SEARCH_WITHOUT_ICU = AbsentLibrary.instantiate(Search.class,
			"com.ibm.icu");

	static Stream<Arguments> digits() {
		return Rows.of("""
				any | ⟦1.250,00⟧ € | 1250
				any | ⟦1,250⟧ | 1250
				any | ⟦1,250⟧ | 1.25
				en | 1,250 | 1.25
				de | 1,250 | 1250
				en de | ⟦1,250⟧ | 1.25
				en | ⟦1.111,11⟧ | 1111.11
				de | ⟦0.683⟧ | 0.683
				any | 0.683 | 683
				any | 12.50 | 1250
				any | CHF ⟦1’250.50⟧ | 1250.5
				any | ₹⟦12,34,567⟧ | 1234567
				any | ⟦١٬٢٥٠٫٥⟧ | 1250.5
				any | ⟦１，２５０⟧円 | 1250
				any | 1,250.00 | 250
				any | 1,250.00 | 1
				any | A-⟦17⟧ | 17
				any | A-17 | -17
				any | A-17 | 1
				any | ⟦−$45.10⟧ | -45.1
				any | -45.10 | 45.1
				any | 45.10 | -45.1
				any | ⟦(45.10)⟧ | -45.1
				any | ⟦($45.10)⟧ | -45.1
				any | ⟦45,10-⟧ EUR | -45.1
				any | both (⟦2⟧) | 2
				any | take ⟦.5⟧ mg | 0.5
				any | take .5 mg | 5
				any | ⟦1.5E3⟧ | 1500
				any | id 4e21 | 4e21
				any | 100 | 100e300
				any | ⟦15 %⟧ | 0.15
				any | ⟦15⟧ % | 15
				any | ⟦1 250,00⟧ | 1250
				any | 1 250,00 | 250
				de | Stuhl 2 ⟦150,00⟧ | 150
				any | Chair ⟦2⟧ 250.00 | 2
				fr | 2 250 | 250
				en | 40 000 | 40
				en | R⟦72 000⟧ | 72000
				en | 2\u00A0250 | 250
				any | 1 2 | 12
				any | 2*3 | 23
				any | 7,⟦19.99⟧,3 | 19.99
				any | version 1.2.3 | 1.2
				any | 3.4.2026 | 2026
				any | version 3.4.⟦1⟧ | 1
				any | 1.250.00 | 250
				any | 50 m² | 2
				any | 50 ㎡ | 2
				any | 10² | 102
				any | ⟦1½⟧ cups | 1.5
				any | 1½ cups | 1
				any | ⟦¾⟧ or 3/4 | 0.75
				any | ⟦1/2⟧ tablet | 0.5
				any | $⟦3 million⟧ | 3000000
				any | $3 million | 3
				any | $⟦5m⟧ | 5000000
				any | 5 m | 5000000
				de | ⟦2,5 Mio⟧. € | 2500000
				ja | ⟦1億2,000万⟧円 | 120000000
				zh | ⟦5⟧千克 | 5
				""");
	}

	static Stream<Arguments> words() {
		return Rows.of("""
				any | ⟦Twenty-one⟧ guests | 21
				any | twenty-one guests | 20
				any | twenty-one guests | 1
				any | ⟦twenty⟧ of them | 20
				any | a tenant, often on e-mail | 10
				any | on e-mail | 1
				any | ⟦seven-\\nteen⟧ | 17
				any | a ⟦hundred and five⟧ | 105
				any | ⟦nineteen hundred eighty⟧ | 1980
				any | two and three | 5
				any | ⟦one hundred⟧ and two hundred | 100
				any | one hundred and ⟦two hundred⟧ | 200
				any | ⟦two point five million⟧ | 2500000
				any | ⟦minus five⟧ | -5
				any | drei | 3
				de | three | 3
				de | ⟦hundertundeins⟧ | 101
				de | ⟦fuenfzehn⟧ | 15
				fr | ⟦quatre vingt dix neuf⟧ | 99
				fr | ⟦septante⟧ | 70
				fr | ⟦quatre-vingt⟧ | 80
				fr | ⟦10⟧ cents | 10
				es | ⟦dos mil millones⟧ | 2000000000
				zh | ⟦一万零五十⟧元 | 10050
				zh | 三十五 | 5
				""");
	}

	static Stream<Arguments> dates() {
		return Rows.of("""
				any | at ⟦2026-04-03⟧T10:00 | 2026-04-03
				any | ⟦20260403⟧ | 2026-04-03
				any | scan_⟦2026_04_03⟧.pdf | 2026-04-03
				any | ⟦23/ 4 /2026⟧ | 2026-04-23
				any | the ⟦3rd of April 2026⟧ | 2026-04-03
				any | this ⟦3rd day of **April**,\\n2026⟧ | 2026-04-03
				any | ⟦Sept. 3, 2026⟧ | 2026-09-03
				any | ⟦April third, 2026⟧ | 2026-04-03
				any | ⟦03-APR-26⟧ | 2026-04-03
				any | ⟦3. März 2026⟧ | 2026-03-03
				en | 3. März 2026 | 2026-03-03
				any | ⟦3 de abril del 2026⟧ | 2026-04-03
				any | ⟦3 апреля 2026⟧ г. | 2026-04-03
				any | 在⟦2026年4月3日⟧前 | 2026-04-03
				any | ⟦2026년 04월 03일⟧ | 2026-04-03
				any | 2026年4月3日 | 2026-03-04
				zh | ⟦二〇二六年四月十三日⟧ | 2026-04-13
				fr | le ⟦sept mai 2026⟧ | 2026-05-07
				fr | le ⟦1er sept 2026⟧ | 2026-09-01
				any | ⟦03/04/2026⟧ | 2026-04-03
				any | ⟦03/04/2026⟧ | 2026-03-04
				en-GB | 03/04/2026 | 2026-03-04
				en-US | 03/04/2026 | 2026-04-03
				en-US | ⟦23/04/2026⟧ | 2026-04-23
				de | ⟦3. 4. 26⟧ | 2026-04-03
				any | 2026-04-03 | 2026-03-04
				any | 13 April 2026 | 2026-04-03
				any | 3 April 20261 | 2026-04-03
				any | 30.02.2026 | 2026-02-28
				any | 10.11.12.13 | 2012-11-10
				any | April 3, 10 people | 2010-04-03
				any | 3 April 10:30 | 2010-04-03
				any | April 3-5, 2026 | 2026-03-05
				any | 3 April 2026, 4 May 2026 | 2026-04-04
				any | December 30, 2025 - January 2, 2026 | 2025-01-02
				any | in 2025. ⟦April 3, 2026⟧ | 2026-04-03
				any | room 12 ⟦April 13, 2026⟧ | 2026-04-13
				any | 2026-04-03-⟦2026-04-05⟧ | 2026-04-05
				""");
	}

	@ParameterizedTest
	@MethodSource({ "digits", "words", "dates" })
	void valueIsFoundWhereItIsMarked(String locales, String marked, String value) {
		assertFound(SEARCH, locales, marked, value);
	}

	@ParameterizedTest
	@MethodSource("digits")
	void digitsNeedNoIcu(String locales, String marked, String value) {
		assertFound(SEARCH_WITHOUT_ICU, locales, marked, value);
	}

	@Test
	void withoutIcuNoWordIsANumber() {
		assertFound(SEARCH_WITHOUT_ICU, "en", "three million", "3000000");
		assertFound(SEARCH_WITHOUT_ICU, "en", "three million", "1000000");
		assertFound(SEARCH_WITHOUT_ICU, "en", "⟦3rd of April 2026⟧", "2026-04-03");
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void rejectionSaysWhereIcuIsMissing(boolean present) {
		Supplier<List<String>> messages = present ? new Invention()
				: AbsentLibrary.instantiate(Invention.class, "com.ibm.icu");
		assertThat(messages.get()).singleElement().matches((message) -> message.contains("ICU4J") != present);
	}

	@Test
	void numbersOfJsonHaveOneReading() {
		ChatRequest request = ChatRequest.builder()
			.messages(UserMessage.from("Look it up."),
					ToolExecutionResultMessage.from("1", "find",
							"{\"rate\":2.125,\"ids\":[1,250],\"note\":\"3.500 \\u20AC\"}"))
			.build();
		Predicate<String> found = (value) -> !SEARCH.guardrailOf("de")
			.check(new ScriptedModel("{\"number\":" + value + "}"), request)
			.evidence()
			.isEmpty();
		assertThat(List.of("2.125", "1", "250", "3500")).allMatch(found);
		assertThat(List.of("2125", "1.25", "3.5", "20")).noneMatch(found);
	}

	@ParameterizedTest
	@ValueSource(strings = { "en", "de", "fr", "es", "it", "pt", "nl", "ja", "zh", "ko", "ru", "pl", "sv", "tr" })
	void whatALocaleWritesIsReadAndItsNeighbourIsNot(String tag) {
		Locale locale = Locale.forLanguageTag(tag);
		RuleBasedNumberFormat words = new RuleBasedNumberFormat(locale, RuleBasedNumberFormat.SPELLOUT);
		Random random = new Random(3);
		for (int round = 0; round < 100; round++) {
			long whole = random.nextLong((long) Math.pow(10, 1 + round % 10));
			BigDecimal amount = BigDecimal.valueOf(whole - 500, round % 4);
			LocalDate day = LocalDate.ofEpochDay(random.nextInt(30_000));
			String date = DateTimeFormatter.ofLocalizedDate(FormatStyle.values()[round % 4])
				.withLocale(locale)
				.format(day);
			assertOnly(tag, words.format(whole), whole, whole + 1);
			assertOnly(tag, NumberFormat.getInstance(locale).format(amount), amount, amount.add(BigDecimal.ONE));
			assertOnly(tag, date, day, day.plusDays(1));
		}
	}

	private static void assertOnly(String locale, String input, Object value, Object neighbour) {
		assertThat(SEARCH.apply(List.of(locale, input, value.toString()))).as("%s in %s", value, input)
			.isNotEqualTo(NOT_FOUND);
		assertThat(SEARCH.apply(List.of(locale, input, neighbour.toString()))).as("%s in %s", neighbour, input)
			.isEqualTo(NOT_FOUND);
	}

	private static void assertFound(Function<List<String>, String> search, String locales, String marked,
			String value) {
		assertThat(search.apply(List.of(locales, Rows.unmarked(marked), value)))
			.isEqualTo(marked.contains("⟦") ? marked : NOT_FOUND);
	}

	/**
	 * Takes the locales, an input and a value, and gives the input with the value's
	 * passage marked.
	 */
	public static class Search implements Function<List<String>, String> {

		private final Map<String, JsonExtractorOutputGuardrail<Quoted>> guardrails = new ConcurrentHashMap<>();

		@Override
		public String apply(List<String> row) {
			String value = row.get(2);
			String reply = value.matches("\\d{4}-.*") ? "{\"day\":\"" + value + "\"}" : "{\"number\":" + value + "}";
			return guardrailOf(row.get(0)).checkReply(reply, row.get(1))
				.evidence()
				.stream()
				.findFirst()
				.map((passage) -> new StringBuilder(passage.source()).insert(passage.end(), '⟧')
					.insert(passage.start(), '⟦')
					.toString())
				.orElse(NOT_FOUND);
		}

		JsonExtractorOutputGuardrail<Quoted> guardrailOf(String locales) {
			return this.guardrails.computeIfAbsent(locales,
					(tags) -> JsonExtractorOutputGuardrail.builder(Quoted.class)
						.addModule(new JavaTimeModule())
						.locales(Stream.of(tags.split(" "))
							.filter((tag) -> !tag.equals("any"))
							.map(Locale::forLanguageTag)
							.toArray(Locale[]::new))
						.build());
		}

	}

	/** Gives the messages about a number that is not in the input. */
	public static class Invention implements Supplier<List<String>> {

		@Override
		public List<String> get() {
			return Calls
				.problems(() -> new Search().guardrailOf("any").chat(new ScriptedModel("{\"number\":4}"), "three"))
				.stream()
				.map(Problem::message)
				.toList();
		}

	}

	@NullUnmarked
	record Quoted(@Verbatim BigDecimal number, @Verbatim LocalDate day) {
	}

}
