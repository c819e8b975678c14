package io.github.jsonguardrail.internal.reply;

import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.reply.syntax.Block;
import io.github.jsonguardrail.internal.reply.syntax.ExpectedAnswer;
import io.github.jsonguardrail.internal.reply.syntax.ReplyScanner;
import io.github.jsonguardrail.internal.shape.jackson.UsualForm;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of binding a reply's likely answer where it stands, before the reply is
 * scanned. Jackson then has found the block's end and shown it to be valid, so the
 * scanner need not parse it, and an ordinary reply is parsed only once. Without this,
 * reading takes over twice as long as Jackson alone. A wrong guess costs time, and never
 * changes the result.
 *
 * @param block the block with any envelope, or null where it did not bind
 * @param json the JSON that was bound, without the envelope, or null where it did not
 * bind
 * @param binding what Jackson gave, or null where nothing was tried
 */
record EarlyBinding(@Nullable Block block, @Nullable String json, @Nullable Binding<Object> binding) {

	static final EarlyBinding NONE = new EarlyBinding(null, null, null);

	static EarlyBinding attempt(ObjectReader binder, @Nullable UsualForm form, String reply, ExpectedAnswer expected) {
		int start = ReplyScanner.likelyAnswerStart(reply);
		int inEnvelope = expected.envelopeContent(reply, start);
		int content = (inEnvelope >= 0) ? inEnvelope : start;
		// Only objects and arrays are worth it, since a scalar is quick to scan.
		if (Chars.at(reply, content) != '{' && Chars.at(reply, content) != '[') {
			return NONE;
		}
		Binding<Object> binding = Binding.at(binder, form, reply, content);
		if (binding.failure() != null) {
			return new EarlyBinding(null, null, binding);
		}
		int end = (inEnvelope >= 0) ? endOfEnvelope(reply, binding.end()) : binding.end();
		return new EarlyBinding((end >= 0) ? new Block(start, end, true, null, null) : null,
				reply.substring(content, binding.end()), binding);
	}

	private static int endOfEnvelope(String reply, int contentEnd) {
		int closer = JsonText.skipSpace(reply, contentEnd);
		return (Chars.at(reply, closer) == '}') ? closer + 1 : -1;
	}

	/**
	 * Returns the JSON of a block, without any envelope, if that is the block that was
	 * bound.
	 */
	@Nullable String jsonOf(Block found) {
		return (this.block != null && this.block.start() == found.start()) ? this.json : null;
	}

	/** Returns whether what was bound lies inside a block, which is then its envelope. */
	boolean isInside(Block found) {
		return this.binding != null && this.binding.start() > found.start();
	}

	/**
	 * Returns the binding, good or failed, if it was of exactly the JSON that has become
	 * the answer.
	 */
	@Nullable Binding<Object> of(String answer, String reply) {
		if (this.binding == null) {
			return null;
		}
		return ((this.json != null) ? this.json.equals(answer) : reply.startsWith(answer, this.binding.start()))
				? this.binding : null;
	}

}
