package io.github.jsonguardrail.internal.reply;

import io.github.jsonguardrail.internal.reply.syntax.Block;

/**
 * How a reply is read.
 *
 * @param strict whether each property that is not nullable and has no default must be
 * there, in its own JSON type
 * @param repair whether to mend syntax that has one reading
 * @param maxLength the most characters in a reply
 * @param maxDepth the deepest nesting
 * @param plain whether to accept whatever a plain Jackson mapper binds, as the
 * guardrail's two public constructors do
 */
public record ReadOptions(boolean strict, boolean repair, int maxLength, int maxDepth, boolean plain) {

	/** Creates the options of a bean, a builder or a tool, which are never plain. */
	public ReadOptions(boolean strict, boolean repair, int maxLength, int maxDepth) {
		this(strict, repair, maxLength, maxDepth, false);
	}

	/** Returns whether a block is valid JSON, or may be mended. */
	boolean allows(Block block) {
		return block.unmendable() == null && (block.mendable() == null || this.repair);
	}

}
