package io.github.jsonguardrail.internal.scan;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.scan.Block.Flaw;
import org.jspecify.annotations.Nullable;

/**
 * Catches a block that is whole in itself, but whose surroundings show it to be a piece
 * of something larger.
 */
record Fragments(String text, Lexer lexer, Target target) {

	private static final int MAX_KEY_LENGTH = 100;

	/**
	 * Returns the JSON string whose content starts at a bracket, where that content is an
	 * escaped object or array and the type is no string.
	 */
	@Nullable Block quotedAround(int bracket) {
		if (at(bracket - 1) != '"' || at(bracket - 2) == '\\' || this.target.canBeScalar()
				|| this.lexer.next(bracket - 1) != Token.STRING || this.lexer.slip() != null) {
			return null;
		}
		String content = this.lexer.content();
		if (!content.contains("\\\"") || !content.endsWith((at(bracket) == '{') ? "}" : "]")) {
			return null;
		}
		boolean candidate = StrayKey.occurs(this.text, bracket, this.lexer.end(), this.target)
				|| (at(bracket) == '[' && this.target.isElement(Token.STRING, this.text, bracket - 1));
		return new Block(bracket - 1, this.lexer.end(), candidate, null, null);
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
			boolean candidate = block.candidate() || StrayKey.occurs(this.text, comma, end, this.target);
			return new Block(block.start(), end, candidate, block.slip(),
					Flaw.syntax(block.end() - 1, "this bracket closes the JSON too early"));
		}
		if (isInsideSomething(block.start(), at(after))) {
			return new Block(block.start(), block.end(), block.candidate(), block.slip(),
					Flaw.syntax(block.start(), "the JSON around this value is not properly opened"));
		}
		return block;
	}

	private boolean continues(Block block, int from) {
		char first = at(JsonText.skipSpace(this.text, from));
		if (!Quotes.opensString(first) && !Lexer.isWordPart(first)) {
			return false;
		}
		Token token = this.lexer.next(from);
		char next = at(JsonText.skipSpace(this.text, this.lexer.end()));
		if (next == ':') {
			// A bare word and a colon is prose, unless the block is that loose too.
			return token == Token.STRING || block.slip() != null;
		}
		return at(block.start()) == '[' && (next == ']' || next == ',' || next == '\0')
				&& this.target.isElement(token, this.text, this.lexer.start());
	}

	private boolean isInsideSomething(int start, char next) {
		int before = JsonText.skipSpaceBack(this.text, start) - 1;
		if (at(before) == ',') {
			return next == ']';
		}
		if (at(before) != ':') {
			return at(before) == '=' && next == '}';
		}
		int closeQuote = JsonText.skipSpaceBack(this.text, before) - 1;
		if (!Quotes.isStraight(at(closeQuote)) && at(closeQuote) != '”') {
			return false;
		}
		int openQuote = closeQuote - 1;
		while (openQuote > closeQuote - MAX_KEY_LENGTH && openQuote > 0 && at(openQuote) != at(closeQuote)) {
			openQuote--;
		}
		boolean underOwnKey = !this.target.acceptsAnyKey()
				&& StrayKey.before(this.text, Math.max(openQuote, 0), before, this.target) != null;
		return next == '}' || underOwnKey || (openQuote > 0 && at(openQuote) == at(closeQuote)
				&& at(JsonText.skipSpaceBack(this.text, openQuote) - 1) == ',');
	}

	private char at(int index) {
		return Lexer.plain(Lexer.at(this.text, index));
	}

}
