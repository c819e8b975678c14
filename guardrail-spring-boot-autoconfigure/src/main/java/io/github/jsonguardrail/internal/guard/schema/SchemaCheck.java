package io.github.jsonguardrail.internal.guard.schema;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.guard.Check;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.BindingFailures;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Checks an answer against a JSON Schema.
 *
 * @param validator what judges a value
 * @param trees what reads the answer's JSON, with all the digits of its numbers
 * @param levels how many lists and maps are around each value that the schema describes
 * @param envelope the key under which the schema expects the answer, if it does
 */
record SchemaCheck(SchemaValidator validator, ObjectReader trees, int levels,
		@Nullable String envelope) implements Check {

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		// Only an empty Optional gets this far as null.
		if (candidate.json().equals("null")) {
			return;
		}
		List<Problem> problems = new ArrayList<>();
		try {
			JsonNode answer = (candidate.content() instanceof JsonNode bound) ? bound
					: this.trees.readTree(candidate.json());
			validate(answer, JsonPath.ROOT, this.levels, new Budget(candidate.json().length()), problems);
		}
		catch (IOException ex) {
			problems.add(BindingFailures.translate(ex));
		}
		if (!problems.isEmpty()) {
			// A place where the Java type has found a problem needs no second one.
			Set<String> reported = findings.problems().stream().map(Problem::path).collect(Collectors.toSet());
			problems.stream().filter((problem) -> !reported.contains(problem.path())).forEach(findings::add);
		}
	}

	private void validate(JsonNode value, JsonPath path, int around, Budget budget, List<Problem> problems) {
		if (problems.size() >= Findings.LIMIT) {
			return;
		}
		if (around == 0) {
			AnswerNode node = AnswerNode.root(value, path, budget);
			problems.addAll(this.validator.validate((this.envelope != null) ? node.inEnvelope(this.envelope) : node));
			return;
		}
		value.forEachEntry((key, member) -> validate(member, path.key(key), around - 1, budget, problems));
		for (int i = 0; value.isArray() && i < value.size(); i++) {
			validate(value.get(i), path.index(i), around - 1, budget, problems);
		}
	}

}
