package io.github.jsonguardrail.internal.scan;

import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.JsonText;

/**
 * Tells the brackets that open a block from those that are prose.
 */
final class Openers {

	private static final Pattern CUT_KEY = Pattern.compile("([\\p{L}_$@\\\\][\\p{L}\\p{N}_$\\\\. -]{0,100})?\\s*");

	private static final Pattern REST_OF_INTERVAL = Pattern.compile(" ?, ?[^\\[\\](),]{1,40}\\)");

	private final String text;

	private final Lexer lexer;

	private final Target target;

	private final int maxDepth;

	private int resumeAt;

	Openers(String text, Lexer lexer, Target target, int maxDepth) {
		this.text = text;
		this.lexer = lexer;
		this.target = target;
		this.maxDepth = maxDepth;
	}

	Opening judge(int bracket) {
		this.resumeAt = bracket + 1;
		return (Lexer.plain(this.text.charAt(bracket)) == '{') ? object(bracket) : array(bracket);
	}

	/**
	 * Returns where the search goes on after a bracket was judged to be prose. The tokens
	 * that were looked at are passed over, which keeps a run of brackets from costing
	 * quadratic time.
	 */
	int resumeAt() {
		return this.resumeAt;
	}

	private Opening object(int brace) {
		int first = JsonText.skipSpace(this.text, brace + 1);
		boolean frown = Lexer.at(this.text, brace - 1) == '-';
		if (first == this.text.length()) {
			return Opening.of(!frown);
		}
		char c = Lexer.plain(this.text.charAt(first));
		if (c == '}' || Lexer.startsComment(this.text, first) || Lexer.startsFalseSpace(this.text, first)) {
			return Opening.BLOCK;
		}
		if (!Quotes.isStraight(c) && isOddlyQuotedKey(first)) {
			return Opening.BLOCK;
		}
		if (!Quotes.opensString(c) && !Lexer.isWordPart(c)) {
			return Opening.PROSE;
		}
		Token token = this.lexer.next(first);
		if (token == Token.UNCLOSED_STRING) {
			return Opening.of(CUT_KEY.matcher(this.text).region(first + 1, this.text.length()).matches());
		}
		int quote = (token == Token.STRING) ? 1 : 0;
		int after = JsonText.skipSpace(this.text, this.lexer.end());
		while (Lexer.isTokenizerMark(Lexer.at(this.text, after))) {
			after = JsonText.skipSpace(this.text, after + 1);
		}
		if (after == this.text.length()) {
			return Opening
				.of(quote == 1 || (!frown && this.target.isKeyPrefix(this.text.substring(first, this.lexer.end()))));
		}
		char next = Lexer.plain(this.text.charAt(after));
		if (next == ':') {
			return isKey(quote) ? Opening.CANDIDATE : Opening.BLOCK;
		}
		// After a key of the type's with no colon, no object inside is an answer.
		boolean hasValue = (quote == 1) ? next != ',' && next != '}' : next == '"';
		return Opening.of(hasValue && !this.target.acceptsAnyKey() && isKey(quote));
	}

	private boolean isKey(int quote) {
		return this.target.isKey(this.text, this.lexer.start() + quote, this.lexer.end() - quote, quote == 1);
	}

	private boolean isOddlyQuotedKey(int first) {
		int i = first;
		while (Quotes.isQuoteLike(Lexer.at(this.text, i)) || (i > first && Lexer.isWordPart(Lexer.at(this.text, i)))) {
			i++;
		}
		return i > first && Quotes.isQuoteLike(this.text.charAt(i - 1))
				&& Lexer.plain(Lexer.at(this.text, JsonText.skipSpace(this.text, i))) == ':';
	}

	private Opening array(int bracket) {
		int depth = 1;
		int lastString = -1;
		boolean empty = true;
		int position = bracket + 1;
		while (depth > 0 && depth <= this.maxDepth) {
			Token token = this.lexer.next(position);
			int start = this.lexer.start();
			position = this.lexer.end();
			if (token == Token.OPEN_ARRAY && ReasoningMarker.at(this.text, start) != null) {
				this.resumeAt = start;
				return Opening.PROSE;
			}
			if (this.target.isElement(token, this.text, start)) {
				this.resumeAt = start;
				return Opening.of(!isInterval(token, position));
			}
			if (token == Token.OPEN_OBJECT && Lexer.at(this.text, JsonText.skipSpace(this.text, position)) != '}') {
				this.resumeAt = (lastString >= 0) ? lastString : start;
				return object(start);
			}
			switch (token) {
				case OPEN_ARRAY -> depth++;
				case CLOSE_ARRAY -> depth--;
				case END, WORD, OTHER, UNCLOSED_STRING -> {
					// A lone quote in prose pairs up with the next one.
					this.resumeAt = (lastString >= 0) ? lastString : start;
					return Opening.of(token == Token.END && empty);
				}
				default -> empty = false;
			}
			lastString = (token == Token.STRING) ? start : -1;
		}
		return Opening.BLOCK;
	}

	/**
	 * Returns whether a number starts a half-open interval, such as {@code [0, 5)}.
	 */
	private boolean isInterval(Token first, int after) {
		return first == Token.NUMBER && Lexer.matchesAt(REST_OF_INTERVAL, this.text, after);
	}

	enum Opening {

		PROSE,

		/** A block, which may or may not turn out to be a candidate. */
		BLOCK,

		/** A block whose first key is one of the type's. */
		CANDIDATE;

		static Opening of(boolean opens) {
			return opens ? BLOCK : PROSE;
		}

	}

}
