package io.github.jsonguardrail.internal.spring.approval;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.ActionNotPendingException;
import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolAction.State;
import io.github.jsonguardrail.ToolCallEvent;
import io.github.jsonguardrail.ToolCallEvent.Kind;
import io.github.jsonguardrail.internal.call.tool.HeldCall;
import io.github.jsonguardrail.internal.call.tool.HeldCallRunner;
import io.github.jsonguardrail.internal.call.tool.HeldCallRunner.Ready;
import io.github.jsonguardrail.internal.call.tool.HeldCallRunner.Recheck;
import io.github.jsonguardrail.internal.call.tool.HeldCallRunner.Rejected;
import io.github.jsonguardrail.internal.call.tool.HeldCallRunner.Unavailable;
import io.github.jsonguardrail.internal.spring.ToolEvents;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/**
 * Carries out a person's decisions. An approval checks the call again, claims its row,
 * runs the tool, and records the end. Whatever fails before the claim leaves the action
 * pending, and nothing after the claim makes it pending again.
 */
public final class JdbcApprovals implements Approvals {

	private static final Logger logger = LoggerFactory.getLogger(Approvals.class);

	private static final String RESULT_NOT_STORED = "The database did not take the result.";

	/** It has no limits of its own, since the arguments have passed their tool's. */
	private static final ObjectReader ARGUMENTS = new ObjectMapper(JsonFactory.builder()
		.streamReadConstraints(StreamReadConstraints.builder()
			.maxStringLength(Integer.MAX_VALUE)
			.maxNameLength(Integer.MAX_VALUE)
			.maxNumberLength(Integer.MAX_VALUE)
			.build())
		.build()).readerForMapOf(Object.class).with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

	private final ActionTable table;

	private final HeldCallRunner runner;

	private final ToolEvents events;

	private final List<DecisionObserver> observers;

	public JdbcApprovals(ActionTable table, HeldCallRunner runner, ToolEvents events,
			List<DecisionObserver> observers) {
		this.table = table;
		this.runner = runner;
		this.events = events;
		this.observers = observers;
	}

	@Override
	public List<ToolAction> pending() {
		return pending(null, Integer.MAX_VALUE);
	}

	@Override
	public List<ToolAction> pending(@Nullable String after, int limit) {
		Assert.isTrue(limit > 0, () -> "'limit' must be at least 1, but is " + limit);
		return this.table.pending((after != null) ? require(after) : null, limit).stream().map(this::view).toList();
	}

	@Override
	public List<ToolAction> started() {
		return this.table.started().stream().map(this::view).toList();
	}

	@Override
	public Optional<ToolAction> find(String id) {
		Assert.notNull(id, "'id' must not be null");
		return this.table.find(id).map(this::view);
	}

	@Override
	public ToolAction approve(String id, String by) {
		Assert.hasText(by, "'by' must name who approves");
		Assert.state(!TransactionSynchronizationManager.isActualTransactionActive(),
				"An action cannot be approved inside a transaction, whose rollback would undo a tool that is "
						+ "recorded as run. Call approve outside @Transactional code.");
		StoredAction action = requirePending(id);
		Recheck recheck = this.runner.recheck(action.call());
		if (recheck instanceof Unavailable unavailable) {
			throw new IllegalStateException(
					"The %s cannot run here, and stays pending. %s".formatted(action, unavailable.reason()));
		}
		if (recheck instanceof Rejected rejected) {
			return announce(Kind.REJECTED, decide(action, State.REJECTED, by, rejected.reason()), rejected.problems());
		}
		Ready ready = (Ready) recheck;
		MethodSecurity.check(ready);
		StoredAction ended = run(ready, decide(action, State.STARTED, by, null));
		recordEnd(ended);
		return announce(Kind.APPROVED, ended, List.of());
	}

	@Override
	public ToolAction deny(String id, String by, String reason) {
		Assert.hasText(by, "'by' must name who denies");
		Assert.notNull(reason, "'reason' must not be null");
		return announce(Kind.DENIED, decide(requirePending(id), State.DENIED, by, reason), List.of());
	}

