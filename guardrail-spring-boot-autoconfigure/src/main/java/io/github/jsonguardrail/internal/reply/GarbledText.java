package io.github.jsonguardrail.internal.reply;

import java.nio.charset.StandardCharsets;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.HiddenBackslashes;
import io.github.jsonguardrail.internal.json.MangledAccents;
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
	 * Returns false where a glance at the JSON shows that none of its strings is garbled.
	 */
	static boolean mayOccurIn(String json) {
		for (int i = json.indexOf('\\'); i >= 0; i = json.indexOf('\\', i + 2)) {
			if (isSuspect(json, i)) {
				return true;
			}
		}
		return hasHalfAPair(json);
	}

	/**
	 * Returns whether an escape gives half of a surrogate pair, or a control character
	 * that the rest of a command or a file's name may follow.
	 */
	private static boolean isSuspect(String json, int backslash) {
		char next = Chars.at(json, backslash + 2);
		return switch (Chars.at(json, backslash + 1)) {
			case 'b', 'f', 'n', 'r', 't' -> (next >= 'a' && next <= 'z') || next == 'V';
			case 'u' -> next == 'd' || next == 'D' || json.startsWith("000", backslash + 2)
					|| json.startsWith("001", backslash + 2);
			default -> false;
		};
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
		// Most text is Latin-1, which the JDK can tell much faster than a loop can.
		if (text.equals(new String(text.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.ISO_8859_1))) {
			return false;
		}
		for (int i = 0; i < text.length(); i++) {
			if (Character.isSurrogate(text.charAt(i))) {
				if (Character.isBmpCodePoint(text.codePointAt(i))) {
					return true;
				}
				i++;
			}
		}
		return false;
	}

	private interface Detector {

		boolean detects(String text, String json, int quote);

	}

}
