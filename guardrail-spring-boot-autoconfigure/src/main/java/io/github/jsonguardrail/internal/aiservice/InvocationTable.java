package io.github.jsonguardrail.internal.aiservice;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

import dev.langchain4j.invocation.InvocationContext;
import io.github.jsonguardrail.internal.loop.CallObserver;
import org.jspecify.annotations.Nullable;

/**
 * The calls in progress, by their id. A model may drop a request and never answer, and no
 * event then ends the call. So a call that waits for its model is held weakly, and lives
 * only as long as the model keeps its callback or the caller its future.
 */
final class InvocationTable {

	private final Map<UUID, Row> rows = new ConcurrentHashMap<>();

	private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();

	void addGuarded(UUID id, GuardedInvocation call) {
		Row row = new Row(id, call, call.log().watch(), this.dropped);
		row.held = call;
		add(row);
	}

	void addUnguarded(InvocationContext invocation) {
		add(new Row(invocation.invocationId(), invocation, CallObserver.Watch.NONE, this.dropped));
	}

	private void add(Row row) {
		for (Reference<?> gone = this.dropped.poll(); gone instanceof Row stale; gone = this.dropped.poll()) {
			if (this.rows.remove(stale.id, stale)) {
				stale.watch.ended(CallObserver.Outcome.CANCELLED, null);
			}
		}
		this.rows.put(row.id, row);
	}

	/**
	 * Keeps a call alive, or with null leaves that to its model. The call is passed in,
	 * and not read from its row, since nothing else may keep it alive up to this moment.
	 */
	void hold(UUID id, @Nullable GuardedInvocation call) {
		Row row = this.rows.get(id);
		if (row != null) {
			row.held = call;
		}
	}

	/**
	 * Returns a guarded call, the context of one that is not guarded, or null.
	 */
	@Nullable Object get(@Nullable UUID id) {
		Row row = (id != null) ? this.rows.get(id) : null;
		return (row != null) ? row.get() : null;
	}

	void end(InvocationContext invocation, CallObserver.Outcome outcome, @Nullable Throwable error) {
		Row row = this.rows.remove(invocation.invocationId());
		if (row != null && row.get() instanceof GuardedInvocation call) {
			call.log().end(outcome, error);
		}
		else if (row != null) {
			row.watch.ended(outcome, error);
		}
	}

	private static final class Row extends WeakReference<Object> {

		private final UUID id;

		private final CallObserver.Watch watch;

		@SuppressWarnings("UnusedVariable") // It only keeps the referent reachable.
		private volatile @Nullable Object held;

		Row(UUID id, Object call, CallObserver.Watch watch, ReferenceQueue<Object> queue) {
			super(call, queue);
			this.id = id;
			this.watch = watch;
		}

	}

}
