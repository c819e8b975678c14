package io.github.jsonguardrail.internal.reply.syntax;

import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Punctuation;
import io.github.jsonguardrail.internal.json.Quotes;
import io.github.jsonguardrail.internal.json.SyntaxDeviation;
import io.github.jsonguardrail.internal.reply.syntax.Block.SyntaxProblem;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * The fourth stage of a scan. It rejects an answer that the text after it continues, as
 * in <code>{"a": 1} "b": 2&#125;</code>, or corrects in something that is not JSON, as in
 * {@code Final: {a = 2}}.
 */
final class TrailingTextCheck {

	private static final Pattern ENDS_WITH_VALUE = Pattern
		.compile("(?:[\\d}\\]\"'”’]|\\b(?i:true|false|null|none))\\z");

	private static final Pattern STARTS_INTERVAL = Pattern.compile("\\([^(),]{1,20},[^(),]{1,20}\\z");

	private static final Pattern BARE_WORDS = Pattern
		.compile("\\[[\\p{L}\\d _-]{1,40}+(?:,[\\p{L}\\d _-]{1,40}+){1,50}+](?!\\()");

	private static final int LOOK_BACK = 48;

	private final String text;

	private final ScanContext context;

	private final ExpectedAnswer expected;

	private final Block candidate;

	private final RestatedKeys restatedKeys;

	/** The end of the candidate, or of the last closer that had no opener. */
	private int gapStart;

	private int openBraces;

	private int openBrackets;

	/**
	 * Whether the innermost open brace may start an object. One after {@code )} or
	 * {@code $} starts code.
	 */
	private boolean inObject;

	/** Whether the text is in a fence of a programming language, where nothing counts. */
	private boolean inCode;

	private int fenceContent = -1;

	private @Nullable SyntaxProblem problem;

	TrailingTextCheck(ScanContext context, Block candidate) {
		this.text = context.text();
		this.context = context;
		this.expected = context.expected();
		this.restatedKeys = new RestatedKeys(context, candidate);
		this.candidate = candidate;
		this.gapStart = candidate.end();
	}

	@Nullable SyntaxProblem problem() {
		return (this.problem == null && StringTails.follow(this.text, this.candidate))
				? SyntaxProblem.syntax(this.candidate.end() - 1,
						"this bracket closes the JSON too early; " + SyntaxDeviation.INNER_QUOTES.advice())
				: this.problem;
	}

	/**
	 * Takes a stretch of text that is neither a block nor reasoning.
	 */
	void prose(int from, int to) {
		if (this.inCode) {
			return;
		}
		for (int i = from; i < to; i++) {
			char c = Chars.toAscii(this.text.charAt(i));
			if (c == ' ' || (c >= 'a' && c <= 'z') || this.problem != null) {
				continue;
			}
			if (StrayKey.isSeparator(c)) {
				separator(i);
			}
			else if ((c == '{' || c == '}' || c == '[' || c == ']') && !isMentioned(i)) {
				bracket(c, i);
			}
		}
	}

	/**
	 * Rejects the answer where a later code block promises JSON and holds none.
	 * @param mayClose whether the fence could as well close a code block, with a word
	 * glued to it
	 */
	void fenceOpened(Fence fence, boolean mayClose) {
		boolean json = fence.namesJson(this.text);
		boolean atEnd = fence.content() == this.text.length();
		this.inCode = !mayClose && fence.namesProgrammingLanguage(this.text);
		this.fenceContent = fence.content();
		if ((atEnd || this.text.startsWith(Fence.TICKS, fence.content()))
				&& (json || (fence.namesLanguage() && !mayClose))) {
			this.problem = new SyntaxProblem(fence.content(), atEnd ? Problem.Kind.TRUNCATED : Problem.Kind.NO_JSON,
					atEnd ? "the reply is cut off at the start of a code block" : "the last code block is empty");
		}
		else if (json && !startsJson(fence.content())) {
			this.problem = SyntaxProblem.syntax(fence.content(),
					"this code block holds no JSON in the requested format");
		}
	}

	private boolean startsJson(int index) {
		char first = Chars.toAscii(this.text.charAt(index));
		if (first == '{' || first == '[') {
			return new BlockOpeners(this.context).judge(index) != BlockOpeners.Opening.PROSE;
		}
		return Quotes.opensString(first) || this.expected.isNone(this.text, index);
	}

	void fenceClosed() {
		this.inCode = false;
	}

	/**
	 * Returns whether a bracket stands alone between quotes, or is a smiley's mouth.
	 */
	private boolean isMentioned(int bracket) {
		char before = Chars.at(this.text, bracket - 1);
		return (Quotes.isQuoteLike(before) && Chars.at(this.text, bracket + 1) == before
				&& !Character.isLetterOrDigit(Chars.at(this.text, bracket - 2)))
				|| (before == '-' && Chars.at(this.text, bracket - 2) == ':');
	}

	private void bracket(char c, int index) {
		if (c == '{') {
			this.openBraces++;
			this.inObject = ")$".indexOf(charBefore(index)) < 0;
		}
		else if (c == '[') {
			this.openBrackets++;
			if (isListOfBareWords(index)) {
				this.problem = SyntaxProblem.syntax(index + 1, "a string must be in double quotes");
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

	/**
	 * Returns whether a bracket starts a correction such as {@code Final: [red, blue]}.
	 */
	private boolean isListOfBareWords(int bracket) {
		return this.expected.isCollection()
				&& (Punctuation.isColon(charBefore(bracket)) || Chars.reachesLineEnd(this.text, bracket - 1, -1))
				&& Chars.matchesAt(BARE_WORDS, this.text, bracket);
	}

	/**
	 * Looks at a closing bracket that nothing opened. Where it follows a value, it may be
	 * the answer's real end, so the answer is rejected.
	 */
	private void strayCloser(char c, int index) {
		int end = JsonText.skipSpaceBack(this.text, index);
		end = (Chars.at(this.text, end - 1) == ',') ? JsonText.skipSpaceBack(this.text, end - 1) : end;
		if (end > this.gapStart) {
			String last = this.text.substring(Math.max(this.gapStart, end - LOOK_BACK), end);
			boolean afterValue = ENDS_WITH_VALUE.matcher(last).find();
			if ((c == '}') ? afterValue || StrayKey.occurs(this.text, this.gapStart, end, this.expected)
					: afterValue && !STARTS_INTERVAL.matcher(last).find()) {
				this.problem = SyntaxProblem.syntax(index, "nothing opens this bracket: the JSON is closed too early, "
						+ "perhaps after an unescaped quote, or its opening bracket is missing");
			}
		}
		this.gapStart = index + 1;
	}

	private void separator(int index) {
		StrayKey key = StrayKey.before(this.text, this.candidate.end(), index, this.expected);
		if (key == null) {
			return;
		}
		char before = charBefore(key.start());
		boolean inBraces = this.inObject
				&& (before == '{' || (!this.expected.acceptsAnyKey() && (before == ',' || key.quoted())));
		if (inBraces || ((key.quoted() || !this.expected.acceptsAnyKey())
				&& this.restatedKeys.givesAnotherValue(key, index, key.start() == this.fenceContent))) {
			this.problem = SyntaxProblem.syntax(key.start(),
					"this is not in a JSON object; give the whole answer as one JSON value");
		}
	}

	private char charBefore(int index) {
		return Chars.toAscii(Chars.at(this.text, JsonText.skipSpaceBack(this.text, index) - 1));
	}

}
