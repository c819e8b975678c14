package io.github.jsonguardrail.internal.check;

import java.io.IOException;
import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import io.github.jsonguardrail.internal.jackson.NumberLimit;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.read.BindingFailures;
import io.github.jsonguardrail.internal.shape.LetterCase;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Judges one value that should be a scalar, by binding it as its answer would be bound.
 */
record ScalarCheck(Node node, Scalar scalar, boolean strict) {

	private static final Pattern ORDINAL = Pattern.compile("[-+]?\\d*");

	/** "None" and "NA" are left out, since they can be a fact and a country. */
	private static final Pattern NULL_IN_WORDS = Pattern.compile("\\s*+(?:null|n/a)\\s*+", Pattern.CASE_INSENSITIVE);

	private static final String OUT_OF_RANGE = ", which is out of range";

	@Nullable Fault findFault() throws IOException {
		if (!this.node.isScalar() || (this.strict && !hasJsonType())) {
			return mismatch("");
		}
		if (this.strict && isNullInWords()) {
			return new Fault(this.node.path(), Kind.INVALID_VALUE,
					"where there is no value, write null without quotes, not " + Excerpts.quote(this.node.text()));
		}
		if (this.scalar.isFreeText()) {
			return null;
		}
		Object value;
		try {
			value = this.node.bind();
		}
		catch (IOException | RuntimeException ex) {
			return explain(ex);
		}
		return this.strict ? findCoercion(value) : null;
	}

	private boolean hasJsonType() {
		JsonToken token = this.node.token();
		return switch (this.scalar.jsonType()) {
			case STRING -> token == JsonToken.VALUE_STRING;
			case INTEGER -> token == JsonToken.VALUE_NUMBER_INT;
			case NUMBER -> token.isNumeric();
			case BOOLEAN -> token.isBoolean();
		};
	}

	private boolean isNullInWords() throws IOException {
		return this.node.slot().nullable() && this.node.slot().text()
				&& NULL_IN_WORDS.matcher(this.node.text()).matches();
	}

	private Fault explain(Exception failure) throws IOException {
		if (failure instanceof InputCoercionException) {
			return mismatch(OUT_OF_RANGE);
		}
		if (failure instanceof ValueInstantiationException && this.scalar.constants().isEmpty()) {
			return new Fault(this.node.path(), Kind.INVALID_VALUE, BindingFailures.refusal(failure));
		}
		Problem limit = BindingFailures.limit(failure, this.node.path().toString());
		return (limit != null) ? new Fault(this.node.path(), limit.kind(), limit.message()) : mismatch("");
	}

	/** Finds where Jackson has bound a value that is not the one that was written. */
	private @Nullable Fault findCoercion(@Nullable Object value) throws IOException {
		if (value == null || isCoercedConstant()) {
			return mismatch("");
		}
		if (this.scalar.meaning() == Scalar.Meaning.DATE && this.node.day() == null) {
			return mismatch(", which is no date that exists");
		}
		return hasOverflowed(value) ? mismatch(OUT_OF_RANGE) : null;
	}

	/**
	 * Jackson reads a quoted ordinal or a padded name as a constant. An alias is not
	 * refused, since the developer has asked for it.
	 */
	private boolean isCoercedConstant() throws IOException {
		if (this.scalar.constants().isEmpty()) {
			return false;
		}
		String text = this.node.text();
		return !this.scalar.constants().contains(text)
				&& (!text.equals(text.trim()) || ORDINAL.matcher(text).matches());
	}

	/** Jackson reads {@code 1e999} as infinity, and 200 as the byte -56. */
	private boolean hasOverflowed(Object value) throws IOException {
		return (value instanceof Double number && number.isInfinite())
				|| (value instanceof Float single && single.isInfinite())
				|| (value instanceof Byte small && small != Integer.parseInt(this.node.text()));
	}

	private Fault mismatch(String remark) throws IOException {
		boolean listed = !this.scalar.constants().isEmpty();
		if (!listed && NumberLimit.isExceededBy(this.node.text())) {
			return new Fault(this.node.path(), Kind.LIMIT_EXCEEDED, NumberLimit.MESSAGE);
		}
		return Fault.unexpected(this.node, listed ? Kind.UNKNOWN_CONSTANT : Kind.WRONG_TYPE, this.scalar.expected(),
				remark + LetterCase.advice(this.node.text(), this.scalar.constants().stream()));
	}

}
