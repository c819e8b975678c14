package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.reply.BindingFailures;
import io.github.jsonguardrail.internal.shape.LetterCase;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.jackson.NumberLimit;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Judges one value that should be a scalar, by binding it as its answer would be bound.
 */
record ScalarCheck(Node node, Scalar scalar, Rigor rigor) {

	/**
	 * Matches a text that means null. "None" can be a real answer, and "NA" is Namibia,
	 * so neither is among them.
	 */
	private static final Pattern NULL_IN_WORDS = Pattern.compile("\\s*+(?:null|n/a)\\s*+", Pattern.CASE_INSENSITIVE);

	/**
	 * What a model writes where the input has no value for a number, a date or the like.
	 */
	private static final Pattern NO_VALUE = Pattern
		.compile("[\\s?-]*+|n/?a|none|null|unknown|unspecified|not? \\p{L}++", Pattern.CASE_INSENSITIVE);

	/** Matches a number such as 42.000, which may mean 42 or 42,000. */
	private static final Pattern THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2}\\.000");

	@Nullable FormProblem findProblem() throws IOException {
		if (!this.node.isScalar() || (this.rigor == Rigor.STRICT && !hasJsonType())) {
			return mismatch("");
		}
		if (this.rigor == Rigor.STRICT && isNullInWords()) {
			return new FormProblem(this.node.path(), Kind.INVALID_VALUE,
					"where there is no value, write null without quotes, not " + Excerpts.quote(this.node.text()));
		}
		if (this.scalar.isFreeText()) {
			return null;
		}
		Object value;
		try {
			value = Node.unwrap(this.node.bind());
		}
		catch (IOException | RuntimeException ex) {
			return explain(ex);
		}
		return (this.rigor != Rigor.PLAIN) ? findChange(value) : null;
	}

	private boolean hasJsonType() throws IOException {
		JsonToken token = this.node.token();
		return switch (this.scalar.jsonType()) {
			case STRING -> token == JsonToken.VALUE_STRING;
			case INTEGER ->
				token.isNumeric() && !(this.node.parent() == null && THOUSANDS.matcher(this.node.text()).matches());
			case NUMBER -> token.isNumeric();
			case BOOLEAN -> token.isBoolean();
		};
	}

	private boolean isNullInWords() throws IOException {
		return this.node.slot().nullable() && this.node.slot().text()
				&& NULL_IN_WORDS.matcher(this.node.text()).matches();
	}

	private FormProblem explain(Exception failure) throws IOException {
		if (failure instanceof InputCoercionException) {
			return mismatch(Exactness.OUT_OF_RANGE);
		}
		if (failure instanceof ValueInstantiationException && this.scalar.constants().isEmpty()) {
			return new FormProblem(this.node.path(), Kind.INVALID_VALUE, BindingFailures.messageOf(failure));
		}
		Problem limit = BindingFailures.limit(failure, this.node.path().toString());
		return (limit != null) ? new FormProblem(this.node.path(), limit.kind(), limit.message()) : mismatch("");
	}

	private @Nullable FormProblem findChange(@Nullable Object value) throws IOException {
		if (value == null) {
			// Jackson reads "" as null for an Integer, which is what a blank means.
			return (this.rigor == Rigor.EXACT && !this.node.slot().forbidsNull()) ? null : mismatch("");
		}
		String objection = new Exactness(this.scalar, this.node.token(), this.node.text()).objectionTo(value);
		return (objection != null) ? mismatch(objection) : null;
	}

	private FormProblem mismatch(String remark) throws IOException {
		boolean listed = !this.scalar.constants().isEmpty();
		if (!listed && NumberLimit.isExceededBy(this.node.text())) {
			return new FormProblem(this.node.path(), Kind.LIMIT_EXCEEDED, NumberLimit.MESSAGE);
		}
		return FormProblem.unexpected(this.node, listed ? Kind.UNKNOWN_CONSTANT : Kind.WRONG_TYPE,
				this.scalar.expected(),
				remark + LetterCase.advice(this.node.text(), this.scalar.constants().stream()) + offerOfNull());
	}

	/**
	 * Returns the advice to write null, where the model wrote "unknown" or the like.
	 * Without it, the model would make a value up.
	 */
	private String offerOfNull() throws IOException {
		Slot slot = this.node.slot();
		boolean offered = this.node.property() != null && slot.acceptsNull() && this.rigor.acceptsNull(slot)
				&& this.node.token() == JsonToken.VALUE_STRING && NO_VALUE.matcher(this.node.text()).matches();
		return offered ? "; where there is no value, write null" : "";
	}

}
