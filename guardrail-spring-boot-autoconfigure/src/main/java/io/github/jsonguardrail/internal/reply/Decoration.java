package io.github.jsonguardrail.internal.reply;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Punctuation;

/**
 * Takes off what a model puts around a value that it gives alone: a fence, quotes,
 * brackets, emphasis, LaTeX's text commands and one full stop.
 */
final class Decoration {

	/** A word after a fence names a language only where more follows on the next line. */
	private static final Pattern FENCE = Pattern.compile("(`{3,}+)(?:[a-zA-Z]\\w*+[ \\t]*+\\r?\\n(?!\\s*+```))?+");

	private static final Pattern LATEX_TEXT = Pattern.compile("\\\\(?:text(?:bf|tt|it)?|math(?:rm|bf)) ?(?=\\{)");

	private static final String OPENERS = "\"'`*_“‘«„「『[({<（［【〈《〔";

	private static final String CLOSERS = "\"'`*_”’»“」』])}>）］】〉》〕";

	/** Accountants write a negative amount as {@code (42)}, so those brackets stay on. */
	private static final Pattern NEGATIVE_AMOUNT = Pattern.compile("[(（][\\s\\d.,]++[)）]");

	private static final int MAX_LAYERS = 10;

	private Decoration() {
	}

	/**
	 * Returns a text, and then what is left of it as each layer comes off. Any of them
	 * may be the value, since a constant can itself end in a full stop.
	 */
	static List<String> peel(String text) {
		List<String> layers = new ArrayList<>();
		String rest = JsonText.withoutByteOrderMark(text).strip();
		boolean stopped = false;
		while (!rest.isEmpty() && layers.size() < MAX_LAYERS) {
			layers.add(rest);
			boolean stop = !stopped && Punctuation.isFullStop(rest.charAt(rest.length() - 1));
			stopped |= stop;
			rest = stop ? rest.substring(0, rest.length() - 1) : inside(rest).strip();
		}
		return layers;
	}

	private static String inside(String text) {
		int last = text.length() - 1;
		Matcher fence = FENCE.matcher(text);
		if (fence.lookingAt()) {
			int end = text.length() - fence.end(1);
			return (end >= fence.end() && text.endsWith(fence.group(1))) ? text.substring(fence.end(), end) : "";
		}
		Matcher command = LATEX_TEXT.matcher(text);
		if (command.lookingAt()) {
			return text.substring(command.end());
		}
		if (NEGATIVE_AMOUNT.matcher(text).matches()) {
			return "";
		}
		int pair = OPENERS.indexOf(text.charAt(0));
		return (last > 0 && pair >= 0 && text.charAt(last) == CLOSERS.charAt(pair)) ? text.substring(1, last) : "";
	}

}
