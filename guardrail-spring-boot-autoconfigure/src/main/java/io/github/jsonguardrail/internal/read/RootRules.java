package io.github.jsonguardrail.internal.read;

import java.io.IOException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.jackson.BoundType;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.scan.Target;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.verdict.Candidate;
import io.github.jsonguardrail.internal.verdict.Findings;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import org.jspecify.annotations.Nullable;

/**
 * What holds for an answer as a whole, before it is bound: how it may say that there is
 * none, and what its envelope may hold.
 */
record RootRules(BoundType bound, Target target, boolean envelopeAsked) {

	private static final Pattern NONE_IN_ENVELOPE = Pattern.compile("\\{\\s*+\"value\"\\s*+:\\s*+null\\s*+}");

	/**
	 * An object that says nothing may be meant as "none", or as a value.
	 */
	private static final Pattern HOLLOW = Pattern
		.compile("\\{\\s*+(?:\"(?:[^\"\\\\]|\\\\.)*+\"\\s*+:\\s*+null[\\s,]*+)*+}");

	boolean isNone(Candidate answer) {
		return this.bound.isOptional() && (answer.json().equals("null") || isBlankForm(answer.json())
				|| (this.target.envelope() == null && NONE_IN_ENVELOPE.matcher(answer.json()).matches()));
	}

	/**
	 * Returns the answer, as {@code null} in JSON where it says that there is none. Where
	 * it breaks a rule, adds the problem and returns nothing.
	 */
	@Nullable Candidate admit(Candidate answer, Findings problems) {
		String json = answer.json();
		Scalar scalar = this.bound.loneValue();
		if (isNone(answer)) {
			return Candidate.unbound("null", answer.repaired());
		}
		if (json.equals("null")) {
			problems.add(JsonPath.ROOT, Kind.NULL_VALUE,
					"null is not an answer" + ((scalar != null) ? "; " + form(scalar) : ""));
		}
		else if (!this.target.ownsEnvelopeKey() && this.target.envelopeContent(json, 0) >= 0) {
			problems.add(JsonPath.ROOT, Kind.UNKNOWN_PROPERTY,
					"give the answer under " + this.target.envelope() + " once, and no other property");
		}
		else if (this.bound.isOptional() && isHollow(json)) {
			problems.add(JsonPath.ROOT, Kind.NULL_VALUE, "an object with no values is not an answer" + orNone());
		}
		else if (scalar != null && json.startsWith("{")) {
			problems.add(JsonPath.ROOT, Kind.WRONG_TYPE,
					"this object is not in the requested format; " + form(scalar) + orNone());
		}
		else {
			return answer;
		}
		return null;
	}

	/**
	 * Returns whether an object has each of the type's properties, and nothing but null
	 * or blank text in them. A small model says so that there is none.
	 */
	private boolean isBlankForm(String json) {
		if (!(this.bound.shape() instanceof Struct struct) || !json.startsWith("{")) {
			return false;
		}
		Set<String> given = new HashSet<>();
		try (JsonParser parser = this.bound.mapper().createParser(json)) {
			parser.nextToken();
			for (JsonToken value = parser.nextValue(); value != JsonToken.END_OBJECT; value = parser.nextValue()) {
				Property property = struct.property(parser.currentName());
				if (property == null || !(value == JsonToken.VALUE_NULL
						|| (value == JsonToken.VALUE_STRING && parser.getText().isBlank()))) {
					return false;
				}
				given.add(property.name());
			}
		}
		catch (IOException ex) {
			// Binding meets the same failure, and reports it.
			return false;
		}
		return !given.isEmpty() && given.size() == struct.properties().size();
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
		Scalar scalar = this.bound.loneValue();
		String message = (scalar != null)
				? "the reply is neither the requested JSON nor one value alone; " + form(scalar)
				: Objects.requireNonNull(found).message();
		return new Problem("$", Kind.NO_JSON, message + orNone());
	}

	private String form(Scalar value) {
		return "answer {" + this.target.envelope() + ": ...} with " + value.expected() + " in place of the dots";
	}

	/**
	 * Returns the end of a sentence, which says how to answer that there is none.
	 */
	private String orNone() {
		String none = (this.envelopeAsked || this.bound.loneValue() != null) ? "{\"value\": null}" : "null alone";
		return this.bound.isOptional() ? "; where there is none, answer " + none : "";
	}

}
