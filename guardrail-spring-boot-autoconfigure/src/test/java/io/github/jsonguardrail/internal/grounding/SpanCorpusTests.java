package io.github.jsonguardrail.internal.grounding;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.support.Corpus;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Measures the search for numbers and dates on labelled spans from Microsoft's
 * Recognizers-Text. The rules were written with only the development half in view, so the
 * other half shows how they carry over.
 */
class SpanCorpusTests {

	private static final Map<String, Double> LEAST_SHARE_FOUND = Map.of("digits", 0.98, "numeric", 0.95, "month-name",
			0.95, "words", 0.80, "other", 0.0);

	/**
	 * Some texts have one value several times, with a row for each. One value cannot say
	 * which it means, so it is asked for as a list would repeat it.
	 */
	private static final int REPEATS = 4;

	private static List<Row> rows() throws IOException {
		return new ObjectMapper().readerFor(Row.class)
			.<Row>readValues(Corpus.shared("data/spans.jsonl").toFile())
			.readAll();
	}

	@Test
	void valueIsFoundAtItsLabelledSpan() throws IOException {
		Map<String, List<Row>> forms = rows().stream()
			.collect(Collectors.groupingBy(Row::form, TreeMap::new, Collectors.toList()));
		assertThat(forms).containsOnlyKeys(LEAST_SHARE_FOUND.keySet());
		Map<String, Double> shares = new TreeMap<>();
		forms.forEach((form, rows) -> {
			share(form + " found anywhere", rows, (row) -> !row.passages(0, 1).isEmpty());
			share(form + " first found at the span", rows, (row) -> row.isFoundAtItsSpan(1));
			shares.put(form, share(form + " found at the span", rows, (row) -> row.isFoundAtItsSpan(REPEATS)));
		});
		assertThat(shares).allSatisfy(
				(form, share) -> assertThat(share).as(form).isGreaterThanOrEqualTo(LEAST_SHARE_FOUND.get(form)));
	}

	@Test
	void nextNumberOrDayIsRarelyAccepted() throws IOException {
		assertThat(share("next value accepted", rows(), (row) -> !row.passages(1, 1).isEmpty()))
			.isLessThanOrEqualTo(0.02);
	}

	private static double share(String title, List<Row> rows, Predicate<Row> test) {
		List<Row> hits = rows.stream().filter(test).toList();
		System.out.printf("spans, %s: %d of %d in the development half, %d of %d in the other%n", title,
				count(hits, true), count(rows, true), count(hits, false), count(rows, false));
		return (double) hits.size() / rows.size();
	}

	private static long count(List<Row> rows, boolean development) {
		return rows.stream().filter((row) -> row.isForDevelopment() == development).count();
	}

	record Row(String id, String language, String text, String kind, String value, int start, int end, String form) {

		/** Rows that share a text are in the same half. */
		boolean isForDevelopment() {
			return this.text.hashCode() % 2 == 0;
		}

		boolean isFoundAtItsSpan(int repeats) {
			return passages(0, repeats).stream()
				.anyMatch((passage) -> passage.start() < this.end && this.start < passage.end());
		}

		List<Passage> passages(int offset, int repeats) {
			ValueSearch search = new ValueSearch(Spellings.of(List.of(Locale.forLanguageTag(this.language))));
			List<ValueSearch.Result> results = Stream
				.generate(() -> this.kind.equals("date")
						? search.addDate(LocalDate.parse(this.value).plusDays(offset), "")
						: search.addNumber(new BigDecimal(this.value).add(BigDecimal.valueOf(offset)), ""))
				.limit(repeats)
				.toList();
			search.run(List.of(Region.of(SourceText.of(this.text))));
			return results.stream().map(ValueSearch.Result::passage).filter(Objects::nonNull).toList();
		}

	}

}
