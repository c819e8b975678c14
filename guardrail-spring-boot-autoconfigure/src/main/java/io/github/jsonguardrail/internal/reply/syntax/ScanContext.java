package io.github.jsonguardrail.internal.reply.syntax;

import io.github.jsonguardrail.internal.json.Lexer;

/**
 * What the stages of one pass over a reply share.
 *
 * @param text the reply
 * @param expected what the answer looks like
 * @param maxDepth the deepest nesting that is allowed
 * @param lexer the lexer of that text, which remembers its failed searches to keep the
 * pass linear
 */
record ScanContext(String text, ExpectedAnswer expected, int maxDepth, Lexer lexer) {

	ScanContext(String text, ExpectedAnswer expected, int maxDepth) {
		this(text, expected, maxDepth, new Lexer(text));
	}

}
