package io.github.jsonguardrail.internal.reply;

import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.reply.syntax.ExpectedAnswer;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The rules for an answer as a whole, before it is bound: where it may be null, and what
 * its envelope may hold. Each problem tells the model the form that it should use.
 */
record RootRules(BoundType bound, ExpectedAnswer expected, boolean envelopeAsked) {

	/**
	 * Matches an object with nothing but nulls. Unless it has each of the type's
	 * properties, it may be meant as "none" or as a value.
	 */
	private static final Pattern ONLY_NULLS = Pattern
		.compile("\\{\\s*+(?:\"(?:[^\"\\\\]|\\\\.)*+\"\\s*+:\\s*+null[\\s,]*+)*+}");

	/**
	 * Returns the answer if it keeps the rules. Otherwise it adds the problem, and
	 * returns null.
	 */
	@Nullable Candidate admit(Candidate answer, Findings findings) {
		String json = answer.json();
		Scalar scalar = this.bound.loneValue();
		if (this.bound.isOptional() && json.equals("null")) {
			return answer;
		}
		if (json.equals("null")) {
			findings.add(JsonPath.ROOT, Kind.NULL_VALUE,
					"null is not an answer" + ((scalar != null) ? "; " + form(scalar) : ""));
		}
		else if (!this.expected.ownsEnvelopeKey() && this.expected.envelopeContent(json, 0) >= 0) {
			findings.add(JsonPath.ROOT, Kind.UNKNOWN_PROPERTY,
					"give the answer under " + this.expected.envelope() + " once, and no other property");
		}
		else if (this.bound.isOptional() && hasOnlyNulls(json)) {
			findings.add(JsonPath.ROOT, Kind.NULL_VALUE, "an object with no values is not an answer" + orNone());
		}
		else if (scalar != null && json.startsWith("{")) {
			findings.add(JsonPath.ROOT, Kind.WRONG_TYPE,
					"this object is not in the requested format; " + form(scalar) + orNone());
		}
		else {
			return answer;
		}
		return null;
	}

	private static boolean hasOnlyNulls(String json) {
		int end = JsonText.skipSpaceBack(json, json.length() - 1);
		return (end == 1 || json.startsWith("null", end - 4)) && ONLY_NULLS.matcher(json).matches();
	}

	/**
	 * Returns the problem of a reply in which no answer was found.
	 * @param found what the scan said of it, if anything
	 */
	Problem noAnswer(@Nullable Problem found) {
		String reason = (found != null) ? found.message() : "the reply holds no JSON in the requested format";
		Scalar scalar = this.bound.loneValue();
		String message = (scalar != null)
				? "the reply is neither the requested JSON nor one value alone; " + form(scalar) : reason;
		return new Problem("$", Kind.NO_JSON, message + orNone());
	}

	private String form(Scalar value) {
		return "answer {" + this.expected.envelope() + ": ...} with " + value.expected() + " in place of the dots";
	}

	/**
	 * Returns the end of a sentence, which says how to answer that there is none.
	 */
	private String orNone() {
		String none = (this.envelopeAsked || this.bound.loneValue() != null) ? "{\"value\": null}" : "null alone";
		return this.bound.isOptional() ? "; where there is none, answer " + none : "";
	}

}
