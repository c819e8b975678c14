package io.github.jsonguardrail.internal.scan;

import io.github.jsonguardrail.internal.scan.Block.Flaw;
import io.github.jsonguardrail.internal.type.JsonText;

/**
 * Catches a block that is whole in itself, but whose surroundings show it to be a piece
 * of something larger.
 */
final class Fragments {

	private static final int MAX_KEY_LENGTH = 100;

	private final String text;

	private final Lexer lexer;

	private final Target target;

	Fragments(String text, Lexer lexer, Target target) {
		this.text = text;
		this.lexer = lexer;
		this.target = target;
	}

	/**
	 * Returns the block as it is, or as a broken one.
	 */
	Block check(Block block) {
		if (block.fault() != null) {
			return block;
		}
		int after = JsonText.skipSpace(this.text, block.end());
		int comma = after;
		while (at(comma) == '}' || at(comma) == ']') {
			comma = JsonText.skipSpace(this.text, comma + 1);
		}
		if (at(comma) == ',' && continues(block, comma + 1)) {
			int end = BrokenBlocks.end(this.text, comma, at(block.start()), 1);
			boolean attempt = block.attempt() || BrokenBlocks.hasKey(this.text, comma, end, this.target);
			return new Block(block.start(), end, attempt, block.slip(),
					Flaw.syntax(block.end() - 1, "this bracket closes the JSON too early"));
		}
		if (isInsideSomething(block.start(), at(after))) {
			return new Block(block.start(), block.end(), block.attempt(), block.slip(),
					Flaw.syntax(block.start(), "the JSON around this value is not properly opened"));
		}
		return block;
	}

	private boolean continues(Block block, int from) {
		char first = at(JsonText.skipSpace(this.text, from));
		if (!Lexer.isQuote(first) && !Lexer.isWordPart(first)) {
			return false;
		}
		Token token = this.lexer.next(from);
		char next = at(JsonText.skipSpace(this.text, this.lexer.end()));
		if (next == ':') {
			// A bare word and a colon is prose, unless the block was written that loosely
			// too.
			return token == Token.STRING || block.slip() != null;
		}
		return at(block.start()) == '[' && (next == ']' || next == ',')
				&& this.target.isElement(token, this.text, this.lexer.start());
	}

	private boolean isInsideSomething(int start, char next) {
		int before = JsonText.skipSpaceBack(this.text, start) - 1;
		if (at(before) == ',') {
			return next == ']';
		}
		if (at(before) != ':') {
			return false;
		}
		int closeQuote = JsonText.skipSpaceBack(this.text, before) - 1;
		if (!Lexer.isQuote(at(closeQuote))) {
			return false;
		}
		int openQuote = closeQuote - 1;
		while (openQuote > closeQuote - MAX_KEY_LENGTH && openQuote > 0 && at(openQuote) != at(closeQuote)) {
			openQuote--;
		}
		return next == '}' || (openQuote > 0 && at(openQuote) == at(closeQuote)
				&& at(JsonText.skipSpaceBack(this.text, openQuote) - 1) == ',');
	}

	private char at(int index) {
		return Lexer.at(this.text, index);
	}

}
