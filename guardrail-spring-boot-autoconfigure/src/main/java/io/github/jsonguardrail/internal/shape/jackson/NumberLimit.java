package io.github.jsonguardrail.internal.shape.jackson;

import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.NumberDeserializers;
import com.fasterxml.jackson.databind.module.SimpleModule;

/**
 * Rejects a number with a huge exponent. Jackson limits only the digits that are written,
 * but {@code 1e99999} takes 40 KB as a {@code BigInteger}, and {@code 1e999999999} stalls
 * the first sum that it is part of.
 */
public final class NumberLimit {

	/** What a model is told about a number past the limit. */
	public static final String MESSAGE = "a number is too large or too small; write it plainly, without a huge exponent";

	private static final int MAX_EXPONENT = 1000;

	/** The digits that exponents may add to all the integers of one answer. */
	private static final long MAX_EXPANSION = 10_000_000;

	private static final Pattern SCIENTIFIC = Pattern
		.compile("[\\x00- ]*+[-+]?[\\p{Nd}.]++[eE][-+]?(\\p{Nd}++)[\\x00- ]*+");

	private NumberLimit() {
	}

	/**
	 * Returns whether a text is a number, and past the limit.
	 */
	public static boolean isExceededBy(String text) {
		return exponent(text) > MAX_EXPONENT;
	}

	private static long exponent(String text) {
		if (text.indexOf('e') < 0 && text.indexOf('E') < 0) {
			return 0;
		}
		Matcher number = SCIENTIFIC.matcher(text);
		return number.matches()
				? number.group(1)
					.chars()
					.reduce(0, (value, digit) -> Math.min(value * 10 + Character.digit(digit, 10), MAX_EXPONENT + 1))
				: 0;
	}

	static void check(String text) throws StreamConstraintsException {
		if (isExceededBy(text)) {
			throw new StreamConstraintsException(MESSAGE);
		}
	}

	/**
	 * Returns a mapper that is plain but for the limit.
	 */
	static ObjectMapper mapper(StreamReadConstraints limits) {
		return new ObjectMapper(new LimitedFactory(limits))
			.registerModule(new SimpleModule("number-limit").setDeserializerModifier(new QuotedNumbers()));
	}

	/** Returns what reads a map's keys once they have passed the limit. */
	static Object behindLimit(Object keys) {
		return (keys instanceof LimitedKeys limited) ? limited.keys : keys;
	}

	private static final class LimitedKeys extends KeyDeserializer {

		private final KeyDeserializer keys;

		LimitedKeys(KeyDeserializer keys) {
			this.keys = keys;
		}

		@Override
		public Object deserializeKey(String key, DeserializationContext context) throws IOException {
			StreamReadConstraints.defaults().validateFPLength(key.length());
			check(key);
			return this.keys.deserializeKey(key, context);
		}

	}

	/**
	 * Wraps each parser of a text, so that no deserializer gets round the limit.
	 */
	private static final class LimitedFactory extends JsonFactory {

		LimitedFactory(StreamReadConstraints limits) {
			super(new JsonFactoryBuilder().streamReadConstraints(limits));
		}

		@Override
		public JsonFactory copy() {
			return new LimitedFactory(streamReadConstraints());
		}

		@Override
		public String getFormatName() {
			return FORMAT_NAME_JSON;
		}

		@Override
		protected JsonParser _createParser(Reader reader, IOContext context) throws IOException {
			return new NumberParser(super._createParser(reader, context), false);
		}

		@Override
		protected JsonParser _createParser(char[] text, int offset, int length, IOContext context, boolean recyclable)
				throws IOException {
			return new NumberParser(super._createParser(text, offset, length, context, recyclable), false);
		}

	}

	/**
	 * Checks the big numbers that Jackson reads from a string or a key.
	 */
	private static final class QuotedNumbers extends BeanDeserializerModifier {

		@Override
		public JsonDeserializer<?> modifyDeserializer(DeserializationConfig config, BeanDescription bean,
				JsonDeserializer<?> deserializer) {
			if (deserializer.getClass() == NumberDeserializers.BigDecimalDeserializer.class) {
				return new LimitedDecimals();
			}
			return (deserializer.getClass() == NumberDeserializers.BigIntegerDeserializer.class) ? new LimitedIntegers()
					: deserializer;
		}

		@Override
		public KeyDeserializer modifyKeyDeserializer(DeserializationConfig config, JavaType type,
				KeyDeserializer deserializer) {
			return type.isTypeOrSubTypeOf(Number.class) ? new LimitedKeys(deserializer) : deserializer;
		}

	}

	private static final class LimitedDecimals extends NumberDeserializers.BigDecimalDeserializer {

		@Override
		public BigDecimal deserialize(JsonParser parser, DeserializationContext context) throws IOException {
			if (parser.hasToken(JsonToken.VALUE_STRING)) {
				check(parser.getText());
			}
			return super.deserialize(parser, context);
		}

	}

	private static final class LimitedIntegers extends NumberDeserializers.BigIntegerDeserializer {

		@Override
		public BigInteger deserialize(JsonParser parser, DeserializationContext context) throws IOException {
			if (parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
				long expansion = exponent(parser.getText())
						+ ((context.getAttribute(LimitedIntegers.class) instanceof Long earlier) ? earlier : 0);
				if (expansion > MAX_EXPANSION) {
					throw new StreamConstraintsException(MESSAGE);
				}
				context.setAttribute(LimitedIntegers.class, expansion);
			}
			return super.deserialize(parser, context);
		}

	}

}
