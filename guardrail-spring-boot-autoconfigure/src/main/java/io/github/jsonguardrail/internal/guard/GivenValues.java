package io.github.jsonguardrail.internal.guard;

import java.util.stream.IntStream;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import org.jspecify.annotations.Nullable;

/**
 * Checks a value that code of the user's gave in place of the one that a reply binds to.
 * That code may return JSON that says something else, so the value itself is validated,
 * and is written as JSON for {@code @Verbatim} and schemas. Thread-safe.
 */
final class GivenValues {

	private final Guard guard;

	private final @Nullable Check constraints;

	private final boolean checksJson;

	GivenValues(Guard guard) {
		this.guard = guard;
		this.constraints = GuardCompiler.constraintsOf(guard.spec());
		this.checksJson = guard.needsInput() || !guard.spec().schemas().isEmpty();
	}

	/**
	 * Does the first half of the pipeline for a value that is bound already.
	 * @return a verdict whose JSON stands for the value, for the second half to review
	 */
	Verdict check(Verdict.Accepted given) {
		Object value = given.value();
		String json = this.checksJson ? jsonOf(value, given.json()) : given.json();
		Candidate candidate = new Candidate(json, given.repaired(), value, null);
		Findings findings = new Findings();
		if (this.constraints != null) {
			this.constraints.check(candidate, Input.UNKNOWN, findings);
		}
		return Verdict.of(candidate, findings);
	}

	private String jsonOf(Object value, String claimed) {
		ValueWriter values = this.guard.writer();
		JsonNode actual = values.toTree(value);
		Object bound = bind(claimed);
		if (bound == null) {
			return merge(MissingNode.getInstance(), MissingNode.getInstance(), actual).toString();
		}
		JsonNode expected = values.toTree(bound);
		return expected.equals(actual) ? claimed : merge(values.parse(claimed), expected, actual).toString();
	}

	private @Nullable Object bind(String json) {
		try {
			return this.guard.bound().mapper().readValue(json, this.guard.bound().content());
		}
		catch (JsonProcessingException ex) {
			// A subclass may read JSON of a form that Jackson cannot bind to the type.
			return null;
		}
	}

	/**
	 * Puts into the claimed JSON the places where the value differs from what that JSON
	 * binds to. All else stays as it is written, since Jackson may write a value in
	 * another form than it reads.
	 */
	private static JsonNode merge(JsonNode claimed, JsonNode expected, JsonNode actual) {
		if (expected.equals(actual) && !claimed.isMissingNode()) {
			return claimed;
		}
		if (actual.isObject()) {
			ObjectNode merged = JsonNodeFactory.instance.objectNode();
			actual.properties().forEach((member) -> {
				String key = member.getKey();
				boolean isAdded = !member.getValue().isNull() && !member.getValue().equals(expected.path(key));
				if (claimed.has(key) || isAdded) {
					merged.set(key, merge(claimed.path(key), expected.path(key), member.getValue()));
				}
			});
			claimed.properties()
				.stream()
				.filter((member) -> !actual.has(member.getKey()) && !expected.has(member.getKey()))
				.forEach((member) -> merged.set(member.getKey(), member.getValue()));
			return merged;
		}
		if (actual.isArray()) {
			ArrayNode merged = JsonNodeFactory.instance.arrayNode();
			IntStream.range(0, actual.size())
				.forEach((i) -> merged.add(merge(claimed.path(i), expected.path(i), actual.get(i))));
			return merged;
		}
		return actual;
	}

}
