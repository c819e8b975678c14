package io.github.jsonguardrail.internal.guard.examples;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells whether an example is about the very text of a call, which must not be shown its
 * own answer.
 */
final class SameText {

	private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}\\uFEFF]+");

	/** Where an instruction ends, as in "Classify this: ...", or a line does. */
	private static final Pattern BREAK = Pattern.compile("\\R|:\\s|：");

	/**
	 * The call's texts, each with a line break at its ends and at each {@link #BREAK}.
	 */
	private final List<String> asked;

	SameText(List<String> asked) {
		this.asked = Stream.concat(asked.stream(), Stream.of(String.join(" ", asked)))
			.distinct()
			.map(SameText::inLines)
			.toList();
	}

	/** Returns a form in which texts that differ only in white space are equal. */
	static String key(String text) {
		return SPACE.matcher(Normalizer.normalize(text, Normalizer.Form.NFC)).replaceAll(" ").strip();
	}

	private static String inLines(String text) {
		StringBuilder lines = new StringBuilder("\n");
		BREAK.splitAsStream(text)
			.map(SameText::key)
			.filter((line) -> !line.isEmpty())
			.forEach((line) -> lines.append(line).append('\n'));
		return lines.toString();
	}

	/**
	 * Returns whether a text is one of the call's, or stands in one apart from an
	 * instruction. A short text such as "for two" is not the same as a sentence that has
	 * those words.
	 */
	boolean matches(String text) {
		String lines = inLines(text);
		String key = key(lines);
		return this.asked.stream()
			.anyMatch((own) -> own.contains(lines) || (own.length() == lines.length() && key(own).equals(key)));
	}

}
