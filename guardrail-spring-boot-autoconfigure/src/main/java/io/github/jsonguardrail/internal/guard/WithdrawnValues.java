package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.problem.Problem;

/**
 * Finds the values of one call that {@code @Verbatim} rejected, and that the model then
 * left out instead of correcting them. The input may well have such a value in other
 * words, so a person should look.
 */
public final class WithdrawnValues {

	private static final ObjectMapper TREES = new ObjectMapper();

	private static final String LEFT_OUT = "a value may be missing: the model first gave %s, which was not found in the text, and then gave none";

	private static final String SHORTENED = "an entry may be missing: the model first gave %s, which was not found in the text, and then gave fewer";

	private final List<Earlier> rejected = new ArrayList<>();

	/** Notes a rejected reply. Only one for a {@code Checked} names ungrounded values. */
	public void note(Verdict verdict) {
		Candidate answer = verdict.candidate();
		if (answer != null && !verdict.ungrounded().isEmpty()) {
			this.rejected.add(new Earlier(answer.json(), verdict.ungrounded()));
		}
	}

	/** Returns an accepted verdict, with a doubt for each value that was withdrawn. */
	public Verdict.Accepted addDoubtsTo(Verdict.Accepted accepted) {
		if (this.rejected.isEmpty()) {
			return accepted;
		}
		JsonNode answer = parse(accepted.json());
		List<Problem> doubts = new ArrayList<>();
		for (Earlier earlier : this.rejected) {
			JsonNode before = parse(earlier.json());
			// The paths, without their indexes, that need no further look.
			Set<JsonPath> settled = new HashSet<>();
			List<JsonPath> moved = new ArrayList<>();
			for (JsonPath path : earlier.ungrounded()) {
				if (count(answer, path.steps()) == 0 && hasEachElement(answer, path)) {
					settled.add(path.series());
					doubts.add(doubt(path, LEFT_OUT.formatted(quote(before, path))));
				}
				else {
					moved.add(path);
				}
			}
			for (JsonPath path : moved) {
				JsonPath series = path.series();
				if (settled.add(series) && count(answer, series.steps()) < count(before, series.steps())) {
					doubts.add(doubt(outermostList(path), SHORTENED.formatted(quote(before, path))));
				}
			}
		}
		return accepted.withDoubts(doubts);
	}

	/**
	 * Counts the values at a path that are neither null nor blank. A step without an
	 * index stands for all elements of a list.
	 */
	private static long count(JsonNode node, List<JsonPath> steps) {
		if (steps.isEmpty()) {
			return (node.isMissingNode() || node.isNull() || (node.isTextual() && node.asText().isBlank())) ? 0 : 1;
		}
		JsonPath step = steps.get(0);
		List<JsonPath> rest = steps.subList(1, steps.size());
		if (step.key() != null || step.index() >= 0) {
			return count(child(node, step), rest);
		}
		long count = 0;
		for (JsonNode element : node) {
			count += count(element, rest);
		}
		return count;
	}

	/** Returns whether each list on a path still has an element at that index. */
	private static boolean hasEachElement(JsonNode answer, JsonPath path) {
		JsonNode node = answer;
		for (JsonPath step : path.steps()) {
			node = child(node, step);
			if (step.key() == null && node.isMissingNode()) {
				return false;
			}
		}
		return true;
	}

	private static JsonNode child(JsonNode node, JsonPath step) {
		return (step.key() != null) ? node.path(step.key()) : node.path(step.index());
	}

	private static JsonPath outermostList(JsonPath path) {
		return path.steps()
			.stream()
			.filter((step) -> step.key() == null)
			.findFirst()
			.map(JsonPath::parent)
			.orElse(path);
	}

	private static String quote(JsonNode answer, JsonPath path) {
		JsonNode value = answer;
		for (JsonPath step : path.steps()) {
			value = child(value, step);
		}
		boolean isFraction = value.isDouble() && Double.isFinite(value.doubleValue());
		return Excerpts.quote(isFraction ? value.decimalValue().toPlainString() : value.asText());
	}

	private static Problem doubt(JsonPath path, String message) {
		return new Problem(Excerpts.oneLine(path.toString()), Problem.Kind.CONSTRAINT, Excerpts.oneLine(message));
	}

	private static JsonNode parse(String json) {
		try (JsonParser parser = JsonSlice.parserOf(json)) {
			return TREES.readTree(parser);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	/** A rejected answer, with the places of its values that are not in the input. */
	private record Earlier(String json, List<JsonPath> ungrounded) {
	}

}
