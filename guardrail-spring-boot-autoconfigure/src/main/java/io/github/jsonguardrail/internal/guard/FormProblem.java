package io.github.jsonguardrail.internal.guard;

import java.io.IOException;

import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.problem.Problem;

/**
 * A {@link Problem} whose path has not been printed yet, so that it can be compared with
 * others.
 */
record FormProblem(JsonPath path, Problem.Kind kind, String message) {

	private static final int MAX_TOKEN_LENGTH = 40;

	static FormProblem missing(JsonPath path, String expected) {
		return new FormProblem(path, Problem.Kind.MISSING_PROPERTY, "this property is missing; expected " + expected);
	}

	/** Returns a problem such as "expected an integer, got an array". */
	static FormProblem unexpected(Node node, Problem.Kind kind, String expected, String remark) throws IOException {
		String found = switch (node.token()) {
			case START_OBJECT -> "an object";
			case START_ARRAY -> "an array";
			case VALUE_STRING -> Excerpts.quote(node.text());
			default -> Excerpts.shorten(node.text(), MAX_TOKEN_LENGTH);
		};
		return new FormProblem(node.path(), kind, "expected " + expected + ", got " + found + remark);
	}

	void addTo(Findings findings) {
		findings.add(this.path, this.kind, this.message);
	}

}
