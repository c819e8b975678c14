package io.github.jsonguardrail.internal.json;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * Recognizes a backslash of LaTeX or of a Windows path that happens to start one of
 * JSON's escapes. In {@code "\frac"} and {@code "C:\temp"}, Jackson reads a form feed and
 * a tab.
 */
public final class HiddenBackslashes {

	private static final String CONTROLS = "\b\f\n\r\t";

	private static final String CONTROL_LETTERS = "bfnrt";

	/** The LaTeX commands that start with one of JSON's control escapes. */
	private static final Set<String> COMMANDS = Set.of(("backslash bar barwedge because begin beta beth bf bfseries "
			+ "bibitem bibliography big bigcap bigcup bigg biggl biggr bigl bigodot bigoplus bigotimes bigr bigskip "
			+ "bigstar bigvee bigwedge binom blacksquare bm bmod boldsymbol bot bottomrule bowtie boxed bra braket "
			+ "breve bullet fbox flat footnote footnotesize forall frac frak framebox frown nabla natural ncong "
			+ "nearrow neg neq newcommand newline newpage ngeq ngtr nleq noindent nolimits "
			+ "nonumber norm normalsize not notag notin nrightarrow nsubseteq nwarrow rangle rbrace "
			+ "rbrack rceil ref renewcommand rfloor rho right rightarrow rightharpoonup rightleftharpoons rm rtimes "
			+ "rule rvert rVert tableofcontents tanh tau tbinom textbf textcolor textdegree textit textnormal textrm "
			+ "textsc textsf textstyle textsubscript textsuperscript texttt tfrac therefore theta tilde times tiny "
			+ "title toprule triangle triangleleft triangleq triangleright tt")
		.split(" "));

	/** These commands are so short that they count only inside a formula. */
	private static final Set<String> WORDLIKE_COMMANDS = Set.of("ne", "ni", "nu", "tag", "tan", "text", "to", "top");

	/**
	 * These commands are also a line break and an English word, so they do not count
	 * after prose.
	 */
	private static final Set<String> ENGLISH_COMMANDS = Set.of("nexists", "nless", "nmid", "nparallel", "nsim");

	private static final int MAX_COMMAND_LENGTH = 20;

	/** A number that is no part of a word, as the 2 of "e2e" is. */
	private static final Pattern RIGHT_OPERAND = Pattern.compile("\\d++(?!\\p{L})");

	/** The text up to the dollar or the bracket that closes a formula. */
	private static final Pattern REST_OF_FORMULA = Pattern
		.compile("[^$\\n]{1,40}+(?<!\\s)\\$(?!\\d)|[^\\\\\\n]{1,40}+\\\\{1,2}[)\\]]");

	/**
	 * Matches a path's root and folders, and then a control character where a backslash
	 * and a letter belong. {@code A:}, {@code B:} and {@code Q:} are labels more often
	 * than drives, and a line break counts only before the rest of a path.
	 */
	private static final Pattern BROKEN_PATH = Pattern
		.compile("(?:(?<![\\p{L}\\p{N}])[C-PR-Zc-e]:|%\\w{1,30}+%|(?<!\\S)\\.\\.?)"
				+ "(?:\\\\[\\w.$-]{1,60}+(?: [A-Z(][\\w()]{1,20}+){0,2}+){0,20}+"
				+ "(?:[\\x08\\f\\r\\t][a-z]|\\n[a-z][\\w-]{0,60}+(?:[\\\\\\x08\\f\\r\\t.]\\w|\\n[a-z]|\\z))");

	private HiddenBackslashes() {
	}

	/**
	 * Returns whether a decoded string has a control character where a LaTeX command or a
	 * Windows path had a backslash.
	 */
	public static boolean occurIn(String value) {
		boolean hasControl = false;
		for (int i = 0; i < value.length(); i++) {
			int control = (value.charAt(i) < ' ') ? CONTROLS.indexOf(value.charAt(i)) : -1;
			if (control >= 0 && spellsCommand(value, i, CONTROL_LETTERS.charAt(control), i + 1)) {
				return true;
			}
			hasControl |= control >= 0;
		}
		return hasControl && BROKEN_PATH.matcher(value).find();
	}

	/**
	 * Returns whether an escape and the letters after it spell a LaTeX command.
	 * @param escape the index of the escape, or of the control character that it became
	 * @param letter the escape's letter
	 * @param rest the index after the escape
	 */
	static boolean spellsCommand(String text, int escape, char letter, int rest) {
		int end = rest;
		while (end < rest + MAX_COMMAND_LENGTH && Character.isLetter(Chars.at(text, end))) {
			end++;
		}
		String word = letter + text.substring(rest, end);
		char before = Chars.at(text, escape - 1);
		char after = Chars.at(text, end);
		boolean inFormula = "{(^_\\$".indexOf(after) >= 0 || "$({=^_".indexOf(before) >= 0
				|| (before == ' ' && after == ' ');
		boolean afterProse = ".:!?\n".indexOf(before) >= 0
				|| (Character.isLetter(before) && Character.isLetter(Chars.at(text, escape - 2)));
		if (WORDLIKE_COMMANDS.contains(word)) {
			return inFormula || (Character.isDigit(after) && (Chars.matchesAt(REST_OF_FORMULA, text, end)
					|| (!afterProse && Chars.matchesAt(RIGHT_OPERAND, text, end))));
		}
		return COMMANDS.contains(word) || (ENGLISH_COMMANDS.contains(word) && (inFormula || !afterProse));
	}

}
