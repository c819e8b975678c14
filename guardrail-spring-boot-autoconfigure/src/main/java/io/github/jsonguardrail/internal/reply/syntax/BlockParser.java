package io.github.jsonguardrail.internal.reply.syntax;

import java.util.BitSet;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Lexer;
import io.github.jsonguardrail.internal.json.Quotes;
import io.github.jsonguardrail.internal.json.SyntaxDeviation;
import io.github.jsonguardrail.internal.json.Token;
import io.github.jsonguardrail.internal.reply.syntax.Block.SyntaxProblem;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Follows JSON's grammar from the start of a value to its end, and notes each
 * {@link SyntaxDeviation} on the way. Where the grammar breaks, {@link BrokenBlocks}
 * finds the end.
 */
final class BlockParser {

	private final String text;

	private final Lexer lexer;

	private final ExpectedAnswer expected;

	private final int maxDepth;

	private final BitSet isObject = new BitSet();

	private int depth;

	private Expect expect = Expect.VALUE;

	/** The last token that was no comment, and where it lies. */
	private Token previous = Token.END;

	private int previousStart;

	private int previousEnd;

	/** Whether a line has ended since that token. */
	private boolean newLine;

	/**
	 * The index of a comment after that token, where it may stand in for a missing item.
	 * Otherwise -1.
	 */
	private int commentAsItem;

	private boolean candidate;

	private @Nullable SyntaxProblem mendable;

	private @Nullable SyntaxProblem unmendable;

	BlockParser(ScanContext context) {
		this.text = context.text();
		this.lexer = context.lexer();
		this.expected = context.expected();
		this.maxDepth = context.maxDepth();
	}

	Block parse(int start) {
		this.depth = 0;
		this.expect = Expect.VALUE;
		this.candidate = false;
		this.mendable = null;
		this.unmendable = null;
		remember(Token.END);
		int limit = this.maxDepth + ((this.expected.envelopeContent(this.text, start) >= 0) ? 1 : 0);
		int lastString = -1;
		int position = start;
		char nearQuote = 0;
		while (true) {
			Token token = this.lexer.next(position);
			if (token == Token.STRING && this.previous == Token.COLON) {
				this.lexer.extendOverInnerQuotes();
			}
			this.newLine = this.newLine || Chars.hasLineBreak(this.text, position, this.lexer.start());
			position = this.lexer.end();
			if (token == Token.COMMENT && this.depth > 0) {
				noteComment(nearQuote);
				lastString = -1;
				continue;
			}
			if (!accept(token)) {
				// A string right before the error may have ended at the wrong quote, and
				// a bracket may start a marker such as [THINK], so both are read again.
				boolean inMarker = this.previous == Token.OPEN_ARRAY && this.previousStart > start
						&& TemplateMarker.at(this.text, this.previousStart) != null;
				return broken(start, token, (lastString >= 0 || inMarker) ? this.previousStart : this.lexer.start());
			}
			if (this.depth > limit) {
				return new Block(start, this.text.length(), true, null, new SyntaxProblem(start,
						Problem.Kind.LIMIT_EXCEEDED, "the JSON is nested more than " + this.maxDepth + " levels deep"));
			}
			note(this.lexer.deviation(), this.lexer.deviationAt());
			if (this.depth == 0) {
				return new Block(start, this.lexer.end(), this.candidate, this.mendable, this.unmendable);
			}
			lastString = (token == Token.STRING) ? this.lexer.start() : -1;
			if (token != Token.COMMA && token.nesting() >= 0) {
				nearQuote = (token == Token.STRING) ? this.text.charAt(lastString) : 0;
			}
			remember(token);
		}
	}

	private void remember(Token token) {
		this.previous = token;
		this.previousStart = this.lexer.start();
		this.previousEnd = this.lexer.end();
		this.newLine = false;
		this.commentAsItem = -1;
	}

	private boolean accept(Token token) {
		if (token.nesting() < 0) {
			return close(token == Token.CLOSE_OBJECT);
		}
		if (this.expect == Expect.COMMA && this.newLine && startsNextItem(token)) {
			note(SyntaxDeviation.MISSING_COMMA, this.previousEnd);
			comma();
		}
		return switch (this.expect) {
			case KEY -> token.canBeKey() && key(token);
			case COLON -> token == Token.COLON && then(Expect.VALUE);
			case VALUE, ELEMENT -> value(token);
			case COMMA -> token == Token.COMMA && comma();
		};
	}

