package io.github.jsonguardrail.internal.scan;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Punctuation;
import io.github.jsonguardrail.internal.scan.Block.Flaw;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Watches the prose after a candidate for a sign that it is not the answer: the rest of
 * it, or a correction that is no JSON.
 */
final class TrailingTextCheck {

	private static final Pattern ENDS_WITH_VALUE = Pattern
		.compile("(?:[\\d}\\]\"'”’]|\\b(?i:true|false|null|none))\\z");

	private static final Pattern STARTS_INTERVAL = Pattern.compile("\\([^(),]{1,20},[^(),]{1,20}\\z");

	private static final Pattern BARE_WORDS = Pattern
		.compile("\\[[\\p{L}\\d _-]{1,40}+(?:,[\\p{L}\\d _-]{1,40}+){1,50}+](?!\\()");

	private static final int LOOK_BACK = 48;

	private final String text;

	private final Lexer lexer;

	private final Target target;

	private final Block candidate;

	/** The candidate's keys, each with its scalar value, once they are needed. */
	private @Nullable Set<String> stated;

	/** The end of the candidate, or of the last closer that had no opener. */
	private int gapStart;

	private int openBraces;

	private int openBrackets;

	/** Whether the innermost open brace may be an object's, and is no code. */
	private boolean inObject;

	private boolean inCode;

	private int fenceContent = -1;

	private @Nullable Flaw flaw;

	TrailingTextCheck(String text, Lexer lexer, Target target, Block candidate) {
		this.text = text;
		this.lexer = lexer;
		this.target = target;
		this.candidate = candidate;
		this.gapStart = candidate.end();
	}

	@Nullable Flaw flaw() {
		return (this.flaw == null && StringTails.follow(this.text, this.candidate))
				? Flaw.syntax(this.candidate.end() - 1,
						"this bracket closes the JSON too early; " + SyntaxDeviation.INNER_QUOTES.advice())
				: this.flaw;
	}

	/**
	 * Takes a stretch of text that is neither a block nor reasoning.
	 */
	void prose(int from, int to) {
		for (int i = from; i < to && this.flaw == null && !this.inCode; i++) {
			char c = Lexer.plain(this.text.charAt(i));
			if (StrayKey.isSeparator(c)) {
				separator(i);
			}
			else if ((c == '{' || c == '}' || c == '[' || c == ']') && !isMentioned(i)) {
				bracket(c, i);
			}
		}
	}

	/**
	 * Takes a fence that opens a code block.
	 * @param mayClose whether it could as well close one, with a word right after it
	 * @param holdsBlock whether its content starts with a block
	 */
	void openFence(Fence fence, boolean mayClose, boolean holdsBlock) {
		boolean json = fence.namesJson(this.text);
		boolean atEnd = fence.content() == this.text.length();
		this.inCode = !mayClose && fence.namesProgrammingLanguage(this.text);
		this.fenceContent = fence.content();
		if ((atEnd || this.text.startsWith(Fence.TICKS, fence.content()))
				&& (json || (fence.namesLanguage() && !mayClose))) {
			this.flaw = new Flaw(fence.content(), atEnd ? Problem.Kind.TRUNCATED : Problem.Kind.NO_JSON,
					atEnd ? "the reply is cut off at the start of a code block" : "the last code block is empty");
		}
		else if (json && !holdsBlock && !Quotes.opensString(this.text.charAt(fence.content()))) {
			this.flaw = Flaw.syntax(fence.content(), "this code block holds no JSON in the requested format");
		}
	}

	void closeFence() {
		this.inCode = false;
	}

	/**
	 * Returns whether a bracket stands alone between quotes, or is a smiley's mouth.
	 */
	private boolean isMentioned(int bracket) {
		char before = Lexer.at(this.text, bracket - 1);
		return (Quotes.isQuoteLike(before) && Lexer.at(this.text, bracket + 1) == before
				&& !Character.isLetterOrDigit(Lexer.at(this.text, bracket - 2)))
				|| (before == '-' && Lexer.at(this.text, bracket - 2) == ':');
	}

	private void bracket(char c, int index) {
		if (c == '{') {
			this.openBraces++;
			this.inObject = ")$".indexOf(charBefore(index)) < 0;
		}
		else if (c == '[') {
			this.openBrackets++;
			if (isListOfBareWords(index)) {
				this.flaw = Flaw.syntax(index + 1, "a string must be in double quotes");
			}
		}
		else if (c == '}' && this.openBraces > 0) {
			this.openBraces--;
			this.inObject &= this.openBraces > 0;
		}
		else if (c == ']' && this.openBrackets > 0) {
			this.openBrackets--;
		}
		else {
			strayCloser(c, index);
		}
	}

