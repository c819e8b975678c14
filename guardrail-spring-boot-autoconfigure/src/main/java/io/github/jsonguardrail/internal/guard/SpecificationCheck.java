package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.util.Objects;
import java.util.OptionalDouble;

import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.reply.BindingFailures;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.ShapeVisitor;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.problem.Problem;

/**
 * Makes the two checks that a method's arguments get and an answer does not. What the
 * specification requires must be there, and no number may have been changed by the
 * model's client.
 *
 * @param bound the arguments, as one object
 */
record SpecificationCheck(BoundType bound) implements Check {

	private static final long EXACT_BELOW = 1L << 53;

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		try {
			ShapeWalker.walk(this.bound.mapper(), this.bound.answer(), candidate.json(), null, new Visitor(findings));
		}
		catch (IOException ex) {
			if (!findings.hasProblems()) {
				findings.add(BindingFailures.translate(ex));
			}
		}
	}

	private record Visitor(Findings findings) implements ShapeVisitor {

		@Override
		public boolean visit(Node node) throws IOException {
			if (node.token() == JsonToken.VALUE_NULL) {
				if (!node.slot().nullable() && !isFreeContent(node)) {
					report(node, Problem.Kind.NULL_VALUE, "expected " + expected(node) + ", got null");
				}
			}
			else if (node.isScalar() && node.shape() instanceof Shape.Scalar scalar) {
				checkScalar(node, scalar);
			}
			return node.fitsShape();
		}

		/** The values of a {@code Map<String, Object>} may be any JSON, null included. */
		private static boolean isFreeContent(Node node) {
			return node.property() == null && node.shape() instanceof Shape.Any && !node.slot().forbidsNull();
		}

		private void checkScalar(Node node, Shape.Scalar scalar) throws IOException {
			boolean isFraction = node.token() == JsonToken.VALUE_NUMBER_FLOAT;
			if (isFraction && scalar.jsonType() == Shape.Scalar.JsonType.STRING) {
				// A client may have made 17.1 of 17.10.
				report(node, Problem.Kind.WRONG_TYPE,
						"expected " + scalar.expected() + ", got a number; write it in quotes");
			}
			else if (isFraction && mayHaveLostDigits(node)) {
				this.findings.add(node.path(), Problem.Kind.INVALID_VALUE,
						"this number may have lost digits on its way; write it in quotes, with all its digits");
			}
			else if (node.token() == JsonToken.VALUE_STRING && !scalar.isFreeText() && isBlankOrNull(node.text())
					&& !this.findings.hasProblemAround(node.path()) && node.bind() == null) {
				report(node, Problem.Kind.WRONG_TYPE,
						"expected " + scalar.expected() + ", got " + JsonText.quote(node.text().strip()));
			}
		}

		/**
		 * A floating-point parameter would not have kept those digits anyway, and a
		 * {@code double} keeps each whole number below 2^53.
		 */
		private static boolean mayHaveLostDigits(Node node) throws IOException {
			if (!ArgumentNumbers.mayHaveLostDigits(node.text())) {
				return false;
			}
			try {
				Object value = node.bind();
				if (value instanceof Long whole) {
					return whole <= -EXACT_BELOW || whole >= EXACT_BELOW;
				}
				return !(value instanceof Double || value instanceof Float || value instanceof OptionalDouble);
			}
			catch (IOException | RuntimeException ex) {
				// The check of the form has said why the number does not bind.
				return false;
			}
		}

		private static boolean isBlankOrNull(String text) {
			return text.isBlank() || text.strip().equals("null");
		}

		@Override
		public void visitAbsent(Node node) {
			if (Objects.requireNonNull(node.property()).isRequiredArgument()) {
				report(node, Problem.Kind.MISSING_PROPERTY, "this property is missing; expected " + expected(node));
			}
		}

		private static String expected(Node node) {
			return (node.shape() instanceof Shape.Scalar scalar) ? scalar.expected() : "a value";
		}

		private void report(Node node, Problem.Kind kind, String message) {
			if (!this.findings.hasProblemAround(node.path())) {
				this.findings.add(node.path(), kind, message);
			}
		}

		@Override
		public boolean isDone() {
			return this.findings.isFull();
		}

	}

}
