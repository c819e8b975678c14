package io.github.jsonguardrail.internal.reply.syntax;

import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.Quotes;

/**
 * Judges what a comment inside JSON says. Repair drops comments, which is only safe where
 * they say nothing about the data.
 */
final class Comments {

	private static final Pattern OMISSION = Pattern.compile("\\.\\.\\.|…|省略|更多|其他|其余|等等|\\b(?:"
			+ "more|etc|rest|remain\\w*+|others?|omit\\w*+|truncat\\w*+|elided|hidden|snip\\w*+|skip\\w*+|abbreviated|shortened"
			+ "|so (?:on|forth)|continu(?:es?|ed|ing)|similar(?:ly)?|likewise|ditto|additional|further|repeat\\w*+"
			+ "|same (?:as|for)|brevity|left out|not (?:shown|listed|included)|unchanged|as (?:above|before)"
			+ "|go(?:es)? here|add|insert|fill|todo|tbd|placeholder|weitere|usw|autres|otr[oa]s)\\b",
			Pattern.CASE_INSENSITIVE);

	/** The words that take a value back, whatever follows them. */
	private static final String RETRACTION = "\\b(?:correction|wrong|incorrect|mistake|typo|oops|sorry|wait[,.!])(?!\\w)|更正|訂正|订正|应该是|应为";

	/** The words that offer a value, where one follows them. */
	private static final String OFFER = "(?:^\\W{1,8}?or|\\b(?:(?:should|must|could|might|may|would|ought to|needs to|has to)(?: \\w{1,12}+)?? "
			+ "(?:be|read|say|have been)|actually|really|in fact|rather|instead|alternatively|maybe|perhaps|possibly|probably|better"
			+ "|I meant?|make (?:it|that)|(?:change|changed|corrected|update|fix)(?: it| this)? to|replace(?: it| this)? (?:with|by)"
			+ "|(?:correct|right|real|true|actual|final)(?: \\w{1,20}+)??(?: is|:)|answer is|but|fix:))";

	/** A quotation, a number, a literal, a name with a capital, or one last word. */
	private static final String VALUE = "[\\s,:：=]{1,8}+(?:(?:it is|it's|is) )?"
			+ "(?:[\"'“‘`\\[{]|[-+$€£]?\\d|(?:true|false|null)\\b|(?-i:\\p{Lu})|\\p{L}{1,40}+[\\s.?!*/]{0,8}+$)";

	private static final String QUOTATION_ALONE = "^[/*#\\s=>→-]{1,12}+[\"'“][^\"'”]{1,200}+[\"'”][\\s.?*/]{0,8}+$";

	private static final Pattern ANOTHER_VALUE = Pattern.compile(
			String.join("|", RETRACTION, OFFER + VALUE, QUOTATION_ALONE, "[\"'”\\d] instead\\b"),
			Pattern.CASE_INSENSITIVE);

	private Comments() {
	}

	static boolean offersAnotherValue(String text, int from, int to) {
		return ANOTHER_VALUE.matcher(text).region(from, to).find();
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
					&& Character.isLetter(Chars.at(text, i + 1));
			count += (Quotes.closes(opener, c) && !apostrophe) ? 1 : 0;
		}
		return count;
	}

}
