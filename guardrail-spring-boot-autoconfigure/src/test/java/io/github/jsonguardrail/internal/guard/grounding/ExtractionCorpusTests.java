package io.github.jsonguardrail.internal.guard.grounding;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.guard.AnswerComparison;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Corpus;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Measures how many wrong and right values the two kinds of doubt mark, in models'
 * extractions from JigsawStack's structured output benchmark.
 * <p>
 * Replies that are no JSON are left out. Every text and number of a reply counts as
 * {@code @Verbatim}. A value is right where the truth has it at the same property, by the
 * comparison of {@code review.samples}. Each reply is compared with those of the next two
 * models, and a doubt marks the value at its path and all values below it.
 */
class ExtractionCorpusTests {

	private static final ObjectMapper JSON = new ObjectMapper();

	@Test
	void doubtsMarkWrongValuesMoreOftenThanRightOnes() throws IOException {
		List<Outcome> outcomes = new ArrayList<>();
		for (JsonNode page : JSON.readerFor(JsonNode.class)
			.<JsonNode>readValues(Corpus.shared("data/extractions.jsonl").toFile())
			.readAll()) {
			List<String> replies = page.get("replies")
				.findValuesAsText("reply")
				.stream()
				.filter(JsonDecoding::isJson)
				.toList();
			for (int first = 0; first < replies.size(); first++) {
				outcomes.addAll(judge(page, replies, first));
			}
		}
		assertTellsApart("@Verbatim", outcomes, Outcome::ungrounded, 0.56, 0.022);
		assertTellsApart("disagreement", outcomes, Outcome::disputed, 0.90, 0.22);
		assertTellsApart("either", outcomes, (outcome) -> outcome.ungrounded() || outcome.disputed(), 0.92, 0.23);
	}

	private static List<Outcome> judge(JsonNode page, List<String> replies, int first) throws IOException {
		String reply = replies.get(first);
		Set<String> disputed = Stream.of(1, 2)
			.flatMap((next) -> AnswerComparison.differences(reply, replies.get((first + next) % replies.size()))
				.stream())
			.map(Problem::path)
			.collect(Collectors.toSet());
		ValueSearch search = new ValueSearch(Rows.spellings(List.of()), true);
		List<Value> truth = values(page.get("truth"), JsonPath.ROOT, "", search);
		List<Value> values = values(JSON.readTree(reply), JsonPath.ROOT, "", search);
		search.run(List.of(Region.of(SourceText.of(page.get("text").asText()))));
		AnswerComparison comparison = new AnswerComparison();
		return values.stream().map((value) -> {
			List<Value> expected = truth.stream().filter((other) -> other.property().equals(value.property())).toList();
			int identity = comparison.identify(value.json());
			return new Outcome(expected.stream().anyMatch((other) -> comparison.identify(other.json()) == identity),
					!value.isFound(),
					value.path().steps().stream().map(JsonPath::toString).anyMatch(disputed::contains));
		}).toList();
	}

	private static List<Value> values(JsonNode node, JsonPath path, String property, ValueSearch search) {
		List<Value> values = new ArrayList<>();
		if (node.isNumber()) {
			values.add(new Value(path, property, node.toString(), search.addNumber(node.decimalValue(), false, path)));
		}
		else if (node.isTextual() && !ValueSearch.isBlank(node.asText())) {
			values.add(new Value(path, property, node.toString(), search.addText(node.asText(), path)));
		}
		for (int i = 0; node.isArray() && i < node.size(); i++) {
			values.addAll(values(node.get(i), path.index(i), property, search));
		}
		node.properties()
			.forEach((member) -> values.addAll(
					values(member.getValue(), path.key(member.getKey()), property + "." + member.getKey(), search)));
		return values;
	}

	private static void assertTellsApart(String title, List<Outcome> outcomes, Predicate<Outcome> marks,
			double leastOfWrong, double mostOfRight) {
		double ofWrong = share(title, outcomes, false, marks);
		double ofRight = share(title, outcomes, true, marks);
		assertThat(ofWrong).as(title).isGreaterThanOrEqualTo(leastOfWrong);
		assertThat(ofRight).as(title).isLessThanOrEqualTo(mostOfRight);
	}

	private static double share(String title, List<Outcome> outcomes, boolean right, Predicate<Outcome> marks) {
		List<Outcome> values = outcomes.stream().filter((outcome) -> outcome.right() == right).toList();
		double share = (double) values.stream().filter(marks).count() / values.size();
		System.out.printf("extractions, %s: marks %.1f%% of %d %s values%n", title, 100 * share, values.size(),
				right ? "right" : "wrong");
		return share;
	}

	private record Value(JsonPath path, String property, String json, SoughtValue result) {

		boolean isFound() {
			return this.result.passage() != null;
		}

	}

	private record Outcome(boolean right, boolean ungrounded, boolean disputed) {
	}

}