	@Override
	public ToolAction settle(String id, String by, State outcome) {
		Assert.hasText(by, "'by' must name who settles");
		Assert.isTrue(outcome == State.SUCCEEDED || outcome == State.FAILED, "'outcome' must be SUCCEEDED or FAILED");
		StoredAction action = require(id);
		Assert.state(action.state() != State.PENDING, () -> "The " + action + " is pending, so approve or deny it");
		StoredAction settled = action.ended(outcome, "Settled by " + by);
		if (!this.table.settle(settled)) {
			throw new ActionNotPendingException(id, require(id).state());
		}
		return publish(Kind.SETTLED, settled, by, List.of());
	}

	/**
	 * Publishes the expiry of one action, unless another JVM gets to it first.
	 * @return false where there was none
	 */
	boolean announceNextExpiry() {
		Optional<StoredAction> overdue = this.table.findOverdue();
		overdue.filter(this.table::claimExpiry).ifPresent((action) -> publish(Kind.EXPIRED, action, null, List.of()));
		return overdue.isPresent();
	}

	private StoredAction require(String id) {
		Assert.notNull(id, "'id' must not be null");
		// The id may be anyone's text, so it stays out of the message.
		return this.table.find(id).orElseThrow(() -> new NoSuchElementException("No action has this id"));
	}

	private StoredAction requirePending(String id) {
		StoredAction action = require(id);
		if (action.state() != State.PENDING) {
			throw new ActionNotPendingException(id, action.state());
		}
		return action;
	}

	private StoredAction decide(StoredAction action, State state, String by, @Nullable String result) {
		return this.table.decide(action, state, by, result).orElseThrow(() -> {
			State found = require(action.id()).state();
			// A row can refuse and stay pending where the clock has just been set back.
			return (found != State.PENDING) ? new ActionNotPendingException(action.id(), found)
					: new ConcurrencyFailureException("The " + action + " could not be changed, and stays pending");
		});
	}

	private static StoredAction run(Ready ready, StoredAction started) {
		try {
			return started.ended(State.SUCCEEDED, ready.tool().call());
		}
		catch (Throwable ex) {
			if (ex instanceof InterruptedException) {
				Thread.currentThread().interrupt();
			}
			// A tool's message often quotes its arguments, so only the row has it.
			logger.warn("The approved {} failed with {}", started, ex.getClass().getName());
			return started.ended(State.FAILED, ex.toString());
		}
	}

	/**
	 * Stores how a tool ended, or else that it did. It never throws, since the approver
	 * would take an exception to mean that the tool has not run.
	 */
	private void recordEnd(StoredAction ended) {
		// A pool gives no connection to an interrupted thread.
		boolean interrupted = Thread.interrupted();
		if (!tryToRecord(ended) && !tryToRecord(ended.ended(ended.state(), RESULT_NOT_STORED))) {
			logger.error("The {} has {}, but the database still shows it as STARTED", ended, ended.state());
		}
		if (interrupted) {
			Thread.currentThread().interrupt();
		}
	}

	private boolean tryToRecord(StoredAction ended) {
		try {
			this.table.end(ended);
			return true;
		}
		catch (RuntimeException ex) {
			logger.warn("The result of the {} cannot be stored", ended, ex);
			return false;
		}
	}

	private ToolAction announce(Kind kind, StoredAction decided, List<Problem> problems) {
		ToolAction action = publish(kind, decided, decided.decidedBy(), problems);
		this.observers.forEach((observer) -> observer.decided(action));
		return action;
	}

	private ToolAction publish(Kind kind, StoredAction stored, @Nullable String by, List<Problem> problems) {
		ToolAction action = view(stored);
		String reason = (kind == Kind.REJECTED || kind == Kind.DENIED) ? action.result() : null;
		this.events.publish(new ToolCallEvent(kind, action.service(), action.tool(), stored.call().arguments(),
				action.memoryId(), action.id(), reason, by, problems));
		return action;
	}

	private ToolAction view(StoredAction action) {
		HeldCall call = action.call();
		return new ToolAction(action.id(), action.state(), call.service(), call.tool(), argumentsOf(action),
				call.reason(), this.runner.memoryIdOf(call), action.heldAt(), action.decidedBy(), action.decidedAt(),
				action.result());
	}

	private static Map<String, @Nullable Object> argumentsOf(StoredAction action) {
		try {
			return Collections.unmodifiableMap(ARGUMENTS.readValue(action.call().arguments()));
		}
		catch (JsonProcessingException ex) {
			// Jackson's message would quote them.
			throw new IllegalStateException("The stored arguments of the " + action + " are not a JSON object");
		}
	}

}
