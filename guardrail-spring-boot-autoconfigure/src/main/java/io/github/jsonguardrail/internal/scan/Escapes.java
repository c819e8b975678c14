package io.github.jsonguardrail.internal.scan;

import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;

/**
 * Judges what the backslashes of a string were meant to be.
 */
public final class Escapes {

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

	/** Commands that are also a line break or tab before a likely word. */
	private static final Set<String> WORDLIKE_COMMANDS = Set.of("ne", "ni", "nu", "tag", "tan", "text", "to", "top");

	/** Commands that are also a line break before an English word, such as "less". */
	private static final Set<String> ENGLISH_COMMANDS = Set.of("nexists", "nless", "nmid", "nparallel", "nsim");

	private static final int MAX_COMMAND_LENGTH = 20;

	/** A number that is no part of a word, as the 2 of "e2e" is. */
	private static final Pattern RIGHT_OPERAND = Pattern.compile("\\d++(?!\\p{L})");

	private static final Pattern REST_OF_FORMULA = Pattern
		.compile("[^$\\n]{1,40}+(?<!\\s)\\$(?!\\d)|[^\\\\\\n]{1,40}+\\\\{1,2}[)\\]]");

	/**
	 * The ways in which models garble a Unicode escape. Most have zeros too many, which
	 * leaves a control character and the last hex digits of the letter. Others lose their
	 * first digits, which leaves a control character in the middle of a word. Tabs, line
	 * breaks, a terminal's colours and the usual separators are none of these.
	 */
	private static final Pattern MANGLED_ACCENT = Pattern
		.compile("(?i)\\\\u00(?:0[0-5]\\p{XDigit}{2}|(?:0[b-f]|1[0-7])\\p{XDigit}"
				+ "|(?<=\\p{L}\\\\u00)(?:0[2-6ef]|1[0-9a])\\p{L})");

	/**
	 * A path's root and folders, then a control character where a backslash and a letter
	 * belong. {@code A:}, {@code B:} and {@code Q:} are labels more often than drives,
	 * and a line break counts only before the rest of a path.
	 */
	private static final Pattern BROKEN_PATH = Pattern
		.compile("(?:(?<![\\p{L}\\p{N}])[C-PR-Zc-e]:|%\\w{1,30}+%|(?<!\\S)\\.\\.?)"
				+ "(?:\\\\[\\w.$-]{1,60}+(?: [A-Z(][\\w()]{1,20}+){0,2}+){0,20}+"
				+ "(?:[\\x08\\f\\r\\t][a-z]|\\n[a-z][\\w-]{0,60}+(?:[\\\\\\x08\\f\\r\\t.]\\w|\\n[a-z]|\\z))");

	/** After a backslash, what Markdown, Python, C or a shell would decode. */
	private static final Pattern FOREIGN = Pattern
		.compile("x(?:\\p{XDigit}{2}|\\{)|u[\\d{]|U\\p{XDigit}{8}|N\\{|[aev](?!\\p{L})"
				+ "|[0-7]{1,3}+(?!\\d)|[^\\p{L}\\d()]");

	/** Of those, the ones that LaTeX has too. */
	private static final String ALSO_LATEX = "[]{}$%&,;! |";

	/** After a backslash, what shows a string to be LaTeX. */
	private static final Pattern LATEX = Pattern.compile("\\(|\\[\\s|\\p{L}{2}");

	private Escapes() {
	}

	/**
	 * Returns whether a decoded string has a control character where a LaTeX command or a
	 * Windows path had a backslash.
	 */
	public static boolean hidesBackslash(String value) {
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

	private static boolean spellsCommand(String text, int escape, char letter, int rest) {
		int end = rest;
		while (end < rest + MAX_COMMAND_LENGTH && Character.isLetter(Lexer.at(text, end))) {
			end++;
		}
		String word = letter + text.substring(rest, end);
		char before = Lexer.at(text, escape - 1);
		char after = Lexer.at(text, end);
		boolean inFormula = "{(^_\\$".indexOf(after) >= 0 || "$({=^_".indexOf(before) >= 0
				|| (before == ' ' && after == ' ');
		boolean afterProse = ".:!?\n".indexOf(before) >= 0
				|| (Character.isLetter(before) && Character.isLetter(Lexer.at(text, escape - 2)));
		if (WORDLIKE_COMMANDS.contains(word)) {
			return inFormula || (Character.isDigit(after) && (Lexer.matchesAt(REST_OF_FORMULA, text, end)
					|| (!afterProse && Lexer.matchesAt(RIGHT_OPERAND, text, end))));
		}
		return COMMANDS.contains(word) || (ENGLISH_COMMANDS.contains(word) && (inFormula || !afterProse));
	}

	/**
	 * Returns whether the JSON string that starts at an index has a control escape where
	 * a letter with an accent belongs.
	 */
	public static boolean hasMangledAccent(String json, int quote) {
		for (int i = quote + 1; json.charAt(i) != '"'; i++) {
			if (json.charAt(i) == '\\') {
				if (json.startsWith("u00", i + 1) && MANGLED_ACCENT.matcher(json)
					.region(i, json.length())
					.useTransparentBounds(true)
					.lookingAt()) {
					return true;
				}
				i++;
			}
		}
		return false;
	}

	/**
	 * Returns whether the backslash at an index starts one of JSON's escapes.
	 */
	static boolean isValid(String text, int backslash) {
		char c = Lexer.at(text, backslash + 1);
		if (c != 'u') {
			return "\"\\/bfnrt".indexOf(c) >= 0;
		}
		for (int i = backslash + 2; i < backslash + 6; i++) {
			if (!HexFormat.isHexDigit(Lexer.at(text, i))) {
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
				if (spellsCommand(text, i, letter, i + 2) || (rawQuotes && "nu'".indexOf(letter) < 0)) {
					return SyntaxDeviation.AMBIGUOUS_BACKSLASH;
				}
				escape = true;
				// Of the real controls, only a line break often precedes a word.
				command |= "bfrt".indexOf(letter) >= 0 && Character.isLetter(text.charAt(i + 2));
				i++;
			}
			else if (c == '\\') {
				boolean shared = ALSO_LATEX.indexOf(text.charAt(i + 1)) >= 0;
				if (!shared && Lexer.matchesAt(FOREIGN, text, i + 1)) {
					return SyntaxDeviation.FOREIGN_ESCAPE;
				}
				stray = true;
				needsLatex |= shared;
				latex = latex || text.charAt(i - 1) == '$' || Lexer.matchesAt(LATEX, text, i + 1);
			}
		}
		if ((stray && escape) || (control && command)) {
			return SyntaxDeviation.AMBIGUOUS_BACKSLASH;
		}
		return (needsLatex && !latex) ? SyntaxDeviation.FOREIGN_ESCAPE : null;
	}

}