	private boolean isListOfBareWords(int bracket) {
		return this.target.isCollection()
				&& (Punctuation.isColon(charBefore(bracket)) || Lexer.reachesLineEnd(this.text, bracket - 1, -1))
				&& Lexer.matchesAt(BARE_WORDS, this.text, bracket);
	}

	private void strayCloser(char c, int index) {
		int end = JsonText.skipSpaceBack(this.text, index);
		end = (Lexer.at(this.text, end - 1) == ',') ? JsonText.skipSpaceBack(this.text, end - 1) : end;
		if (end > this.gapStart) {
			String last = this.text.substring(Math.max(this.gapStart, end - LOOK_BACK), end);
			boolean afterValue = ENDS_WITH_VALUE.matcher(last).find();
			if ((c == '}') ? afterValue || StrayKey.occurs(this.text, this.gapStart, end, this.target)
					: afterValue && !STARTS_INTERVAL.matcher(last).find()) {
				this.flaw = Flaw.syntax(index, "nothing opens this bracket: the JSON is closed too early, "
						+ "perhaps after an unescaped quote, or its opening bracket is missing");
			}
		}
		this.gapStart = index + 1;
	}

	private void separator(int index) {
		StrayKey key = StrayKey.before(this.text, this.candidate.end(), index, this.target);
		if (key == null) {
			return;
		}
		char before = charBefore(key.start());
		boolean inBraces = this.inObject
				&& (before == '{' || (!this.target.acceptsAnyKey() && (before == ',' || key.quoted())));
		if (inBraces || ((key.quoted() || !this.target.acceptsAnyKey()) && restatesDifferently(key, index))) {
			this.flaw = Flaw.syntax(key.start(),
					"this is not in a JSON object; give the whole answer as one JSON value");
		}
	}

	/**
	 * Returns whether a key is given a value as data and not in a sentence, and one that
	 * the candidate does not give it.
	 */
	private boolean restatesDifferently(StrayKey key, int separator) {
		boolean printed = isInPrintedObject(key);
		char first = Lexer.at(this.text, JsonText.skipSpace(this.text, separator + 1));
		boolean startsLine = key.start() == JsonText.skipSpace(this.text, this.candidate.end())
				|| Lexer.reachesLineEnd(this.text, key.start() - 1, -1);
		if (this.text.charAt(separator) == '=' && !printed) {
			return false;
		}
		if (!Quotes.opensString(first) && !Lexer.isWordPart(first)) {
			return key.quoted() && startsLine && (first == '{' || first == '[' || first == '\0');
		}
		Token value = this.lexer.next(separator + 1);
		boolean isData = printed || key.start() == this.fenceContent || (value == Token.UNCLOSED_STRING && key.quoted())
				|| (value.isScalar() && (key.quoted() || startsLine) && endsMember(this.lexer.end()));
		return isData && !stated().contains(key.name() + ':' + this.lexer.content());
	}

	/**
	 * Returns whether a key is the first in an object as Java or Python prints it, such
	 * as {@code City[name=Oslo]}.
	 */
	private boolean isInPrintedObject(StrayKey key) {
		int end = key.start() - 1;
		if ("([".indexOf(Lexer.at(this.text, end)) < 0) {
			return false;
		}
		int start = end;
		while (Character.isLetterOrDigit(Lexer.at(this.text, start - 1))) {
			start--;
		}
		return this.target.isTypeName(this.text.substring(start, end));
	}

	private boolean endsMember(int index) {
		boolean comma = Lexer.at(this.text, index) == ',';
		return Lexer.at(this.text, index) == ')' || Lexer.reachesLineEnd(this.text, comma ? index + 1 : index, 1)
				|| (comma && Lexer.at(this.text, JsonText.skipSpace(this.text, index + 1)) == '"');
	}

	private Set<String> stated() {
		if (this.stated == null) {
			this.stated = new HashSet<>();
			Lexer tokens = new Lexer(this.candidate.json(this.text));
			String key = "";
			for (Token token = tokens.next(0); token != Token.END; token = tokens.next()) {
				if (token == Token.COLON && tokens.next().isScalar()) {
					this.stated.add(key + ':' + tokens.content());
				}
				key = tokens.content();
			}
		}
		return this.stated;
	}

	private char charBefore(int index) {
		return Lexer.plain(Lexer.at(this.text, JsonText.skipSpaceBack(this.text, index) - 1));
	}

}
