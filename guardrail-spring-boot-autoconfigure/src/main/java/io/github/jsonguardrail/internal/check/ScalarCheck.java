package io.github.jsonguardrail.internal.check;

import java.io.IOException;
import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import io.github.jsonguardrail.internal.jackson.NumberLimit;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.read.BindingFailures;
import io.github.jsonguardrail.internal.shape.PlainBinder;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Judges the parser's current token as a scalar, by giving it to the deserializer that
 * would bind it.
 */
record ScalarCheck(JsonParser parser, boolean strict) {

	private static final Pattern ORDINAL = Pattern.compile("[-+]?\\d*");

	/**
	 * Names the parser's current token, for the end of a sentence.
	 */
	static String found(JsonParser parser) throws IOException {
		return switch (parser.currentToken()) {
			case START_OBJECT -> "an object";
			case START_ARRAY -> "an array";
			case VALUE_STRING -> Excerpts.quote(parser.getText());
			default -> Excerpts.shorten(parser.getText(), 40);
		};
	}

	@Nullable Problem check(Scalar scalar, JsonPath path) throws IOException {
		JsonToken token = this.parser.currentToken();
		if (token.isStructStart() || (this.strict && !isOfType(token, scalar.jsonType()))) {
			return mismatch(scalar, path, "");
		}
		if (scalar.binder().equals(PlainBinder.INSTANCE) && scalar.constants().isEmpty()) {
			return null;
		}
		// A failure in Base64, which is decoded as it is read, would stop in mid-string.
		this.parser.finishToken();
		Object value;
		try {
			value = scalar.binder().bind(this.parser);
		}
		catch (InputCoercionException ex) {
			return mismatch(scalar, path, ", which is out of range");
		}
		catch (ValueInstantiationException ex) {
			return scalar.constants().isEmpty()
					? new Problem(path.toString(), Kind.INVALID_VALUE, BindingFailures.refusal(ex))
					: mismatch(scalar, path, "");
		}
		catch (IOException | RuntimeException ex) {
			Problem limit = BindingFailures.limit(ex, path.toString());
			return (limit != null) ? limit : mismatch(scalar, path, "");
		}
		if (this.strict && (value == null || isCoercedConstant(scalar))) {
			return mismatch(scalar, path, "");
		}
		return (this.strict && hasOverflowed(value)) ? mismatch(scalar, path, ", which is out of range") : null;
	}

	private static boolean isOfType(JsonToken token, JsonType type) {
		return switch (type) {
			case STRING -> token == JsonToken.VALUE_STRING;
			case INTEGER -> token == JsonToken.VALUE_NUMBER_INT;
			case NUMBER -> token.isNumeric();
			case BOOLEAN -> token.isBoolean();
		};
	}

	/**
	 * Jackson reads a quoted ordinal or a padded name as a constant. An alias is the
	 * developer's own wish, and stays.
	 */
	private boolean isCoercedConstant(Scalar scalar) throws IOException {
		if (scalar.constants().isEmpty()) {
			return false;
		}
		String text = this.parser.getText();
		return !scalar.constants().contains(text) && (!text.equals(text.trim()) || ORDINAL.matcher(text).matches());
	}

	private boolean hasOverflowed(Object value) throws IOException {
		return (value instanceof Double number && number.isInfinite())
				|| (value instanceof Float single && single.isInfinite())
				|| (value instanceof Byte small && small != this.parser.getIntValue());
	}

	private Problem mismatch(Scalar scalar, JsonPath path, String remark) throws IOException {
		if (scalar.constants().isEmpty() && NumberLimit.isExceededBy(this.parser.getText())) {
			return new Problem(path.toString(), Kind.LIMIT_EXCEEDED, NumberLimit.MESSAGE);
		}
		Kind kind = scalar.constants().isEmpty() ? Kind.WRONG_TYPE : Kind.UNKNOWN_CONSTANT;
		return new Problem(path.toString(), kind,
				"expected " + scalar.expected() + ", got " + found(this.parser) + remark);
	}

}
