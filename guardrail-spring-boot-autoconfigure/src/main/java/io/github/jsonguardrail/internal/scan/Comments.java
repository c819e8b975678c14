package io.github.jsonguardrail.internal.scan;

import java.util.regex.Pattern;

/**
 * Judges what a comment inside a block says.
 */
final class Comments {

	private static final Pattern OMISSION = Pattern.compile("\\.\\.\\.|…|省略|更多|其他|其余|等等|\\b(?:"
			+ "more|etc|rest|remain\\w*+|others?|omit\\w*+|truncat\\w*+|elided|hidden|snip\\w*+|skip\\w*+|abbreviated|shortened"
			+ "|so (?:on|forth)|continu(?:es?|ed|ing)|similar(?:ly)?|likewise|ditto|additional|further|repeat\\w*+"
			+ "|same (?:as|for)|brevity|left out|not (?:shown|listed|included)|unchanged|as (?:above|before)"
			+ "|go(?:es)? here|add|insert|fill|todo|tbd|placeholder|weitere|usw|autres|otr[oa]s)\\b",
			Pattern.CASE_INSENSITIVE);

	private Comments() {
	}

	static boolean speaksOfOmission(String text, int from, int to) {
		return OMISSION.matcher(text).region(from, to).find();
	}

	static boolean hasDigit(String text, int from, int to) {
		return text.substring(from, to).chars().anyMatch(Character::isDigit);
	}

	/**
	 * Counts the quotes that could close a string with the given opener. An apostrophe
	 * inside a word is none.
	 */
	static int countClosers(String text, int from, int to, char opener) {
		int count = 0;
		for (int i = from; i < to; i++) {
			char c = text.charAt(i);
			boolean apostrophe = (c == '\'' || c == '’') && Character.isLetter(text.charAt(i - 1))
					&& Character.isLetter(Lexer.at(text, i + 1));
			count += (Quotes.closes(opener, c) && !apostrophe) ? 1 : 0;
		}
		return count;
	}

}
