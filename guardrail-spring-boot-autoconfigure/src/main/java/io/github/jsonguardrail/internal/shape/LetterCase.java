package io.github.jsonguardrail.internal.shape;

import java.util.List;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.json.JsonText;

/**
 * Words the advice for a constant in the wrong letter case. Shown only the list of
 * constants, a small model mostly writes the same text again.
 */
public final class LetterCase {

	private LetterCase() {
	}

	/**
	 * Returns the end of a problem's sentence, which is empty unless exactly one constant
	 * differs from a text in its letter case alone.
	 */
	public static String advice(String written, Stream<String> constants) {
		List<String> meant = constants.filter(written::equalsIgnoreCase).distinct().toList();
		return (meant.size() == 1 && !meant.contains(written)) ? "; write it as " + JsonText.quote(meant.get(0)) : "";
	}

}
