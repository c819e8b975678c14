package io.github.jsonguardrail;

import java.io.Serializable;
import java.util.List;

import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Tells why replies were rejected. It is the cause of the
 * {@code OutputGuardrailException} that a failed call throws, and the {@code cause()} of
 * the guardrail's own failures.
 * <p>
 * The message has paths and kinds of problem, and no text from a reply.
 * {@link #attempts()} has the text.
 */
public final class InvalidReplyException extends RuntimeException {

	private static final long serialVersionUID = 1L;

	/** The rejected replies. */
	private final List<Attempt> attempts;

	private final transient @Nullable TokenUsage tokenUsage;

	/**
	 * Creates an exception.
	 * @param message the message
	 * @param attempts the rejected replies, oldest first
	 * @param tokenUsage the tokens that the call spent, if known
	 */
	public InvalidReplyException(String message, List<Attempt> attempts, @Nullable TokenUsage tokenUsage) {
		super(message);
		this.attempts = List.copyOf(attempts);
		this.tokenUsage = tokenUsage;
	}

	/**
	 * Returns the rejected replies.
	 * @return the attempts, oldest first
	 */
	public List<Attempt> attempts() {
		return this.attempts;
	}

	/**
	 * Returns what was wrong with the last reply.
	 * @return its problems
	 */
	public List<Problem> problems() {
		return this.attempts.isEmpty() ? List.of() : this.attempts.get(this.attempts.size() - 1).problems();
	}

	/**
	 * Returns the tokens spent on all model calls of the service call.
	 * @return the sum, or null where the model reported none
	 */
	public @Nullable TokenUsage tokenUsage() {
		return this.tokenUsage;
	}

	/**
	 * One rejected reply.
	 *
	 * @param reply its text, which is empty if it had none
	 * @param problems what was wrong with it
	 */
	public record Attempt(String reply, List<Problem> problems) implements Serializable {

		/**
		 * Creates an attempt.
		 * @param reply its text
		 * @param problems what was wrong with it
		 */
		public Attempt {
			problems = List.copyOf(problems);
		}

	}

}
