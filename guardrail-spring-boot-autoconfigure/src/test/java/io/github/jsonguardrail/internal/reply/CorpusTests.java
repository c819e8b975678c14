package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Corpus;
import io.github.jsonguardrail.support.Replies;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

class CorpusTests {

	private static final String DIFFERENT_ANSWERS = "two different answers";

	private static final String MANGLED_ESCAPE = "a mangled escape";

	private static final String REPEATED_KEY = "a repeated key";

	private static final Pattern KEY = Pattern.compile("[\"']([\\w ]+)[\"']\\s*:");

	private static final Pattern LONE_BACKSLASH = Pattern.compile("(?<!\\\\)\\\\[^\\\\\"]");

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void realRepliesGiveTheirValues(boolean repair) throws IOException {
		Map<String, JsonExtractorOutputGuardrail<?>> guardrails = new HashMap<>();
		Corpus.SHAPES.forEach((name, type) -> guardrails.put(name,
				JsonExtractorOutputGuardrail.builder(type).repair(repair).build()));
		Corpus.Score score = Corpus.score(repair,
				(sample) -> Replies.read(guardrails.get(sample.shape()), sample.reply()));
		assertThat(score.off()).isEmpty();
		Map<String, Long> refused = Corpus.samples()
			.stream()
			.filter((sample) -> score.missed().contains(sample.id()))
			.collect(Collectors.groupingBy((sample) -> reasonFor(sample, guardrails.get(sample.shape())), TreeMap::new,
					Collectors.counting()));
		System.out.printf("repair=%s: usable replies refused: %s%n", repair, refused);
		assertThat(refused.keySet()).isSubsetOf(DIFFERENT_ANSWERS, MANGLED_ESCAPE, REPEATED_KEY);
		assertThat(score.rate()).isGreaterThanOrEqualTo(0.93);
	}

	/**
	 * Returns the documented rule that a refusal names, provided that the reply's text
	 * shows its cause. Any other refusal gives the reply's id and its problem.
	 */
	private static String reasonFor(Corpus.Sample sample, JsonExtractorOutputGuardrail<?> guardrail) {
		Problem problem = Replies.problems(guardrail, sample.reply()).get(0);
		boolean repeatsKey = KEY.matcher(sample.reply())
			.results()
			.collect(Collectors.groupingBy((key) -> key.group(1), Collectors.counting()))
			.values()
			.stream()
			.anyMatch((count) -> count > 1);
		if (problem.kind() == Problem.Kind.AMBIGUOUS && (repeatsKey || (sample.shape().equals("function_args")
				&& sample.reply().indexOf('{') < sample.reply().lastIndexOf('{')))) {
			return DIFFERENT_ANSWERS;
		}
		if (problem.kind() == Problem.Kind.DUPLICATE_KEY && repeatsKey) {
			return REPEATED_KEY;
		}
		if (problem.message().contains("backslash") && LONE_BACKSLASH.matcher(sample.reply()).find()) {
			return MANGLED_ESCAPE;
		}
		return sample.id() + " " + problem;
	}

}
