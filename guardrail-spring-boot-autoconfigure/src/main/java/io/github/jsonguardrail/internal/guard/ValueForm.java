package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.util.List;
import java.util.Set;

import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.reply.BindingFailures;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.Meaning;
import io.github.jsonguardrail.internal.shape.ShapeVisitor;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.jackson.NumberLimit;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;

/**
 * Checks the form of an object that was not bound from a reply. Its class vouches for
 * most of that, so all that can be wrong is a null where the type forbids one, and a
 * number that is not finite or is past the limits.
 */
public final class ValueForm implements ShapeVisitor {

	private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

	private final Rigor rigor;

	private final Findings findings = new Findings();

	private ValueForm(Rigor rigor) {
		this.rigor = rigor;
	}

	/**
	 * Returns what is wrong with a value.
	 * @param json the value as a {@link ValueWriter} gives it
	 */
	public static List<Problem> problemsOf(Guard guard, Object value, String json) {
		BoundType bound = guard.spec().bound();
		ValueForm form = new ValueForm(Rigor.of(guard.settings().reading(), bound));
		try {
			ShapeWalker.walk(bound.mapper(), bound.answer(), json, value, form);
		}
		catch (IOException ex) {
			form.findings.add(BindingFailures.translate(ex));
		}
		return form.findings.problems();
	}

	@Override
	public boolean visit(Node node) throws IOException {
		if (node.token() == JsonToken.VALUE_NULL) {
			checkNull(node);
		}
		else if (node.token().isNumeric() && NumberLimit.isExceededBy(node.text())) {
			this.findings.add(node.path(), Kind.LIMIT_EXCEEDED, "is too large or too small a number");
		}
		else if (this.rigor != Rigor.PLAIN && node.meaning() == Meaning.NUMBER && NOT_FINITE.contains(node.text())) {
			this.findings.add(node.path(), Kind.WRONG_TYPE, "must be a finite number");
		}
		return true;
	}

	/** A schema or {@code @JsonInclude} keeps a null out of the JSON. */
	@Override
	public void visitAbsent(Node node) {
		Property property = node.property();
		if (property != null && property.accessor() != null && node.value() == null) {
			checkNull(node);
		}
	}

	private void checkNull(Node node) {
		if (!this.rigor.acceptsNull(node.slot())) {
			this.findings.add(node.path(), Kind.NULL_VALUE, "must not be null");
		}
	}

}
