package io.github.jsonguardrail;

import java.io.Serializable;
import java.util.List;

import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.service.tool.ToolExecution;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Tells why replies or tool calls were rejected. It is the cause of the
 * {@code OutputGuardrailException} that a failed call throws, and the {@code cause()} of
 * the guardrail's own failures.
 * <p>
 * The message has paths and kinds of problem, and no text from a reply.
 * {@link #attempts()} has the text.
 * <p>
 * A call can also end in other ways:
 * <ul>
 * <li>A provider's error passes through as it is, and is not retried. So does an
 * exception from memory, a request transformer or a {@code TokenStream} listener.</li>
 * <li>An exception from a rule, a validator or a guardrail subclass is the cause of the
 * {@code OutputGuardrailException}, in place of this one. An exception from the type's
 * constructor or deserializer only rejects the reply.</li>
 * <li>A blocking call whose thread is interrupted sends no further reprompt, and throws
 * {@code CancellationException}.</li>
 * </ul>
 * <p>
 * An {@code Error} on a streaming client's own thread ends the call only if the client
 * reports it. A {@code VirtualMachineError} from chat memory reaches a blocking caller,
 * but LangChain4j announces no end, so that call's observation stays open.
 */
public final class InvalidReplyException extends RuntimeException {

	private static final long serialVersionUID = 1L;

	/** The rejected replies. */
	private final List<Attempt> attempts;

	private final transient @Nullable TokenUsage tokenUsage;

	private final transient @Nullable List<ToolExecution> toolExecutions;

	/**
	 * Creates an exception.
	 * @param message the message
	 * @param attempts the rejected replies, oldest first
	 * @param tokenUsage the tokens that the call spent, if known
	 */
	public InvalidReplyException(String message, List<Attempt> attempts, @Nullable TokenUsage tokenUsage) {
		this(message, attempts, tokenUsage, List.of());
	}

	/**
	 * Creates an exception for a call in which tools may have run.
	 * @param message the message
	 * @param attempts the rejected replies or tool calls, oldest first
	 * @param tokenUsage the tokens that the call spent, if known
	 * @param toolExecutions the tools that ran
	 */
	public InvalidReplyException(String message, List<Attempt> attempts, @Nullable TokenUsage tokenUsage,
			List<ToolExecution> toolExecutions) {
		super(message);
		this.toolExecutions = List.copyOf(toolExecutions);
		this.attempts = List.copyOf(attempts);
		this.tokenUsage = tokenUsage;
	}

	/**
	 * Returns the rejected replies. Where rejected tool calls ended the call, each of
	 * those is an attempt, with its arguments as the reply.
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
	 * Returns the tools that ran before the call failed, whose actions may have to be
	 * undone. A tool that threw is listed as failed. A rejected call is not listed, and
	 * nor is a repeat that got an earlier result.
	 * @return the runs in the order in which they ended, or none in a deserialized
	 * exception
	 */
	public List<ToolExecution> toolExecutions() {
		return (this.toolExecutions != null) ? this.toolExecutions : List.of();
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
