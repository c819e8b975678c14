package io.github.jsonguardrail.internal.call;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import io.github.jsonguardrail.ToolCall;
import org.jspecify.annotations.Nullable;

/**
 * The tools that have run in one call, and their <em>holds</em>. After a reprompt or a
 * rejected tool call, a model often repeats the calls that it has already made. So at
 * each such time every run gets one hold: the next equal call uses it up, and gets the
 * earlier result instead of running. Thread-safe, and each look-up takes constant time.
 */
public final class ToolRuns {

	private final List<ToolRun> started = new ArrayList<>();

	/** The runs of each action, which is a tool's name with its bound values. */
	private final Map<Object, Holds> byAction = new HashMap<>();

	/** The runs that answered each call. A call that used a hold has the earlier run. */
	private final Map<ToolExecutionRequest, Deque<ToolRun>> byRequest = new HashMap<>();

	/** The calls of streamed replies that were given up before their end. */
	private final Set<ToolExecutionRequest> abandoned = Collections.newSetFromMap(new IdentityHashMap<>(2));

	/** How often holds have been granted. */
	private int grants;

	private boolean closed;

	/** Gives each run so far one hold. Holds do not add up. */
	synchronized void grantHolds() {
		this.grants++;
	}

	/**
	 * Keeps the tool calls of a rejected reply from starting. One that started now would
	 * get no hold, and would run twice when the model repeats it.
	 */
	synchronized void abandon(List<ToolExecutionRequest> calls) {
		this.abandoned.addAll(calls);
	}

	/** Lets no further tool start. */
	public synchronized void close() {
		this.closed = true;
	}

	public synchronized boolean isClosed() {
		return this.closed;
	}

	/** Returns whether a call is still wanted. */
	public synchronized boolean mayStart(ToolExecutionRequest request) {
		return !this.closed && !this.abandoned.contains(request);
	}

	/**
	 * Uses up a hold on an action.
	 * @return the run that had it, which may still be in flight, or else null
	 */
	public synchronized @Nullable ToolRun useHold(Object action, ToolExecutionRequest request) {
		Holds holds = mayStart(request) ? this.byAction.get(action) : null;
		ToolRun earlier = (holds != null) ? holds.use(this.grants) : null;
		if (earlier != null) {
			answer(request, earlier);
		}
		return earlier;
	}

	/**
	 * Notes that a run starts, if it may.
	 * @param action what it does, or null where it is to earn no hold
	 * @return whether it may
	 */
	public synchronized boolean start(ToolRun run, @Nullable Object action) {
		if (!mayStart(run.request())) {
			return false;
		}
		this.started.add(run);
		answer(run.request(), run);
		if (action != null) {
			this.byAction.computeIfAbsent(action, (unseen) -> new Holds()).add(run, this.grants);
		}
		return true;
	}

	private void answer(ToolExecutionRequest request, ToolRun run) {
		this.byRequest.computeIfAbsent(request, (unseen) -> new ArrayDeque<>(1)).push(run);
	}

	/**
	 * Notes that the run which answered a call is rolled back.
	 * @return false where it has been rolled back already
	 */
	public synchronized boolean rollBack(ToolExecutionRequest request) {
		Deque<ToolRun> runs = this.byRequest.get(request);
		return runs == null || runs.stream().anyMatch((run) -> run.effect() != null && run.rollBack());
	}

	/** Returns the run that answered a call, if one did. */
	public synchronized @Nullable ToolRun runFor(ToolExecutionRequest request) {
		Deque<ToolRun> runs = this.byRequest.get(request);
		return (runs != null) ? runs.peek() : null;
	}

	/** Returns all runs in the order in which they started, the failed ones included. */
	public synchronized List<ToolRun> all() {
		return List.copyOf(this.started);
	}

	/** Returns the checked calls that were let run, less those that were rolled back. */
	List<ToolCall> acceptedCalls() {
		return all().stream()
			.filter((run) -> !run.isRolledBack())
			.map(ToolRun::checked)
			.filter(Objects::nonNull)
			.toList();
	}

	/** The runs of one action. They get their holds when the action is next looked up. */
	private static final class Holds {

		private final Deque<ToolRun> withHold = new ArrayDeque<>(1);

		private final Deque<ToolRun> withoutHold = new ArrayDeque<>(1);

		private int grantsSeen;

		void add(ToolRun run, int grants) {
			catchUp(grants);
			this.withoutHold.add(run);
		}

		@Nullable ToolRun use(int grants) {
			catchUp(grants);
			for (ToolRun run = this.withHold.poll(); run != null; run = this.withHold.poll()) {
				if (!run.result().isDone() || run.effect() != null) {
					this.withoutHold.add(run);
					return run;
				}
			}
			return null;
		}

		private void catchUp(int grants) {
			while (grants != this.grantsSeen && !this.withoutHold.isEmpty()) {
				this.withHold.addFirst(this.withoutHold.removeLast());
			}
			this.grantsSeen = grants;
		}

	}

}
