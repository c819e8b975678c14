package io.github.jsonguardrail.internal.shape.jackson;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;

/**
 * Wraps Jackson's parser, and decides how its numbers are converted. A number past the
 * {@link NumberLimit} is never converted, whichever deserializer asks for it.
 * <p>
 * It can also keep the digits of a fraction whose Java type is open, as in a {@code Map},
 * an {@code Object} or a {@code JsonNode}. Such a fraction is a {@code Double} where that
 * has the same value, and else a {@code BigDecimal}.
 */
class NumberParser extends JsonParserDelegate {

	/** A {@code double} holds any number that has no more digits than this. */
	private static final int DOUBLE_DIGITS = 15;

	private final boolean keepsDigits;

	/** Creates a parser that keeps the digits of fractions. */
	public NumberParser(JsonParser parser) {
		this(parser, true);
	}

	NumberParser(JsonParser parser, boolean keepsDigits) {
		// Each parser of a mapper is of this class already. One wrapper is enough.
		super((parser instanceof NumberParser wrapper) ? wrapper.delegate : parser);
		this.keepsDigits = keepsDigits;
	}

	@Override
	public BigDecimal getDecimalValue() throws IOException {
		return withinLimit().getDecimalValue();
	}

	@Override
	public BigInteger getBigIntegerValue() throws IOException {
		return withinLimit().getBigIntegerValue();
	}

	@Override
	public double getDoubleValue() throws IOException {
		return withinLimit().getDoubleValue();
	}

	@Override
	public float getFloatValue() throws IOException {
		return withinLimit().getFloatValue();
	}

	@Override
	public Number getNumberValueExact() throws IOException {
		return withinLimit().getNumberValueExact();
	}

	@Override
	public Number getNumberValue() throws IOException {
		return needsDecimal() ? getDecimalValue() : withinLimit().getNumberValue();
	}

	/** Jackson calls this for the values that it buffers until it knows their type. */
	@Override
	public Object getNumberValueDeferred() throws IOException {
		return needsDecimal() ? getDecimalValue() : withinLimit().getNumberValueDeferred();
	}

	@Override
	public NumberTypeFP getNumberTypeFP() throws IOException {
		return needsDecimal() ? NumberTypeFP.BIG_DECIMAL : super.getNumberTypeFP();
	}

	/** Returns Jackson's parser, or throws where its number is past the limit. */
	private JsonParser withinLimit() throws IOException {
		if (hasExponent(this.delegate)) {
			NumberLimit.check(getText());
		}
		return this.delegate;
	}

	private boolean needsDecimal() throws IOException {
		if (!this.keepsDigits || !hasToken(JsonToken.VALUE_NUMBER_FLOAT) || isShort(this.delegate)
				|| NumberLimit.isExceededBy(getText())) {
			return false;
		}
		double nearest = Double.parseDouble(getText());
		return Double.isInfinite(nearest)
				|| new BigDecimal(Double.toString(nearest)).compareTo(new BigDecimal(getText())) != 0;
	}

	/** Returns whether a {@code double} surely holds the number that a parser is at. */
	static boolean isShort(JsonParser parser) throws IOException {
		return parser.getTextLength() <= DOUBLE_DIGITS && !hasExponent(parser);
	}

	private static boolean hasExponent(JsonParser parser) throws IOException {
		if (!parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
			return false;
		}
		char[] text = parser.getTextCharacters();
		int start = parser.getTextOffset();
		for (int i = start + parser.getTextLength() - 1; i > start && text[i] != '.'; i--) {
			if (text[i] == 'e' || text[i] == 'E') {
				return true;
			}
		}
		return false;
	}

}
