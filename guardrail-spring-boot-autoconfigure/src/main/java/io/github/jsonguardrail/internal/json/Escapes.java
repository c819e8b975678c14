package io.github.jsonguardrail.internal.json;

import java.util.HexFormat;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;

/**
 * Tells JSON's escapes from stray backslashes, and decides whether a string that needs
 * repair still has one reading.
 */
final class Escapes {

	/**
	 * Matches what follows the backslash in an escape of Markdown, Python, C or a shell.
	 */
	private static final Pattern FOREIGN = Pattern
		.compile("x(?:\\p{XDigit}{2}|\\{)|u[\\d{]|U\\p{XDigit}{8}|N\\{|[aev](?!\\p{L})"
				+ "|[0-7]{1,3}+(?!\\d)|[^\\p{L}\\d()]");

	/**
	 * LaTeX escapes these characters too, and there the backslash is part of the text.
	 */
	private static final String ALSO_LATEX = "[]{}$%&,;! |";

	/** Matches what follows a backslash that shows a string to be LaTeX. */
	private static final Pattern LATEX = Pattern.compile("\\(|\\[\\s|\\p{L}{2}");

	private Escapes() {
	}

	/**
	 * Returns whether the backslash at an index starts one of JSON's escapes.
	 */
	static boolean isValid(String text, int backslash) {
		char c = Chars.at(text, backslash + 1);
		if (c != 'u') {
			return "\"\\/bfnrt".indexOf(c) >= 0;
		}
		for (int i = backslash + 2; i < backslash + 6; i++) {
			if (!HexFormat.isHexDigit(Chars.at(text, i))) {
				return false;
			}
		}
		return true;
	}

	/**
	 * Returns why the content of a string that is not valid JSON has several readings, if
	 * it has.
	 * @param rawQuotes whether it has unescaped quotes, so that its backslashes may be
	 * unescaped too
	 */
	static @Nullable SyntaxDeviation ambiguity(String text, int from, int to, boolean rawQuotes) {
		boolean control = false;
		boolean escape = false;
		boolean command = false;
		boolean stray = false;
		boolean latex = false;
		boolean needsLatex = false;
		for (int i = from; i < to; i++) {
			char c = text.charAt(i);
			control |= c < ' ';
			if (c == '\\' && (text.charAt(i + 1) == '\'' || isValid(text, i))) {
				char letter = text.charAt(i + 1);
				if (HiddenBackslashes.spellsCommand(text, i, letter, i + 2)
						|| (rawQuotes && "nu'".indexOf(letter) < 0)) {
					return SyntaxDeviation.AMBIGUOUS_BACKSLASH;
				}
				escape = true;
				// A line break often comes right before a word, but a tab or a form feed
				// seldom does.
				command |= "bfrt".indexOf(letter) >= 0 && Character.isLetter(text.charAt(i + 2));
				i++;
			}
			else if (c == '\\') {
				boolean shared = ALSO_LATEX.indexOf(text.charAt(i + 1)) >= 0;
				if (!shared && Chars.matchesAt(FOREIGN, text, i + 1)) {
					return SyntaxDeviation.FOREIGN_ESCAPE;
				}
				stray = true;
				needsLatex |= shared;
				latex = latex || text.charAt(i - 1) == '$' || Chars.matchesAt(LATEX, text, i + 1);
			}
		}
		if ((stray && escape) || (control && command)) {
			return SyntaxDeviation.AMBIGUOUS_BACKSLASH;
		}
		return (needsLatex && !latex) ? SyntaxDeviation.FOREIGN_ESCAPE : null;
	}

}
