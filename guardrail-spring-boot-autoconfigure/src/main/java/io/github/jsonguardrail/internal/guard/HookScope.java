package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Carries a verdict between the protected methods of a user's subclass, for the length of
 * one {@code validate}. Those methods have fixed signatures with no room for problems, so
 * the verdict travels beside them on the thread. A reply is then read once, however they
 * are overridden. A guardrail that is no subclass, proxy or spy never opens a scope.
 */
public final class HookScope {

	private static final ThreadLocal<@Nullable HookScope> CURRENT = new ThreadLocal<>();

	/**
	 * The guard that the guardrail was built with, which is the same instance behind any
	 * proxy.
	 */
	private final Guard owner;

	/** Null where LangChain4j or the user, and not the attempt loop, is the caller. */
	private final @Nullable Reply reply;

	private Input input = Input.UNKNOWN;

	/** The verdict on the text that was last read. */
	private @Nullable Verdict verdict;

	HookScope(Guard owner, @Nullable Reply reply) {
		this.owner = owner;
		this.reply = reply;
	}

	/** Returns whether the current thread is within a scope of a guardrail. */
	public static boolean isOpen(Guard owner) {
		HookScope current = CURRENT.get();
		return current != null && current.belongsTo(owner);
	}

	/**
	 * Returns whether the attempt loop is calling a guardrail on this thread. That one
	 * may have handed the reply on to another.
	 */
	public static boolean isAnyInAttemptLoop() {
		HookScope current = CURRENT.get();
		return current != null && current.isInAttemptLoop();
	}

	/** Runs an action in the guardrail's current scope, or else in a new one. */
	public static <R> R within(Guard owner, Function<HookScope, R> action) {
		HookScope current = CURRENT.get();
		if (current != null && current.belongsTo(owner)) {
			return action.apply(current);
		}
		HookScope opened = new HookScope(owner, null);
		return opened.run(() -> action.apply(opened));
	}

	@SuppressWarnings("ReferenceEquality") // Two guardrails of one type have two scopes.
	private boolean belongsTo(Guard guard) {
		return this.owner == guard;
	}

	<R> R run(Supplier<R> action) {
		HookScope outer = CURRENT.get();
		CURRENT.set(this);
		try {
			return action.get();
		}
		finally {
			CURRENT.set(outer);
		}
	}

	public boolean isInAttemptLoop() {
		return this.reply != null;
	}

	/** Sets the input against which later texts are checked, outside the attempt loop. */
	public void checkAgainst(Input newInput) {
		this.input = newInput;
	}

	/**
	 * Reads a text, and remembers the verdict. The second half of the pipeline runs
	 * later, after any override has had its say.
	 */
	public Verdict read(String text, Pipeline pipeline) {
		Verdict read = pipeline.read(text,
				(this.reply != null) ? this.reply.requested() : this.owner.requestedByReprompt());
		remember(read);
		return read;
	}

	public Input input() {
		return this.input;
	}

	/** Returns the verdict on the text that was last read, if there is one. */
	public @Nullable Verdict verdict() {
		return this.verdict;
	}

	public void remember(@Nullable Verdict latest) {
		this.verdict = latest;
	}

	/**
	 * Returns the rejection of a text. A subclass may have rejected it without the usual
	 * reading, or in spite of it.
	 */
	public Verdict rejectionOf(String text) {
		Verdict known = (this.verdict != null && !(this.verdict instanceof Verdict.Accepted)) ? this.verdict
				: read(text, this.owner.pipeline());
		Verdict rejection = (known instanceof Verdict.Accepted)
				? Verdict.rejected(List.of(new Problem("$", Problem.Kind.INVALID_VALUE, "the answer was not accepted")))
				: known;
		remember(rejection);
		return rejection;
	}

	/** Returns the configured reprompt for a rejected text. */
	public String repromptFor(String text) {
		if (this.reply != null && this.reply.element()) {
			return "";
		}
		return this.owner.settings()
			.reprompt()
			.fill(rejectionOf(text).problems(), (this.reply != null) ? this.reply.format() : this.owner.format());
	}

	boolean wasRepaired() {
		return this.verdict instanceof Verdict.Accepted accepted && accepted.repaired();
	}

}
