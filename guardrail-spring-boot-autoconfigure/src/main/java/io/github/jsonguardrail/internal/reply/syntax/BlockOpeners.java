package io.github.jsonguardrail.internal.reply.syntax;

import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Lexer;
import io.github.jsonguardrail.internal.json.Quotes;
import io.github.jsonguardrail.internal.json.Token;

/**
 * Tells a bracket that opens a block from one that is prose, as in {@code [0, 5)} or
 * {@code \frac{1}{2}}. It looks only at the first few tokens.
 */
final class BlockOpeners {

	private static final Pattern CUT_KEY = Pattern.compile("([\\p{L}_$@\\\\][\\p{L}\\p{N}_$\\\\. -]{0,100})?\\s*");

	private static final Pattern REST_OF_INTERVAL = Pattern.compile(" ?, ?[^\\[\\](),]{1,40}\\)");

	private final String text;

	private final Lexer lexer;

	private final ExpectedAnswer expected;

	private final int maxDepth;

	private int resumeAt;

	BlockOpeners(ScanContext context) {
		this.text = context.text();
		this.lexer = context.lexer();
		this.expected = context.expected();
		this.maxDepth = context.maxDepth();
	}

	Opening judge(int bracket) {
		this.resumeAt = bracket + 1;
		return (Chars.toAscii(this.text.charAt(bracket)) == '{') ? object(bracket) : array(bracket);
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
		// A brace after a hyphen may be the mouth of a sad smiley.
		boolean frown = Chars.at(this.text, brace - 1) == '-';
		if (first == this.text.length()) {
			return Opening.of(!frown);
		}
		char c = Chars.toAscii(this.text.charAt(first));
		if (c == '}' || Chars.startsComment(this.text, first) || Chars.startsFalseSpace(this.text, first)) {
			return Opening.BLOCK;
		}
		if (!Quotes.isStraight(c) && isOddlyQuotedKey(first)) {
			return Opening.BLOCK;
		}
		if (!Quotes.opensString(c) && !Chars.isWordPart(c)) {
			return Opening.PROSE;
		}
		Token token = this.lexer.next(first);
		if (token == Token.UNCLOSED_STRING) {
			return Opening.of(CUT_KEY.matcher(this.text).region(first + 1, this.text.length()).matches());
		}
		int quote = (token == Token.STRING) ? 1 : 0;
		int after = JsonText.skipSpace(this.text, this.lexer.end());
		while (Chars.isTokenizerMark(Chars.at(this.text, after))) {
			after = JsonText.skipSpace(this.text, after + 1);
		}
		if (after == this.text.length()) {
			return Opening
				.of(quote == 1 || (!frown && this.expected.isKeyPrefix(this.text.substring(first, this.lexer.end()))));
		}
		char next = Chars.toAscii(this.text.charAt(after));
		if (next == ':') {
			return isKey(quote) ? Opening.CANDIDATE : Opening.BLOCK;
		}
		// A key of the type's that lacks its colon still opens a block. Otherwise an
		// object in its value could pass for the answer.
		boolean hasValue = (quote == 1) ? next != ',' && next != '}' : next == '"';
		return Opening.of(hasValue && !this.expected.acceptsAnyKey() && isKey(quote));
	}

	private boolean isKey(int quote) {
		return this.expected.isKey(this.text, this.lexer.start() + quote, this.lexer.end() - quote, quote == 1);
	}

	/**
	 * Returns whether a key stands in quotes that open no string, as in {@code «name»:}.
	 */
	private boolean isOddlyQuotedKey(int first) {
		int i = first;
		while (Quotes.isQuoteLike(Chars.at(this.text, i)) || (i > first && Chars.isWordPart(Chars.at(this.text, i)))) {
			i++;
		}
		return i > first && Quotes.isQuoteLike(this.text.charAt(i - 1))
				&& Chars.toAscii(Chars.at(this.text, JsonText.skipSpace(this.text, i))) == ':';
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
			if (token == Token.OPEN_ARRAY && TemplateMarker.at(this.text, start) != null) {
				this.resumeAt = start;
				return Opening.PROSE;
			}
			if (this.expected.isElement(token, this.text, start)) {
				this.resumeAt = start;
				return Opening.of(!isInterval(token, position));
			}
			if (token == Token.OPEN_OBJECT && Chars.at(this.text, JsonText.skipSpace(this.text, position)) != '}') {
				this.resumeAt = (lastString >= 0) ? lastString : start;
				return object(start);
			}
			switch (token) {
				case OPEN_ARRAY -> depth++;
				case CLOSE_ARRAY -> depth--;
				case END, WORD, OTHER, UNCLOSED_STRING -> {
					// The last string may be prose between two unrelated quotes, so the
					// search goes on inside it.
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
		return first == Token.NUMBER && Chars.matchesAt(REST_OF_INTERVAL, this.text, after);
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
