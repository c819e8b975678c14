package io.github.jsonguardrail.internal.shape.jackson;

import java.io.IOException;
import java.math.BigDecimal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;

/**
 * Keeps the digits of a fraction whose Java type is open, as in a {@code Map}, an
 * {@code Object} or a {@code JsonNode}. It is a {@code Double} where that has the same
 * value, and else a {@code BigDecimal}.
 */
public class FractionParser extends JsonParserDelegate {

	/** A {@code double} holds any number that has no more digits than this. */
	private static final int DOUBLE_DIGITS = 15;

	public FractionParser(JsonParser parser) {
		super(parser);
	}

	@Override
	public NumberTypeFP getNumberTypeFP() throws IOException {
		return needsDecimal() ? NumberTypeFP.BIG_DECIMAL : super.getNumberTypeFP();
	}

	@Override
	public Number getNumberValue() throws IOException {
		return needsDecimal() ? getDecimalValue() : super.getNumberValue();
	}

	/** Jackson calls this for the values that it buffers until it knows their type. */
	@Override
	public Object getNumberValueDeferred() throws IOException {
		return needsDecimal() ? getDecimalValue() : super.getNumberValueDeferred();
	}

	private boolean needsDecimal() throws IOException {
		if (!hasToken(JsonToken.VALUE_NUMBER_FLOAT) || isShort(this.delegate) || NumberLimit.isExceededBy(getText())) {
			return false;
		}
		double nearest = Double.parseDouble(getText());
		return Double.isInfinite(nearest)
				|| new BigDecimal(Double.toString(nearest)).compareTo(new BigDecimal(getText())) != 0;
	}

	/** Returns whether a {@code double} surely holds the number that a parser is at. */
	static boolean isShort(JsonParser parser) throws IOException {
		String text = parser.getText();
		return text.length() <= DOUBLE_DIGITS && text.indexOf('e') < 0 && text.indexOf('E') < 0;
	}

}
