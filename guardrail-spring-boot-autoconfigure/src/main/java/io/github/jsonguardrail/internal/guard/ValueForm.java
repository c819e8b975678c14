package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.util.List;
import java.util.Set;

import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.reply.BindingFailures;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.Meaning;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;

/**
 * Checks the form of an object that was not bound from a reply. Its class vouches for
 * most of that, so only two things can be wrong: a null where the type forbids one, and a
 * number that is not finite.
 */
public final class ValueForm {

	private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

	private ValueForm() {
	}

	/**
	 * Returns what is wrong with a value.
	 * @param json the value as a {@link ValueWriter} gives it
	 */
	public static List<Problem> problemsOf(Guard guard, String json) {
		BoundType bound = guard.bound();
		Rigor rigor = Rigor.of(guard.settings().reading(), bound);
		Findings findings = new Findings();
		try {
			ShapeWalker.walk(bound.mapper(), bound.answer(), json, null, (node) -> {
				if (node.token() == JsonToken.VALUE_NULL && !rigor.acceptsNull(node.slot())) {
					findings.add(node.path(), Kind.NULL_VALUE, "must not be null");
				}
				if (rigor != Rigor.PLAIN && node.meaning() == Meaning.NUMBER && NOT_FINITE.contains(node.text())) {
					findings.add(node.path(), Kind.WRONG_TYPE, "must be a finite number");
				}
				return !findings.isFull();
			});
		}
		catch (IOException ex) {
			findings.add(BindingFailures.translate(ex));
		}
		return findings.problems();
	}

}
