package io.github.jsonguardrail.internal.output;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

import io.github.jsonguardrail.internal.reply.Reading;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a guardrail's {@code validate} has found out so far. The protected
 * methods have fixed signatures with no room for problems, so these travel beside them,
 * on the thread and for the length of that run. A reply is then read once, however they
 * are overridden.
 */
public final class HookScope {

	private static final ThreadLocal<@Nullable HookScope> CURRENT = new ThreadLocal<>();

	/** The guardrail's own output, which is the same behind any proxy. */
	private final OutputType<?> owner;

	/** Null unless the attempt loop is the caller. */
	public final @Nullable Reply reply;

	/** Those of the text that was last read, or null if it bound or none was read. */
	public @Nullable List<Problem> problems;

	public boolean repaired;

	/** The input of a reply that LangChain4j, and not the attempt loop, has checked. */
	public Input input = Input.UNKNOWN;

	HookScope(OutputType<?> owner, @Nullable Reply reply) {
		this.owner = owner;
		this.reply = reply;
	}

	/**
	 * Runs an action in the guardrail's current scope, or else in a new one.
	 */
	public static <R> R within(OutputType<?> owner, Function<HookScope, R> action) {
		HookScope current = CURRENT.get();
		return (current != null && current.owner == owner) ? action.apply(current)
				: new HookScope(owner, null).run(action);
	}

	/**
	 * Reads a text, and keeps what was wrong with it.
	 */
	public <T> Reading<T> read(OutputType<T> output, @Nullable String text, Supplier<List<Rule>> rules) {
		Reading<T> reading = output.reader()
			.read(Objects.requireNonNullElse(text, ""), (this.reply != null) ? this.reply.asked() : output.asked());
		// The attempt loop inspects the value itself, after any override has had its say.
		if (this.reply == null && reading instanceof Reading.Bound<T> accepted) {
			List<Problem> found = output.inspect(accepted.value(), accepted.json(), this.input, rules.get());
			reading = found.isEmpty() ? reading : new Reading.Refused<>(found);
		}
		this.problems = (reading instanceof Reading.Refused<T> rejected) ? rejected.problems() : null;
		this.repaired = reading instanceof Reading.Bound<T> accepted && accepted.repaired();
		return reading;
	}

	/**
	 * Returns the problems of a rejected text. A subclass may have rejected it without,
	 * or after, the usual reading.
	 */
	public List<Problem> problemsOf(String text) {
		if (this.problems == null && read(this.owner, text, List::of) instanceof Reading.Bound) {
			this.problems = List.of(new Problem("$", Problem.Kind.INVALID_VALUE, "the answer was not accepted"));
		}
		return Objects.requireNonNull(this.problems);
	}

	<R> R run(Function<HookScope, R> action) {
		HookScope outer = CURRENT.get();
		CURRENT.set(this);
		try {
			return action.apply(this);
		}
		finally {
			CURRENT.set(outer);
		}
	}

}