	/**
	 * Returns whether the token starts a member or an element, as the container needs.
	 */
	private boolean startsNextItem(Token token) {
		boolean beforeColon = Chars
			.toAscii(Chars.at(this.text, JsonText.skipSpace(this.text, this.lexer.end()))) == ':';
		return this.isObject.get(this.depth) ? token.canBeKey() && beforeColon
				: token.nesting() > 0 || (token.isScalar() && !beforeColon);
	}

	private boolean close(boolean object) {
		if (this.depth == 0 || this.isObject.get(this.depth) != object || this.expect == Expect.COLON
				|| this.expect == Expect.VALUE) {
			return false;
		}
		if (this.commentAsItem >= 0) {
			note(SyntaxDeviation.ELISION, this.commentAsItem);
		}
		if (this.previous == Token.COMMA) {
			note(SyntaxDeviation.TRAILING_COMMA, this.previousStart);
		}
		this.depth--;
		return then(Expect.COMMA);
	}

	private boolean key(Token token) {
		boolean quoted = token == Token.STRING;
		int quote = quoted ? 1 : 0;
		note(quoted ? null : SyntaxDeviation.BARE_KEY, this.lexer.start());
		this.candidate = this.candidate
				|| this.expected.isKey(this.text, this.lexer.start() + quote, this.lexer.end() - quote, true);
		return then(Expect.COLON);
	}

	private boolean value(Token token) {
		if (token == Token.OPEN_OBJECT || token == Token.OPEN_ARRAY) {
			this.depth++;
			this.isObject.set(this.depth, token == Token.OPEN_OBJECT);
			return then((token == Token.OPEN_OBJECT) ? Expect.KEY : Expect.ELEMENT);
		}
		this.candidate = this.candidate
				|| (this.expect == Expect.ELEMENT && this.expected.isElement(token, this.text, this.lexer.start()));
		return token.isScalar() && then(Expect.COMMA);
	}

	private boolean comma() {
		return then(this.isObject.get(this.depth) ? Expect.KEY : Expect.ELEMENT);
	}

	private boolean then(Expect next) {
		this.expect = next;
		return true;
	}

	/**
	 * Notes a comment, and whatever makes it unsafe to drop.
	 * @param nearQuote the opener of the last value if that is a string, or else NUL
	 */
	private void noteComment(char nearQuote) {
		int from = this.lexer.start();
		int to = this.lexer.end();
		boolean inArray = !this.isObject.get(this.depth);
		note(this.lexer.deviation(), from);
		int quotes = (nearQuote != 0 && this.lexer.deviation() == SyntaxDeviation.COMMENT)
				? Comments.countClosers(this.text, from, to, nearQuote) : 0;
		// A quote in the comment may end a string, of which the comment is then the rest.
		// That string may even hold the bracket that seems to open this block.
		boolean afterOpener = this.depth == 1 && this.previous.nesting() > 0 && !this.newLine
				&& Comments.countClosers(this.text, from, to, '"') > 0;
		if (afterOpener || quotes % 2 == 1 || (quotes > 0 && this.previous != Token.COMMA && !this.newLine)) {
			note(SyntaxDeviation.AMBIGUOUS_COMMENT, from);
		}
		if (Comments.speaksOfOmission(this.text, from, to)
				|| (inArray && this.newLine && Comments.hasDigit(this.text, from, to))) {
			note(SyntaxDeviation.ELISION, from);
		}
		if (Comments.offersAnotherValue(this.text, from, to)) {
			note(SyntaxDeviation.CORRECTING_COMMENT, from);
		}
		boolean itemIsDue = this.expect == Expect.ELEMENT || this.previous == Token.OPEN_OBJECT;
		if (itemIsDue || (this.newLine && (inArray || this.expect == Expect.KEY))) {
			this.commentAsItem = from;
		}
	}

	private void note(@Nullable SyntaxDeviation found, int at) {
		if (found != null && found.hasOneReading() && this.mendable == null) {
			this.mendable = SyntaxProblem.syntax(at, found.advice());
		}
		else if (found != null && !found.hasOneReading() && this.unmendable == null) {
			this.unmendable = SyntaxProblem.syntax(at, found.advice());
		}
	}

