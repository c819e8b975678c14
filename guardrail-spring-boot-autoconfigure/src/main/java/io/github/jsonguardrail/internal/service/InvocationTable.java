package io.github.jsonguardrail.internal.service;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

import dev.langchain4j.invocation.InvocationContext;
import io.github.jsonguardrail.internal.call.CallRecord;
import io.github.jsonguardrail.internal.guard.CallObserver;
import org.jspecify.annotations.Nullable;

/**
 * The calls in progress on one service, by their id, which is all that LangChain4j tells
 * a model or a tool of its call.
 * <p>
 * A model may drop a request and never answer, and no event then ends the call. So a call
 * that waits for its model is held weakly, and lives only as long as the model keeps its
 * callback or the caller its future.
 */
final class InvocationTable {

	private final Map<UUID, Row> rows = new ConcurrentHashMap<>();

	private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();

	/**
	 * Adds a call, and ends those that the garbage collector has found abandoned.
	 * @param call null where its method is not guarded
	 * @param record the record of a call that is not guarded, where it has tools
	 */
	void add(InvocationContext invocation, @Nullable GuardedInvocation call, @Nullable CallRecord record) {
		for (Reference<?> gone = this.dropped.poll(); gone instanceof Row stale; gone = this.dropped.poll()) {
			if (this.rows.remove(stale.id, stale)) {
				stale.watches.ended(CallObserver.Outcome.CANCELLED, null);
			}
		}
		this.rows.put(invocation.invocationId(), new Row(invocation, call, record, this.dropped));
	}

	/**
	 * Holds a call strongly, or with null only weakly. The call is passed in because the
	 * row's own weak reference could be cleared before it is read.
	 */
	void hold(UUID id, @Nullable GuardedInvocation call) {
		Row row = this.rows.get(id);
		if (row != null) {
			row.held = call;
		}
	}

	boolean contains(@Nullable UUID id) {
		return referentOf(id) != null;
	}

	/** Returns a call to a guarded method, or else null. */
	@Nullable GuardedInvocation guarded(@Nullable UUID id) {
		return (referentOf(id) instanceof GuardedInvocation call) ? call : null;
	}

	/** Returns the context of a call to a method that is not guarded, or else null. */
	@Nullable InvocationContext unguarded(@Nullable UUID id) {
		return (referentOf(id) instanceof InvocationContext invocation) ? invocation : null;
	}

	/** Returns the record of a call that has a guarded answer or tools, or else null. */
	@Nullable CallRecord recordOf(@Nullable UUID id) {
		Row row = rowOf(id);
		if (row == null) {
			return null;
		}
		return (row.get() instanceof GuardedInvocation call) ? call.answer().record() : row.unguardedRecord;
	}

	private @Nullable Object referentOf(@Nullable UUID id) {
		Row row = rowOf(id);
		return (row != null) ? row.get() : null;
	}

	private @Nullable Row rowOf(@Nullable UUID id) {
		return (id != null) ? this.rows.get(id) : null;
	}

	/**
	 * Ends a call, unless it has ended.
	 * @param cleanUp what is done with its record before anyone is told
	 */
	void end(UUID id, CallObserver.Outcome outcome, @Nullable Throwable error, Consumer<CallRecord> cleanUp) {
		Row row = this.rows.remove(id);
		if (row == null) {
			return;
		}
		if (row.get() instanceof GuardedInvocation call) {
			cleanUp.accept(call.answer().record());
			call.answer().end(outcome, error);
		}
		else if (row.unguardedRecord != null) {
			cleanUp.accept(row.unguardedRecord);
			row.unguardedRecord.end(outcome);
		}
		else {
			row.watches.ended(outcome, error);
		}
	}

	/** Refers weakly to a guarded call, or to the context of one that is not guarded. */
	private static final class Row extends WeakReference<Object> {

		private final UUID id;

		private final CallObserver.Watch watches;

		/**
		 * A guarded call holds its own record, so that the two are collected together.
		 */
		private final @Nullable CallRecord unguardedRecord;

		@SuppressWarnings("UnusedVariable") // It only keeps the referent reachable.
		private volatile @Nullable Object held;

		Row(InvocationContext invocation, @Nullable GuardedInvocation call, @Nullable CallRecord record,
				ReferenceQueue<Object> queue) {
			super((call != null) ? call : invocation, queue);
			this.id = invocation.invocationId();
			this.unguardedRecord = record;
			this.watches = (call != null) ? call.answer().watches() : CallObserver.Watch.NONE;
			this.held = call;
		}

	}

}
