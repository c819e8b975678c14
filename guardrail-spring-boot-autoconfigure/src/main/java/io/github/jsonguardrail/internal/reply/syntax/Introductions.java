package io.github.jsonguardrail.internal.reply.syntax;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.Punctuation;

/**
 * Recognizes the words with which a model introduces an answer as final or as a
 * correction. Each word from the start of that clause up to the answer must be known, so
 * "Not final:" and "The final format would be:" introduce nothing.
 * <p>
 * The text is first reduced to one symbol for each word or mark, and the patterns here
 * read those. "So, my final answer is:" becomes {@code f,fFfv:}. The letters are those of
 * {@link IntroductionWords}, with {@code u} for an unknown word and {@code n} for a line
 * break.
 */
final class Introductions {

	/** How many characters before an answer are read. */
	private static final int REACH = 400;

	private static final Pattern INTRODUCTION = Pattern.compile("(?<=^|[.,:n])(?:" + String.join("|",
			// "The final answer is {..}", or "Corrected: {..}"
			"[fvpw]*+F[Ffvpw,:n]*[:v]n*+",
			// "Final answer {..}"
			"f*+F[Ff]*+",
			// A heading. On the line of the answer before, it would describe that one.
			"(?<=[.n])[fvpw]*+F[Ffvpw]*+n++",
			// "Here is the corrected JSON. {..}", and not "That is correct. {..}"
			"(?=[Ffvw]*+p)[fvpw]*+F[Ffvpw]*+[.n]++",
			// "Wait, I made a mistake! Here is the JSON: {..}"
			"[fvpw]*+R[Rfvpw,:.n]*+") + ")$");

	/** A sentence ends at a full stop, or at a line's end that no colon comes before. */
	private static final Pattern EARLIER_SENTENCES = Pattern.compile(".*(?:\\.|[^:n]n)");

	private static final Pattern FENCE = Pattern.compile("```[\\w-]{0,20}+");

	private static final String DECORATION = "*_#`\"“”„«»()[]【】「」$>✅";

	private Introductions() {
	}

	/**
	 * Returns whether the text between two answers lets the second replace the first.
	 */
	static boolean announceReplacement(String between) {
		String symbols = (between.length() > REACH) ? "u" + symbolsOf(between.substring(between.length() - REACH))
				: symbolsOf(between);
		Matcher introduction = INTRODUCTION.matcher(symbols);
		if (!introduction.find()) {
			return false;
		}
		Matcher earlier = EARLIER_SENTENCES.matcher(symbols).region(0, introduction.start());
		String sentence = symbols.substring(earlier.lookingAt() ? earlier.end() : 0);
		return !sentence.contains("h") && !(sentence.contains("w") && sentence.contains("u"));
	}

	private static String symbolsOf(String prose) {
		String text = FENCE.matcher(prose)
			.replaceAll("")
			.replace('Ċ', '\n')
			.replace('Ġ', ' ')
			.replace('▁', ' ')
			.toLowerCase(Locale.ROOT)
			.replace('’', '\'');
		StringBuilder symbols = new StringBuilder();
		int i = 0;
		while (i < text.length()) {
			IntroductionWords.Match word = IntroductionWords.at(text, i);
			if (word != null) {
				symbols.append(word.symbol());
			}
			else if (!isDecoration(text.charAt(i))) {
				symbols.append(symbolOfCharacter(text, i));
			}
			i = (word != null) ? word.end() : i + 1;
		}
		return symbols.toString();
	}

	private static boolean isDecoration(char c) {
		return Character.isSpaceChar(c) || c == '\t' || c == '\r' || DECORATION.indexOf(c) >= 0;
	}

	private static char symbolOfCharacter(String text, int index) {
		char c = text.charAt(index);
		boolean dash = c == '-' && !Character.isLetterOrDigit(Chars.at(text, index - 1));
		if (dash || Punctuation.isColon(c) || "=→—–".indexOf(c) >= 0) {
			return ':';
		}
		if (Punctuation.isFullStop(c) || "!?…！？".indexOf(c) >= 0) {
			return '.';
		}
		if (",;，；、،".indexOf(c) >= 0) {
			return ',';
		}
		return (c == '\n') ? 'n' : 'u';
	}

}
