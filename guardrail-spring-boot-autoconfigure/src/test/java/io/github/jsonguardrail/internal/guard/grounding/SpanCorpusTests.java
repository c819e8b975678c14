package io.github.jsonguardrail.internal.guard.grounding;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.support.Corpus;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Measures the search for numbers and dates on labelled spans from Microsoft's
 * Recognizers-Text. The rules were written with only the development half in view, so the
 * other half shows how they carry over.
 */
class SpanCorpusTests {

	private static final Map<String, Double> LEAST_SHARE_FOUND = Map.of("digits", 0.94, "numeric", 0.97, "month-name",
			0.99, "words", 0.89, "other", 0.91);

	private static final Map<String, JsonExtractorOutputGuardrail<Values>> GUARDRAILS = new ConcurrentHashMap<>();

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
			share(form + " found anywhere", rows, (row) -> row.passage(0) != null);
			shares.put(form, share(form + " found at the span", rows, Row::isFoundAtItsSpan));
		});
		assertThat(shares).allSatisfy(
				(form, share) -> assertThat(share).as(form).isGreaterThanOrEqualTo(LEAST_SHARE_FOUND.get(form)));
	}

	/**
	 * Where a text has a value twice, one value alone cannot say which it means. An
	 * answer that lists all of a text's values can.
	 */
	@Test
	void listOfATextsValuesHasThemAtTheirSpans() throws IOException {
		List<Row> rows = rows();
		Set<Row> found = new HashSet<>();
		rows.stream()
			.sorted(Comparator.comparingInt(Row::start))
			.collect(Collectors.groupingBy((row) -> row.language() + row.text()))
			.values()
			.forEach((listed) -> {
				List<Evidence> passages = passages(listed, 0);
				IntStream.range(0, listed.size())
					.filter((i) -> listed.get(i).overlaps(passages.get(i)))
					.forEach((i) -> found.add(listed.get(i)));
			});
		List<Row> digits = rows.stream().filter((row) -> row.form().equals("digits")).toList();
		assertThat(share("digits in a list found at the span", digits, found::contains)).isGreaterThanOrEqualTo(0.96);
	}

	@Test
	void nextNumberOrDayIsRarelyAccepted() throws IOException {
		assertThat(share("next value accepted", rows(), (row) -> row.passage(1) != null)).isLessThanOrEqualTo(0.02);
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

	/**
	 * Returns the passage, or null, for each of the values of one text, made greater by
	 * an offset.
	 */
	private static List<Evidence> passages(List<Row> rows, int offset) {
		List<String> paths = new ArrayList<>();
		ObjectNode answer = JsonNodeFactory.instance.objectNode();
		for (Row row : rows) {
			ArrayNode values = answer.withArrayProperty(row.kind());
			paths.add("$." + row.kind() + "[" + values.size() + "]");
			if (row.kind().equals("date")) {
				values.add(LocalDate.parse(row.value()).plusDays(offset).toString());
			}
			else {
				values.add(new BigDecimal(row.value()).add(BigDecimal.valueOf(offset)));
			}
		}
		Map<String, Evidence> byPath = GUARDRAILS
			.computeIfAbsent(rows.get(0).language(),
					(language) -> JsonExtractorOutputGuardrail.builder(Values.class)
						.addModule(new JavaTimeModule())
						.locales(Locale.forLanguageTag(language))
						.build())
			.checkReply(answer.toString(), rows.get(0).text())
			.evidence()
			.stream()
			.collect(Collectors.toMap(Evidence::path, Function.identity()));
		return paths.stream().map(byPath::get).toList();
	}

	@NullUnmarked
	record Values(@Verbatim List<BigDecimal> number, @Verbatim List<LocalDate> date) {
	}

	record Row(String id, String language, String text, String kind, String value, int start, int end, String form) {

		/** Rows that share a text are in the same half. */
		boolean isForDevelopment() {
			return this.text.hashCode() % 2 == 0;
		}

		boolean isFoundAtItsSpan() {
			return overlaps(passage(0));
		}

		boolean overlaps(Evidence passage) {
			return passage != null && passage.start() < this.end && this.start < passage.end();
		}

		/** Asks once for the value, or for one that is greater by an offset. */
		Evidence passage(int offset) {
			return passages(List.of(this), offset).get(0);
		}

	}

}
