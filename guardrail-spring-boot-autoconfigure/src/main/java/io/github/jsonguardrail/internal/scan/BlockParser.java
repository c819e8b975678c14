package io.github.jsonguardrail.internal.scan;

import java.util.BitSet;

import io.github.jsonguardrail.internal.scan.Block.Flaw;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Follows JSON's grammar, slips allowed, from the start of a value to its end. Where the
 * grammar breaks, {@link BrokenBlocks} finds the end.
 */
final class BlockParser {

	private final String text;

	private final Lexer lexer;

	private final Target target;

	private final int maxDepth;

	private final BitSet isObject = new BitSet();

	private int depth;

	private Expect expect = Expect.VALUE;

	private int pendingComma;

	private boolean attempt;

	private @Nullable Flaw slip;

	private @Nullable Flaw fault;

	BlockParser(String text, Lexer lexer, Target target, int maxDepth) {
		this.text = text;
		this.lexer = lexer;
		this.target = target;
		this.maxDepth = maxDepth;
	}

	Block parse(int start) {
		this.depth = 0;
		this.expect = Expect.VALUE;
		this.pendingComma = -1;
		this.attempt = false;
		this.slip = null;
		this.fault = null;
		int lastString = -1;
		boolean nearString = false;
		for (Token token = this.lexer.next(start);; token = this.lexer.next()) {
			if (token == Token.COMMENT && this.depth > 0) {
				noteComment(nearString);
				lastString = -1;
				continue;
			}
			if (!accept(token)) {
				// A string that is followed by nonsense probably ended at the wrong
				// quote.
				return broken(start, token, (lastString >= 0) ? lastString : this.lexer.start());
			}
			if (this.depth > this.maxDepth) {
				return new Block(start, this.text.length(), true, null, new Flaw(start, Problem.Kind.LIMIT_EXCEEDED,
						"the JSON is nested more than " + this.maxDepth + " levels deep"));
			}
			if (this.depth == 0) {
				return new Block(start, this.lexer.end(), this.attempt, this.slip, this.fault);
			}
			lastString = (token == Token.STRING) ? this.lexer.start() : -1;
			nearString = token == Token.STRING || (nearString && token == Token.COMMA);
		}
	}

	private boolean accept(Token token) {
		if (token == Token.CLOSE_OBJECT || token == Token.CLOSE_ARRAY) {
			return close(token == Token.CLOSE_OBJECT);
		}
		this.pendingComma = -1;
		return switch (this.expect) {
			case KEY -> token.canBeKey() && key(token);
			case COLON -> token == Token.COLON && then(Expect.VALUE);
			case VALUE, ELEMENT -> value(token);
			case COMMA -> token == Token.COMMA && comma();
		};
	}

	private boolean close(boolean object) {
		if (this.depth == 0 || this.isObject.get(this.depth) != object || this.expect == Expect.COLON
				|| this.expect == Expect.VALUE) {
			return false;
		}
		if (this.pendingComma >= 0) {
			note(Slip.TRAILING_COMMA, this.pendingComma);
			this.pendingComma = -1;
		}
		this.depth--;
		return then(Expect.COMMA);
	}

	private boolean key(Token token) {
		boolean quoted = token == Token.STRING;
		int quote = quoted ? 1 : 0;
		note(quoted ? this.lexer.slip() : Slip.BARE_KEY, quoted ? this.lexer.slipAt() : this.lexer.start());
		this.attempt = this.attempt
				|| this.target.isKey(this.text, this.lexer.start() + quote, this.lexer.end() - quote, quoted);
		return then(Expect.COLON);
	}

	private boolean value(Token token) {
		if (token == Token.OPEN_OBJECT || token == Token.OPEN_ARRAY) {
			this.depth++;
			this.isObject.set(this.depth, token == Token.OPEN_OBJECT);
			return then((token == Token.OPEN_OBJECT) ? Expect.KEY : Expect.ELEMENT);
		}
		this.attempt = this.attempt
				|| (this.expect == Expect.ELEMENT && this.target.isElement(token, this.text, this.lexer.start()));
		if (!token.isScalar()) {
			return false;
		}
		note(this.lexer.slip(), this.lexer.slipAt());
		return then(Expect.COMMA);
	}

	private boolean comma() {
		this.pendingComma = this.lexer.start();
		return then(this.isObject.get(this.depth) ? Expect.KEY : Expect.ELEMENT);
	}

	private boolean then(Expect next) {
		this.expect = next;
		return true;
	}

	private void noteComment(boolean nearString) {
		boolean oddQuotes = false;
		for (int i = this.lexer.start(); nearString && i < this.lexer.end(); i++) {
			oddQuotes ^= this.text.charAt(i) == '"';
		}
		note(oddQuotes ? Slip.AMBIGUOUS_COMMENT : this.lexer.slip(), this.lexer.start());
	}

	private void note(@Nullable Slip found, int at) {
		if (found != null && found.hasOneReading() && this.slip == null) {
			this.slip = Flaw.syntax(at, found.advice());
		}
		else if (found != null && !found.hasOneReading() && this.fault == null) {
			this.fault = Flaw.syntax(at, found.advice());
		}
	}

	private Block broken(int start, Token token, int resumeAt) {
		int at = this.lexer.start();
		boolean ranOut = this.lexer.end() == this.text.length()
				&& (token == Token.END || token == Token.UNCLOSED_STRING || token == Token.WORD);
		Flaw flaw = Flaw.syntax(at, advice(token));
		if (this.depth == 0) {
			return new Block(start, start, false, null, flaw);
		}
		int sameKind = 0;
		for (int level = 1; level <= this.depth; level++) {
			sameKind += (this.isObject.get(level) == this.isObject.get(1)) ? 1 : 0;
		}
		int end = BrokenBlocks.end(this.text, resumeAt, this.text.charAt(start), sameKind);
		if (ranOut && end == this.text.length()) {
			flaw = new Flaw(at, Problem.Kind.TRUNCATED, "the reply is cut off before the JSON is complete");
			// The key that was cut, or was about to come, may have been one of the
			// type's.
			this.attempt |= this.expect == Expect.KEY || this.expect == Expect.COLON
					|| (this.expect == Expect.ELEMENT && this.target.isCollection());
		}
		boolean isAttempt = this.attempt || BrokenBlocks.hasKey(this.text, resumeAt, end, this.target);
		return new Block(start, end, isAttempt, this.slip,
				(this.fault != null && flaw.kind() == Problem.Kind.SYNTAX) ? this.fault : flaw);
	}

	private String advice(Token token) {
		if (token == Token.UNCLOSED_STRING) {
			return "this string is never closed";
		}
		return switch (this.expect) {
			case KEY -> "expected a key in double quotes";
			case COLON -> "expected ':' after the key";
			case VALUE, ELEMENT ->
				"expected a JSON value: a quoted string, a number, true, false, null, an object or an array";
			case COMMA -> this.isObject.get(this.depth) ? "expected ',' or '}'; a quote inside a string must be escaped"
					: "expected ',' or ']'; a quote inside a string must be escaped";
		};
	}

	private enum Expect {

		KEY, COLON, VALUE, ELEMENT, COMMA

	}

}
