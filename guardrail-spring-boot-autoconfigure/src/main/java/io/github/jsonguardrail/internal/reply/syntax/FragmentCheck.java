package io.github.jsonguardrail.internal.reply.syntax;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Lexer;
import io.github.jsonguardrail.internal.json.Quotes;
import io.github.jsonguardrail.internal.json.Token;
import io.github.jsonguardrail.internal.reply.syntax.Block.SyntaxProblem;
import org.jspecify.annotations.Nullable;

/**
 * Catches a block that is valid in itself, but is only a piece of something larger.
 * Examples are the object in {@code "home": {"zip": 1}}, and an object that a comma and
 * more members follow.
 */
record FragmentCheck(String text, Lexer lexer, ExpectedAnswer expected) {

	private static final int MAX_KEY_LENGTH = 100;

	/**
	 * Returns the JSON string whose content starts at a bracket, where that content is an
	 * escaped object or array and the type is no string.
	 */
	@Nullable Block quotedAround(int bracket) {
		if (at(bracket - 1) != '"' || at(bracket - 2) == '\\' || this.expected.canBeScalar()
				|| this.lexer.next(bracket - 1) != Token.STRING || this.lexer.deviation() != null) {
			return null;
		}
		String content = this.lexer.content();
		if (!content.contains("\\\"") || !content.endsWith((at(bracket) == '{') ? "}" : "]")) {
			return null;
		}
		boolean candidate = StrayKey.occurs(this.text, bracket, this.lexer.end(), this.expected)
				|| (at(bracket) == '[' && this.expected.isElement(Token.STRING, this.text, bracket - 1));
		return new Block(bracket - 1, this.lexer.end(), candidate, null, null);
	}

	/**
	 * Returns the block as unmendable where it is a fragment, and otherwise as it is.
	 */
	Block check(Block block) {
		if (block.unmendable() != null) {
			return block;
		}
		int after = JsonText.skipSpace(this.text, block.end());
		int comma = after;
		while (at(comma) == '}' || at(comma) == ']') {
			comma = JsonText.skipSpace(this.text, comma + 1);
		}
		if (at(comma) == ',' && continues(block, comma + 1)) {
			int end = BrokenBlocks.end(this.text, comma, at(block.start()), 1);
			boolean candidate = block.candidate() || StrayKey.occurs(this.text, comma, end, this.expected);
			return new Block(block.start(), end, candidate, block.mendable(),
					SyntaxProblem.syntax(block.end() - 1, "this bracket closes the JSON too early"));
		}
		if (isInsideSomething(block.start(), at(after))) {
			return new Block(block.start(), block.end(), block.candidate(), block.mendable(),
					SyntaxProblem.syntax(block.start(), "the JSON around this value is not properly opened"));
		}
		return block;
	}

	/** Returns whether another member or element follows a block's comma. */
	private boolean continues(Block block, int from) {
		char first = at(JsonText.skipSpace(this.text, from));
		if (!Quotes.opensString(first) && !Chars.isWordPart(first)) {
			return false;
		}
		Token token = this.lexer.next(from);
		char next = at(JsonText.skipSpace(this.text, this.lexer.end()));
		if (next == ':') {
			// In ", note: ..." the word is prose, unless the block needs repair too, as
			// for bare keys.
			return token == Token.STRING || block.mendable() != null;
		}
		return at(block.start()) == '[' && (next == ']' || next == ',' || next == '\0')
				&& this.expected.isElement(token, this.text, this.lexer.start());
	}

	/**
	 * Returns whether a block is a member's value or an element of a container that never
	 * opened.
	 */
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
		boolean underOwnKey = !this.expected.acceptsAnyKey()
				&& StrayKey.before(this.text, Math.max(openQuote, 0), before, this.expected) != null;
		return next == '}' || underOwnKey || (openQuote > 0 && at(openQuote) == at(closeQuote)
				&& at(JsonText.skipSpaceBack(this.text, openQuote) - 1) == ',');
	}

	private char at(int index) {
		return Chars.toAscii(Chars.at(this.text, index));
	}

}
