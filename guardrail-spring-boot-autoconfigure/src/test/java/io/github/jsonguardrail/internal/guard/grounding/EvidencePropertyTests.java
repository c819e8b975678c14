package io.github.jsonguardrail.internal.guard.grounding;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonText;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Checks evidence on random texts that are made of what normalisation changes.
 */
class EvidencePropertyTests {

	private static final Spellings ANY = Rows.spellings(List.of());

	/** Each row has spellings that say the same. The first is the plain one. */
	private static final List<List<String>> WORDS = List.of(List.of("final", "ﬁnal", "FI-\nNAL", "fi\u00ADnal"),
			List.of("café", "cafe\u0301", "caf&eacute;", "**CAFÉ**"), List.of("strasse", "Straße", "`strasse`"),
			List.of("well-known", "well–known", "well - known"), List.of("契約", "契\n約"),
			List.of("ガス", "ｶﾞｽ", "カ\u3099ス"), List.of("한", "\u1112\u1161\u11AB"), List.of("ab😀c", "𝐀𝐛&#x1F600;c"),
			List.of("كتاب", "\u200Fﻛﺘﺎﺏ"), List.of("किताब"), List.of("x17y", "x１７y", "x١٧y"), List.of("m2x", "m²x"));

	private static final List<String> NOISE = List.of(" ", " ", "\n", "\u00A0", "-", "-\n", "\"", "’", "`", "*", "**",
			"_", ",", ".", "/", "$", "(", ")", "%", "+", "1", "25", "000", "2026", "²", "½", "e", "\\", "&amp;", "&",
			"…", "\u200B", "\u0301", "\uD83D", "，", "April", "two", "million", "年", "4月");

	@Test
	void passageOfAnyQuotationThatIsFoundIsThatQuotation() {
		Random random = new Random(11);
		int found = 0;
		for (int round = 0; round < 20_000; round++) {
			String input = anyText(random, 12);
			int start = random.nextInt(input.length());
			String quotation = random.nextBoolean() ? anyText(random, 2)
					: input.substring(start, random.nextInt(start, input.length()) + 1);
			Passage passage = find(SourceText.of(input), quotation);
			if (passage != null) {
				found++;
				Skeleton wanted = Skeleton.of(MappedText.of(quotation), ANY);
				Skeleton given = Skeleton.of(MappedText.of(input.substring(passage.start(), passage.end())), ANY);
				assertThat(given.characters().equals(wanted.characters()) && given.hasGapsOf(wanted, 0))
					.as("%s in %s", JsonText.quote(quotation), JsonText.quote(Rows.mark(passage)))
					.isTrue();
			}
		}
		assertThat(found).isGreaterThan(3000);
	}

	@Test
	void wordsAreFoundInAnySpellingAtTheirOwnOffsets() {
		Random random = new Random(12);
		for (int round = 0; round < 3000; round++) {
			List<List<String>> words = Stream.generate(() -> pick(WORDS, random)).limit(1 + round % 4).toList();
			String written = words.stream().map((word) -> pick(word, random)).collect(Collectors.joining(" \n"));
			String quotation = words.stream().map((word) -> pick(word, random)).collect(Collectors.joining(" "));
			String before = "😀&amp;ß\u200B\"\n".repeat(random.nextInt(3)) + "; ";
			boolean json = random.nextBoolean();
			String input = json ? JsonText.quote(before + written + ";") : before + written + ";";
			Passage passage = find(SourceText.ofToolResult(input), quotation);
			assertThat(passage).as("%s in %s", quotation, input).isNotNull();
			// Only the marks around the words may be left out.
			assertThat(input.substring(json ? JsonText.quote(before).length() - 1 : before.length(), passage.start())
					+ input.substring(passage.end(), input.lastIndexOf(';')))
				.as("%s in %s", quotation, input)
				.matches("[*`\u200F]*");
		}
	}

	@Test
	void passageOfANumberOrDateHasThatValueByItself() {
		Random random = new Random(13);
		int found = 0;
		for (int round = 0; round < 10_000; round++) {
			String input = anyText(random, 6) + pick(List.of("", "1", "25", "25 April 2026"), random)
					+ anyText(random, 6);
			String value = pick(List.of("1", "25", "-25", "1.25", "2", "2026-04-25"), random);
			Passage passage = findValue(input, value);
			if (passage != null) {
				found++;
				assertThat(findValue(input.substring(passage.start(), passage.end()), value))
					.as("%s in %s", value, JsonText.quote(input))
					.isNotNull();
			}
		}
		assertThat(found).isGreaterThan(1000);
	}

	private static String anyText(Random random, int most) {
		return Stream.generate(() -> pick((random.nextInt(4) == 0) ? pick(WORDS, random) : NOISE, random))
			.limit(1 + random.nextInt(most))
			.collect(Collectors.joining());
	}

	private static <T> T pick(List<T> choices, Random random) {
		return choices.get(random.nextInt(choices.size()));
	}

	private static Passage find(SourceText input, String quotation) {
		ValueSearch search = new ValueSearch(ANY, true);
		SoughtValue result = search.addText(quotation, JsonPath.ROOT);
		search.run(List.of(Region.of(input)));
		return result.passage();
	}

	private static Passage findValue(String input, String value) {
		ValueSearch search = new ValueSearch(ANY, true);
		SoughtValue result = value.startsWith("2026-")
				? search.addDate(LocalDate.parse(value), LocalTime.MIDNIGHT, JsonPath.ROOT)
				: search.addNumber(new BigDecimal(value), false, JsonPath.ROOT);
		search.run(List.of(Region.of(SourceText.of(input))));
		return result.passage();
	}

}
