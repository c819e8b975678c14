package io.github.jsonguardrail.internal.scan;

import io.github.jsonguardrail.internal.type.JsonText;
import io.github.jsonguardrail.internal.type.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Takes off the one-key object that a list or a polymorphic value travels in.
 */
public final class Envelopes {

	private final String key;

	private final Target target;

	private final int maxDepth;

	public Envelopes(String key, Shape content, int maxDepth) {
		this.key = JsonText.quote(key);
		this.target = new Target(content, key);
		this.maxDepth = maxDepth + 1;
	}

	/**
	 * Returns the reply with the content of each envelope in the envelope's place. All
	 * else stays, so that drafts, reasoning and second answers are judged as in any
	 * reply.
	 */
	public String open(String reply) {
		String alone = content(reply, 0, JsonText.skipSpaceBack(reply, reply.length()));
		if (alone != null) {
			return alone;
		}
		StringBuilder opened = new StringBuilder();
		int copied = 0;
		for (Block block : new ReplyScanner(reply, this.target, this.maxDepth).scan((start) -> -1).candidates()) {
			String content = (block.fault() == null) ? content(reply, block.start(), block.end()) : null;
			if (content != null) {
				// In a fence, even an empty list is an attempt.
				opened.append(reply, copied, block.start()).append("```json\n").append(content).append("\n```\n");
				copied = block.end();
			}
		}
		return opened.append(reply, copied, reply.length()).toString();
	}

	private @Nullable String content(String reply, int start, int end) {
		Lexer lexer = new Lexer(reply);
		if (lexer.next(start) != Token.OPEN_OBJECT || lexer.next() != Token.STRING
				|| !reply.startsWith(this.key, lexer.start()) || lexer.next() != Token.COLON) {
			return null;
		}
		Block content = new BlockParser(reply, lexer, this.target, this.maxDepth)
			.parse(JsonText.skipSpace(reply, lexer.end()));
		boolean isAllOfIt = content.fault() == null && lexer.next(content.end()) == Token.CLOSE_OBJECT
				&& lexer.end() == end;
		return isAllOfIt ? reply.substring(content.start(), content.end()) : null;
	}

}