	/**
	 * Returns the block whose grammar broke at a token.
	 * @param resumeAt where the search for its end starts
	 */
	private Block broken(int start, Token token, int resumeAt) {
		if (this.depth == 0) {
			return new Block(start, start, false, null, SyntaxProblem.syntax(start, "expected a JSON value"));
		}
		int at = this.lexer.start();
		int mismatched = mismatchedQuote(token);
		boolean cutToken = (token == Token.UNCLOSED_STRING || token == Token.WORD)
				&& (this.expect != Expect.COMMA || this.newLine);
		boolean ranOut = this.lexer.end() == this.text.length() && mismatched < 0 && (token == Token.END || cutToken);
		SyntaxProblem problem = (mismatched >= 0)
				? SyntaxProblem.syntax(mismatched, SyntaxDeviation.MIXED_QUOTES.advice())
				: SyntaxProblem.syntax(at, advice(token));
		int sameKind = 0;
		for (int level = 1; level <= this.depth; level++) {
			sameKind += (this.isObject.get(level) == this.isObject.get(1)) ? 1 : 0;
		}
		int end = BrokenBlocks.end(this.text, resumeAt, Chars.toAscii(this.text.charAt(start)), sameKind);
		if (ranOut && end == this.text.length()) {
			problem = new SyntaxProblem(at, Problem.Kind.TRUNCATED, "the reply is cut off before the JSON is complete");
			// The key that was cut, or was about to come, may have been the type's.
			this.candidate |= this.expect == Expect.KEY || this.expect == Expect.COLON
					|| (this.expect == Expect.ELEMENT && this.expected.isCollection());
		}
		boolean isCandidate = this.candidate || StrayKey.occurs(this.text, resumeAt, end, this.expected);
		// Past the quote that was meant to end the string, the tokens are misread, so a
		// problem there is not reported.
		boolean spurious = mismatched >= 0 && this.mendable != null && this.mendable.at() > mismatched;
		return new Block(start, end, isCandidate, spurious ? null : this.mendable,
				(this.unmendable != null && problem.kind() == Problem.Kind.SYNTAX) ? this.unmendable : problem);
	}

	/**
	 * Returns where the string at which the grammar broke was meant to end, if that is at
	 * a quote of another style, and otherwise -1.
	 */
	private int mismatchedQuote(Token token) {
		if (this.previous == Token.STRING && token != Token.END) {
			return Quotes.mismatchedCloser(this.text, this.previousStart, this.previousEnd - 1);
		}
		return (token == Token.UNCLOSED_STRING)
				? Quotes.mismatchedCloser(this.text, this.lexer.start(), this.text.length()) : -1;
	}

	private String advice(Token token) {
		if (token == Token.UNCLOSED_STRING && this.expect != Expect.COMMA) {
			return "this string is never closed";
		}
		if (this.text.startsWith("..", this.lexer.start()) || this.text.startsWith("\u2026", this.lexer.start())) {
			return "an ellipsis is not JSON; write out all that there is, and nothing in its place";
		}
		if (this.text.startsWith("<", this.lexer.start()) && this.expect != Expect.COMMA) {
			return "put a real value in place of <...>";
		}
		return switch (this.expect) {
			case KEY -> "expected a key in double quotes";
			case COLON -> "expected ':' after the key";
			case VALUE, ELEMENT ->
				"expected a JSON value: a quoted string, a number, true, false, null, an object or an array";
			case COMMA -> adviceAfterValue(token);
		};
	}

	private String adviceAfterValue(Token token) {
		boolean touches = this.lexer.start() == this.previousEnd;
		boolean afterString = this.previous == Token.STRING;
		if (startsNextItem(token) && !(afterString && touches && token != Token.STRING)) {
			return SyntaxDeviation.MISSING_COMMA.advice();
		}
		if (!touches && this.text.startsWith("or ", this.lexer.start())) {
			return "give one value, not a choice of several";
		}
		String closers = this.isObject.get(this.depth) ? "expected ',' or '}'" : "expected ',' or ']'";
		return (afterString && !this.newLine && token.nesting() >= 0)
				? closers + "; " + SyntaxDeviation.INNER_QUOTES.advice() : closers;
	}

	private enum Expect {

		KEY, COLON, VALUE, ELEMENT, COMMA

	}

}
