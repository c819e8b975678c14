package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;

/**
 * A JSON value with a fingerprint that ignores its spelling. An answer can have millions
 * of values, so none keeps its text.
 *
 * @param fingerprint the same for equal values
 * @param token its first token
 * @param key its name within an object, or else empty
 * @param start the index in the JSON at which it begins
 * @param end the index after it
 * @param children a list's elements, or an object's properties that are not null
 */
record ComparedValue(long fingerprint, JsonToken token, String key, int start, int end, List<ComparedValue> children) {

	static final ComparedValue NULL = new ComparedValue(0, JsonToken.VALUE_NULL, "", 0, 0, List.of());

	/** A longer number is compared as it is written. */
	private static final int MAX_DIGITS = 1000;

	/** Normalising sorts a run of combining marks in quadratic time, so runs are cut. */
	private static final int MAX_MARKS = 30;

	static ComparedValue parse(String json, IgnoredPaths ignored) {
		try (JsonParser parser = JsonSlice.parserOf(json)) {
			parser.nextToken();
			return read(parser, "", ignored);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private static ComparedValue read(JsonParser parser, String key, IgnoredPaths ignored) throws IOException {
		JsonToken token = parser.currentToken();
		if (token == JsonToken.VALUE_NULL || isIgnored(parser, ignored)) {
			parser.skipChildren();
			return NULL;
		}
		int start = (int) parser.currentTokenLocation().getCharOffset();
		if (!token.isStructStart()) {
			// A quoted number or boolean binds as the bare one does, so they are alike.
			long fingerprint = fingerprintOf(fold(token.isNumeric() ? shortest(parser.getText()) : parser.getText()));
			int end = (token == JsonToken.VALUE_STRING) ? (int) parser.currentLocation().getCharOffset()
					: start + parser.getTextLength();
			return new ComparedValue(fingerprint, token, key, start, end, List.of());
		}
		boolean isObject = token == JsonToken.START_OBJECT;
		List<ComparedValue> children = new ArrayList<>();
		// A sum is the same in any order.
		long sum = token.id();
		while (!parser.nextValue().isStructEnd()) {
			ComparedValue child = read(parser, isObject ? parser.currentName() : "", ignored);
			if (!isObject || child.token != JsonToken.VALUE_NULL) {
				children.add(child);
				sum += child.fingerprintWithKey();
			}
		}
		return new ComparedValue(scramble(sum), token, key, start, start, List.copyOf(children));
	}

	private static boolean isIgnored(JsonParser parser, IgnoredPaths ignored) {
		JsonStreamContext context = parser.getParsingContext();
		return !ignored.isEmpty()
				&& ignored.covers(JsonPath.of(parser.currentToken().isStructStart() ? context.getParent() : context));
	}

	long fingerprintWithKey() {
		return scramble(fingerprintOf(this.key) * 31 + this.fingerprint);
	}

	/** Returns a few words for this value of a JSON text. */
	String describe(String json) {
		return switch (this.token) {
			case START_OBJECT -> "an object";
			case START_ARRAY -> "a list";
			case VALUE_NULL -> "no value";
			case VALUE_STRING -> Excerpts.quote(textOf(json.substring(this.start, this.end)));
			default -> Excerpts.shorten(json.substring(this.start, this.end), 40);
		};
	}

	private static String textOf(String literal) {
		try (JsonParser parser = JsonSlice.parserOf(literal)) {
			return parser.nextTextValue();
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private static long fingerprintOf(CharSequence text) {
		long fingerprint = scramble(text.length() - 1L);
		for (int i = 0; i < text.length(); i++) {
			fingerprint = scramble(fingerprint + text.charAt(i));
		}
		return fingerprint;
	}

	/** One step of SplitMix64, after which each bit depends on all the others. */
	private static long scramble(long value) {
		long bits = value + 0x9e3779b97f4a7c15L;
		bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
		bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
		return bits ^ (bits >>> 31);
	}

	/**
	 * Drops white space and letter case. Upper case makes {@code ß} and {@code SS} the
	 * same. It is taken letter by letter, since for a whole text the JDK takes quadratic
	 * time over such letters.
	 */
	private static CharSequence fold(String text) {
		StringBuilder folded = new StringBuilder(text.length());
		decompose(text).codePoints()
			.filter((letter) -> !Character.isWhitespace(letter) && !Character.isSpaceChar(letter))
			.forEach((letter) -> folded
				.append(Character.toString(Character.toLowerCase(letter)).toUpperCase(Locale.ROOT)));
		return folded;
	}

	private static CharSequence decompose(String text) {
		StringBuilder decomposed = new StringBuilder(text.length());
		int from = 0;
		int marks = 0;
		for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
			int type = Character.getType(text.codePointAt(i));
			marks = (type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK) ? marks + 1 : 0;
			if (marks > MAX_MARKS) {
				decomposed.append(Normalizer.normalize(text.substring(from, i), Normalizer.Form.NFD));
				from = i;
				marks = 1;
			}
		}
		return decomposed.append(Normalizer.normalize(text.substring(from), Normalizer.Form.NFD));
	}

	/** Writes {@code 2.50} and {@code 25e-1} as {@code 2.5}. */
	private static String shortest(String number) {
		if (number.length() > MAX_DIGITS) {
			return number;
		}
		try {
			BigDecimal value = new BigDecimal(number).stripTrailingZeros();
			return (Math.abs((long) value.scale()) <= MAX_DIGITS) ? value.toPlainString() : value.toString();
		}
		catch (NumberFormatException | ArithmeticException ex) {
			// The exponent is beyond an int.
			return number;
		}
	}

}
