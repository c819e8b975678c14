package io.github.jsonguardrail.internal.reply;

import java.nio.charset.StandardCharsets;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.HiddenBackslashes;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which a valid JSON string can hold other text than the model meant.
 */
enum GarbledText {

	HIDDEN_BACKSLASH((text, json, quote) -> HiddenBackslashes.occurIn(text),
			"a backslash of a LaTeX command or a path is read as a control character; double it"),

	MANGLED_ACCENT((text, json, quote) -> MangledAccents.occurIn(json, quote),
			"an escape gives a control character where a letter belongs; write the letter itself"),

	RUN_OF_NULS((text, json, quote) -> text.contains("\0\0"),
			"there is a run of NUL characters; write the text itself"),

	HALF_A_SURROGATE_PAIR((text, json, quote) -> hasHalfAPair(text),
			"half of a surrogate pair is missing; write the character itself");

	@SuppressWarnings("ImmutableEnumChecker") // Each detector is a lambda without state.
	private final Detector detector;

	private final String advice;

	GarbledText(Detector detector, String advice) {
		this.detector = detector;
		this.advice = advice;
	}

	/**
	 * Returns whether a JSON text needs a look at each of its strings. A control
	 * character can only be written as an escape.
	 */
	static boolean mayOccurIn(String json) {
		return json.indexOf('\\') >= 0 || hasHalfAPair(json);
	}

	/**
	 * Returns the first way in which a string is garbled, or null.
	 * @param text the decoded string
	 * @param quote the index of its opening quote in the JSON
	 */
	static @Nullable GarbledText in(String text, String json, int quote) {
		for (GarbledText kind : values()) {
			if (kind.detector.detects(text, json, quote)) {
				return kind;
			}
		}
		return null;
	}

	String advice() {
		return this.advice;
	}

	private static boolean hasHalfAPair(String text) {
		// Most text is Latin-1, which the JDK can tell ten times as fast as a loop can.
		if (text.equals(new String(text.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.ISO_8859_1))) {
			return false;
		}
		for (int i = 0; i < text.length(); i++) {
			char c = text.charAt(i);
			if (Character.isSurrogate(c) && !Character.isSurrogatePair(c, Chars.at(text, i + 1))
					&& !Character.isSurrogatePair(Chars.at(text, i - 1), c)) {
				return true;
			}
		}
		return false;
	}

	private interface Detector {

		boolean detects(String text, String json, int quote);

	}

}
