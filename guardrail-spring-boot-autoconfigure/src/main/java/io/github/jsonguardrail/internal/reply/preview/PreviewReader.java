package io.github.jsonguardrail.internal.reply.preview;

import java.io.IOException;
import java.util.Optional;

import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import org.jspecify.annotations.Nullable;

/**
 * Turns the chunks of one streamed reply into previews: the answer so far, bound but
 * unchecked. Not thread-safe.
 */
public final class PreviewReader<T> {

	/** Up to this many characters of an answer, every change gives a preview. */
	private static final int SHORT_ANSWER = 4096;

	/**
	 * Past that, a preview waits until this fraction of the characters is new. Each
	 * preview binds from the start, so only geometric steps keep the sum linear.
	 */
	private static final int THINNING = 32;

	private final BoundType bound;

	private final ObjectReader binder;

	private final ReadOptions options;

	private final RequestedFormat asked;

	private final SurroundingText prose = new SurroundingText();

	private long replyLength;

	/** The block that the reply is inside of. */
	private @Nullable DraftParser open;

	/** The block from which the last preview was made, or failed to bind. */
	private @Nullable DraftParser tried;

	/** How many characters have been read in blocks that count as answers. */
	private int answered;

	private int answeredAtLastTry;

	private String lastJson = "";

	public PreviewReader(BoundType bound, ReadOptions options, RequestedFormat asked) {
		this.bound = bound;
		this.binder = bound.mapper().readerFor(bound.content());
		this.options = options;
		this.asked = asked;
	}

	/**
	 * Reads the next chunk. No text makes it throw.
	 * @return a new preview, or null where none is due
	 */
	public @Nullable T append(String chunk) {
		this.replyLength += chunk.length();
		if (this.replyLength > this.options.maxLength() || this.bound.shape() instanceof Shape.Scalar) {
			return null;
		}
		DraftParser answer = null;
		int answerEnd = 0;
		for (int i = 0; i < chunk.length(); i++) {
			DraftParser block = read(chunk.charAt(i));
			if (block != null && block.isAnswer() && !this.prose.hidesBlock()) {
				answer = block;
				answerEnd = i + 1;
				this.answered++;
			}
		}
		return (answer != null && isDue(answer) && !SurroundingText.endsReasoning(chunk, answerEnd)) ? preview(answer)
				: null;
	}

	/**
	 * Reads one character, and returns the block that it went on with, if any.
	 */
	private @Nullable DraftParser read(char c) {
		DraftParser block = this.open;
		if (block != null && !block.accept(c)) {
			this.prose.blockBroke(block.isAnswer());
			block = null;
		}
		if (block == null && (c == '{' || c == '[')) {
			block = begin(c);
		}
		this.prose.append(c);
		this.open = block;
		if (block != null && block.isComplete()) {
			this.prose.blockEnded();
			this.open = null;
		}
		return block;
	}

	private @Nullable DraftParser begin(char opener) {
		SurroundingText.Position position = this.prose.reachOpener();
		if (position == SurroundingText.Position.IN_BROKEN_BLOCK) {
			return null;
		}
		Draft draft = new Draft(ExpectedValue.of(this.bound.shape()), this.asked.envelope(),
				position == SurroundingText.Position.SET_APART);
		DraftParser block = new DraftParser(draft, this.options.maxDepth());
		return block.accept(opener) ? block : null;
	}

	/**
	 * Returns whether to bind a preview now. The first and the last of a block are always
	 * made, since together they cost no more than reading it twice.
	 */
	private boolean isDue(DraftParser answer) {
		return answer != this.tried || answer.isComplete() || this.answered <= SHORT_ANSWER
				|| this.answered - this.answeredAtLastTry >= this.answered / THINNING;
	}

	private @Nullable T preview(DraftParser answer) {
		this.tried = answer;
		this.answeredAtLastTry = this.answered;
		String json = answer.toJson();
		T preview = (json.isEmpty() || json.equals(this.lastJson)) ? null : bind(json);
		if (preview != null) {
			this.lastJson = json;
		}
		return preview;
	}

	@SuppressWarnings("unchecked")
	private @Nullable T bind(String json) {
		try {
			Object value = this.binder.readValue(json);
			return (T) ((value != null && this.bound.isOptional()) ? Optional.of(value) : value);
		}
		catch (IOException | RuntimeException | StackOverflowError ex) {
			// More of the answer may bind. If not, reading the whole reply says why.
			return null;
		}
	}

}
