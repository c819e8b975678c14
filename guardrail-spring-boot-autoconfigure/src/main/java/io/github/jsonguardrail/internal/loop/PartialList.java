package io.github.jsonguardrail.internal.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.output.OutputType;
import io.github.jsonguardrail.internal.output.Reply;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.verdict.Findings;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * A list in which only some elements failed, so that the model need not write the others
 * again.
 */
public record PartialList(OutputType output, List<String> elements, List<Integer> failed) {

	private static final Pattern ELEMENT = Pattern.compile("\\$\\[(\\d{1,9})].*");

	/**
	 * Returns the list in a rejected reply, or null unless its problems are all known,
	 * and all lie in some of its elements.
	 */
	public static @Nullable PartialList of(OutputType output, Reply reply, List<Problem> problems) {
		List<Matcher> places = problems.stream().map((problem) -> ELEMENT.matcher(problem.path())).toList();
		if (!(output.bound().shape() instanceof Shape.Sequence) || problems.size() >= Findings.LIMIT
				|| !places.stream().allMatch(Matcher::matches)) {
			return null;
		}
		List<Integer> failed = places.stream()
			.map((place) -> Integer.valueOf(place.group(1)))
			.distinct()
			.sorted()
			.toList();
		List<String> elements = elementsOf(output, reply);
		return (!failed.isEmpty() && failed.size() < elements.size() && failed.get(failed.size() - 1) < elements.size())
				? new PartialList(output, elements, failed) : null;
	}

	/**
	 * Returns the JSON of each element, as it was written, or none where the reply has no
	 * list.
	 */
	private static List<String> elementsOf(OutputType output, Reply reply) {
		String json = output.pipeline().extract(reply.text(), reply.requested()).json();
		return (json != null) ? JsonSlice.elementsOf(json).stream().map(JsonSlice::json).toList() : List.of();
	}

	/**
	 * Returns what the model is asked for, after the reprompt.
	 */
	public String instruction() {
		return "The other elements are right, so leave them out. Answer with a JSON array of exactly %d %s: the corrected %s, in that order."
			.formatted(this.failed.size(), (this.failed.size() == 1) ? "element" : "elements",
					this.failed.stream().map((index) -> "$[" + index + "]").collect(Collectors.joining(", ")));
	}

	/**
	 * Returns the whole list that an answer makes, not yet checked, or null where the
	 * answer has another length.
	 */
	public @Nullable Reply join(Reply answer) {
		List<String> given = elementsOf(this.output, answer);
		if (given.size() != this.failed.size()) {
			return (given.size() == this.elements.size()) ? answer : null;
		}
		List<String> joined = new ArrayList<>(this.elements);
		IntStream.range(0, given.size()).forEach((i) -> joined.set(this.failed.get(i), given.get(i)));
		return answer.withText("[" + String.join(",", joined) + "]", false);
	}

	/**
	 * Returns the problem of an answer that cannot be joined.
	 */
	public Problem misfit() {
		return new Problem("$", Problem.Kind.WRONG_TYPE,
				"expected a JSON array of the %d corrected elements, or of all %d".formatted(this.failed.size(),
						this.elements.size()));
	}

}
