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
 * The tools that have run in one call, and the calls that it has held for a person.
 * <p>
 * After a reprompt or a rejected tool call, a model often repeats the calls that it has
 * already made. So at each such time every run gets one <em>replay</em>: the next equal
 * call uses it up, and gets the earlier result instead of running. Thread-safe, and each
 * look-up takes constant time.
 */
public final class ToolRuns {

	private final List<ToolRun> started = new ArrayList<>();

	/** The runs of each action, which is a tool's name with its bound values. */
	private final Map<Object, Replays> byAction = new HashMap<>();

	/**
	 * The runs that answered each call. A call that used a replay has the earlier run.
	 */
	private final Map<ToolExecutionRequest, Deque<ToolRun>> byRequest = new HashMap<>();

	/** The call that first held each action. */
	private final Map<Object, ToolRun> held = new HashMap<>();

	/** The calls of streamed replies that were given up before their end. */
	private final Set<ToolExecutionRequest> abandoned = Collections.newSetFromMap(new IdentityHashMap<>(2));

	/** How often replays have been granted. */
	private int grants;

	private boolean closed;

	/** Gives each run so far one replay. Replays do not add up. */
	synchronized void grantReplays() {
		this.grants++;
	}

	/**
	 * Keeps the tool calls of a rejected reply from starting. One that started now would
	 * get no replay, and would run twice when the model repeats it.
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
	 * Uses up a replay on an action.
	 * @return the run that had it, which may still be in flight, or else null
	 */
	public synchronized @Nullable ToolRun useReplay(Object action, ToolExecutionRequest request) {
		Replays replays = mayStart(request) ? this.byAction.get(action) : null;
		ToolRun earlier = (replays != null) ? replays.use(this.grants) : null;
		if (earlier != null) {
			answer(request, earlier);
		}
		return earlier;
	}

	/**
	 * Notes that a run starts, if it may.
	 * @param action what it does, or null where it is to earn no replay
	 * @return whether it may
	 */
	public synchronized boolean start(ToolRun run, @Nullable Object action) {
		if (!mayStart(run.request())) {
			return false;
		}
		this.started.add(run);
		answer(run.request(), run);
		if (action != null) {
			this.byAction.computeIfAbsent(action, (unseen) -> new Replays()).add(run, this.grants);
		}
		return true;
	}

	/** Notes that a call awaits a person. It counts as accepted, but only once. */
	public synchronized void hold(ToolRun call, Object action) {
		if (this.held.putIfAbsent(action, call) == null) {
			this.started.add(call);
		}
		answer(call.request(), call);
	}

	/** Returns the id under which this service call has held an action, if it has. */
	public synchronized @Nullable String heldAs(Object action) {
		ToolRun call = this.held.get(action);
		return (call != null) ? call.actionId() : null;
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
		return this.started.stream().filter((run) -> run.actionId() == null).toList();
	}

	/** Returns the checked calls that were let run or held, and not rolled back. */
	synchronized List<ToolCall> acceptedCalls() {
		return this.started.stream()
			.filter((run) -> !run.isRolledBack())
			.map(ToolRun::checked)
			.filter(Objects::nonNull)
			.toList();
	}

	/**
	 * The runs of one action. They get their replays when the action is next looked up.
	 */
	private static final class Replays {

		private final Deque<ToolRun> withReplay = new ArrayDeque<>(1);

		private final Deque<ToolRun> withoutReplay = new ArrayDeque<>(1);

		private int grantsSeen;

		void add(ToolRun run, int grants) {
			catchUp(grants);
			this.withoutReplay.add(run);
		}

		@Nullable ToolRun use(int grants) {
			catchUp(grants);
			for (ToolRun run = this.withReplay.poll(); run != null; run = this.withReplay.poll()) {
				if (!run.result().isDone() || run.effect() != null) {
					this.withoutReplay.add(run);
					return run;
				}
			}
			return null;
		}

		private void catchUp(int grants) {
			while (grants != this.grantsSeen && !this.withoutReplay.isEmpty()) {
				this.withReplay.addFirst(this.withoutReplay.removeLast());
			}
			this.grantsSeen = grants;
		}

	}

}
