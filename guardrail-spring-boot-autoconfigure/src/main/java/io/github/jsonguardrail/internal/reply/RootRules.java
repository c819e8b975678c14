package io.github.jsonguardrail.internal.reply;

import java.util.Objects;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.scan.Target;
import io.github.jsonguardrail.internal.type.BoundType;
import io.github.jsonguardrail.internal.type.JsonText;
import io.github.jsonguardrail.internal.type.Shape.Scalar;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import org.jspecify.annotations.Nullable;

/**
 * What holds for an answer as a whole, before it is bound: how it may say that there is
 * none, and what its envelope may hold.
 */
final class RootRules {

	private static final Pattern NONE_IN_ENVELOPE = Pattern.compile("\\{\\s*+\"value\"\\s*+:\\s*+null\\s*+}");

	/**
	 * An object that says nothing may be meant as "none", or as a value.
	 */
	private static final Pattern HOLLOW = Pattern
		.compile("\\{\\s*+(?:\"(?:[^\"\\\\]|\\\\.)*+\"\\s*+:\\s*+null[\\s,]*+)*+}");

	private final Target target;

	private final boolean optional;

	private final @Nullable Scalar scalar;

	/** The end of a sentence, which says how to answer that there is none. */
	private final String orNone;

	RootRules(BoundType bound, Target target, boolean envelopeAsked) {
		this.target = target;
		this.optional = bound.isOptional();
		this.scalar = bound.loneValue();
		String none = (envelopeAsked || this.scalar != null) ? "{\"value\": null}" : "null alone";
		this.orNone = this.optional ? "; where there is none, answer " + none : "";
	}

	boolean isNone(Answer answer) {
		return this.optional && (answer.json().equals("null")
				|| (this.target.envelope() == null && NONE_IN_ENVELOPE.matcher(answer.json()).matches()));
	}

	/**
	 * Returns the answer, as {@code null} in JSON where it says that there is none. Where
	 * it breaks a rule, adds the problem and returns nothing.
	 */
	@Nullable Answer admit(Answer answer, Problems problems) {
		String json = answer.json();
		if (isNone(answer)) {
			return new Answer("null", answer.repaired());
		}
		if (json.equals("null")) {
			problems.add(JsonPath.ROOT, Kind.NULL_VALUE,
					"null is not an answer" + ((this.scalar != null) ? "; " + form(this.scalar) : ""));
		}
		else if (!this.target.ownsEnvelopeKey() && this.target.envelopeContent(json, 0) >= 0) {
			problems.add(JsonPath.ROOT, Kind.UNKNOWN_PROPERTY,
					"give the answer under " + this.target.envelope() + " once, and no other property");
		}
		else if (this.optional && isHollow(json)) {
			problems.add(JsonPath.ROOT, Kind.NULL_VALUE, "an object with no values is not an answer" + this.orNone);
		}
		else if (this.scalar != null && json.startsWith("{")) {
			problems.add(JsonPath.ROOT, Kind.WRONG_TYPE,
					"this object is not in the requested format; " + form(this.scalar) + this.orNone);
		}
		else {
			return answer;
		}
		return null;
	}

	private static boolean isHollow(String json) {
		int end = JsonText.skipSpaceBack(json, json.length() - 1);
		return (end == 1 || json.startsWith("null", end - 4)) && HOLLOW.matcher(json).matches();
	}

	/**
	 * Returns the problem of a reply in which no answer was found.
	 * @param found what the scan said of it, if anything
	 */
	Problem noAnswer(@Nullable Problem found) {
		String message = (this.scalar != null)
				? "the reply is neither the requested JSON nor one value alone; " + form(this.scalar)
				: Objects.requireNonNull(found).message();
		return new Problem("$", Kind.NO_JSON, message + this.orNone);
	}

	private String form(Scalar value) {
		return "answer {" + this.target.envelope() + ": ...} with " + ScalarCheck.expected(value)
				+ " in place of the dots";
	}

}
