package io.github.jsonguardrail.internal.spring.approval;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

import javax.sql.DataSource;

import io.github.jsonguardrail.ToolAction.State;
import io.github.jsonguardrail.internal.call.tool.HeldCall;
import io.github.jsonguardrail.internal.call.tool.HeldCallStore;
import io.github.jsonguardrail.internal.spring.ApprovalSettings;
import io.github.jsonguardrail.internal.spring.InvalidDeclarationException;
import org.jspecify.annotations.Nullable;

import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcOperations;

/**
 * The table of actions. Each change of state is one {@code UPDATE} that names the state
 * it starts from, so of several JVMs that try it, exactly one succeeds.
 * <p>
 * An action that is too old is left out of the pending ones at once. A look-up marks its
 * row {@code OVERDUE}, which users see as expired. The row becomes {@code EXPIRED} in the
 * one JVM that then publishes the event. A look-up cannot publish it, since it may be in
 * a tool call, where a listener must not add to the conversation.
 */
public final class ActionTable implements HeldCallStore {

	/** The name of a bean that is preferred to the application's main data source. */
	public static final String DATA_SOURCE = "guardrailDataSource";

	private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}");

	private static final int HOLD_ATTEMPTS = 5;

	private static final String SELECT = """
			SELECT primary_id, action_id, state, held_at, service, service_type, tool, parameters, arguments, reason, \
			memory_id_type, memory_id, fingerprint, decided_by, decided_at, result FROM guardrail_action WHERE\s""";

	/** H2 sorts by the index only if the order names all its columns, even the state. */
	private static final String OLDEST_FIRST = " ORDER BY state, held_at, primary_id";

	private final Database database;

	private final Platform platform;

	private final Clock clock;

	private final Duration expiresAfter;

	/**
	 * Opens the table, and creates it if the settings say so.
	 * @throws InvalidDeclarationException if the database is not fit to keep actions
	 */
	public ActionTable(DataSource dataSource, ApprovalSettings settings, Clock clock) {
		this.database = new Database(dataSource);
		this.platform = this.database.transact((jdbc) -> Objects.requireNonNull(jdbc.execute(Platform::of)));
		this.clock = clock;
		this.expiresAfter = settings.expiresAfter();
		new ActionSchema(this.database, this.platform).prepare(settings.initializeSchema());
		try {
			flush();
		}
		catch (DataAccessException ex) {
			throw new InvalidDeclarationException(ActionSchema.SOURCE,
					"H2 refuses CHECKPOINT, without which an action could run again after a crash",
					"Connect to H2 as a user with admin rights.", ex);
		}
	}

	@Override
	public Receipt hold(HeldCall call) {
		for (int attempt = 1;; attempt++) {
			try {
				return write((jdbc) -> insert(jdbc, call));
			}
			catch (DuplicateKeyException | ConcurrencyFailureException ex) {
				// The same call is pending, unless it has expired or was just decided.
				KnownAction latest = findLatest(call.fingerprint());
				if (latest != null && latest.state() == State.PENDING) {
					return new Receipt(latest.id(), false);
				}
				if (attempt == HOLD_ATTEMPTS) {
					throw ex;
				}
			}
		}
	}

	@Override
	public @Nullable KnownAction findLatest(String fingerprint) {
		// Of two JVMs that hold a call at once, the later one may have the lower key.
		return current(new Statement(SELECT + """
				fingerprint = ? ORDER BY CASE WHEN state = 'PENDING' THEN 0 ELSE 1 END, primary_id DESC LIMIT 1""",
				fingerprint))
			.map((action) -> new KnownAction(action.id(), action.state()))
			.orElse(null);
	}

	private Receipt insert(JdbcOperations jdbc, HeldCall call) {
		String id = UUID.randomUUID().toString();
		jdbc.update(new Statement("""
				INSERT INTO guardrail_action (action_id, pending_key, state, held_at, service, service_type, tool, \
				parameters, arguments, reason, memory_id_type, memory_id, fingerprint) \
				VALUES (?, ?, 'PENDING', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""", id, call.fingerprint(), this.clock.millis(),
				call.service(), call.serviceType(), call.tool(), call.parameters(), call.arguments(), call.reason(),
				call.memoryIdType(), call.memoryId(), call.fingerprint()));
		// A lenient MySQL cuts or replaces what does not fit, with only a warning.
		if (!jdbc.query(byId(id), ActionTable::read).get(0).call().equals(call)) {
			throw new DataIntegrityViolationException("The database changed the text of a call of " + call.tool()
					+ ". Give the table guardrail_action, and the connection, a character set for all of Unicode.");
		}
		return new Receipt(id, true);
	}

	Optional<StoredAction> find(String id) {
		// MySQL would also find an id with a space after it.
		return ID.matcher(id).matches() ? current(byId(id)) : Optional.empty();
	}

	/** Returns the action that a statement selects, and marks it if it has expired. */
	private Optional<StoredAction> current(Statement select) {
		Optional<StoredAction> found = first(select);
		if (found.isEmpty() || found.get().state() != State.PENDING
				|| found.get().heldAt().toEpochMilli() > expiredUpTo()) {
			return found;
		}
		update(new Statement("""
				UPDATE guardrail_action SET state = 'OVERDUE', pending_key = NULL \
				WHERE primary_id = ? AND state = 'PENDING'""", found.get().primaryId()));
		// A JVM whose clock is behind may have decided it first.
		return first(byId(found.get().id()));
	}

	List<StoredAction> pending(@Nullable StoredAction after, int limit) {
		long heldAt = (after != null) ? after.heldAt().toEpochMilli() : Long.MIN_VALUE;
		return query(new Statement(
				SELECT + "state = 'PENDING' AND held_at >= ? AND (held_at > ? OR primary_id > ?)" + OLDEST_FIRST
						+ " LIMIT ?",
				Math.max(heldAt, expiredUpTo() + 1), heldAt, (after != null) ? after.primaryId() : 0, limit));
	}

	/** Returns an action that has expired, and whose event is still to be published. */
	Optional<StoredAction> findOverdue() {
		return first(new Statement(SELECT + "state = 'OVERDUE'" + OLDEST_FIRST + " LIMIT 1"))
			.or(() -> current(new Statement(SELECT + "state = 'PENDING' AND held_at <= ?" + OLDEST_FIRST + " LIMIT 1",
					expiredUpTo())));
	}

	/** Returns whether this JVM is the one to publish the expiry of an overdue action. */
	boolean claimExpiry(StoredAction overdue) {
		return update(new Statement(
				"UPDATE guardrail_action SET state = 'EXPIRED' WHERE primary_id = ? AND state = 'OVERDUE'",
				overdue.primaryId()));
	}

	List<StoredAction> started() {
		return query(new Statement(SELECT + "state = 'STARTED'" + OLDEST_FIRST));
	}

	/** Returns how many actions are pending, and for how long. */
	Backlog pendingBacklog() {
		return backlog(State.PENDING, expiredUpTo());
	}

	Backlog startedBacklog() {
		return backlog(State.STARTED, Long.MIN_VALUE);
	}

	private Backlog backlog(State state, long heldAfter) {
		Statement count = new Statement(
				"SELECT COUNT(*), MIN(held_at) FROM guardrail_action WHERE state = ? AND held_at > ?", state,
				heldAfter);
		return this.database.transact((jdbc) -> jdbc.query(count, (row, number) -> {
			long size = row.getLong(1);
			return new Backlog(size, Duration.ofMillis((size > 0) ? this.clock.millis() - row.getLong(2) : 0));
		})).get(0);
	}

	/**
	 * Records a person's decision.
	 * @return the action as it now is, or empty if it was decided already or has expired
	 */
	Optional<StoredAction> decide(StoredAction action, State state, String by, @Nullable String result) {
		long now = this.clock.millis();
		boolean won = update(new Statement("""
				UPDATE guardrail_action SET state = ?, pending_key = NULL, decided_by = ?, decided_at = ?, result = ? \
				WHERE primary_id = ? AND state = 'PENDING' AND held_at > ?""", state, by, now, result,
				action.primaryId(), expiredUpTo()));
		return won ? Optional.of(action.decided(state, by, Instant.ofEpochMilli(now), result)) : Optional.empty();
	}

	/**
	 * Records how a tool has ended. That counts, even if a person has settled it since.
	 */
	void end(StoredAction ended) {
		update(new Statement("UPDATE guardrail_action SET state = ?, result = ? WHERE primary_id = ?", ended.state(),
				ended.result(), ended.primaryId()));
	}

	/** Records what a person has found, and returns whether the action had no end yet. */
	boolean settle(StoredAction settled) {
		return update(new Statement(
				"UPDATE guardrail_action SET state = ?, result = ? WHERE primary_id = ? AND state = 'STARTED'",
				settled.state(), settled.result(), settled.primaryId()));
	}

	/** Returns the last millisecond whose actions are too old to be approved. */
	private long expiredUpTo() {
		return this.clock.millis() - this.expiresAfter.toMillis();
	}

	private Optional<StoredAction> first(Statement select) {
		return query(select).stream().findFirst();
	}

	private List<StoredAction> query(Statement select) {
		return this.database.transact((jdbc) -> jdbc.query(select, ActionTable::read));
	}

	private boolean update(Statement update) {
		return write((jdbc) -> jdbc.update(update) == 1);
	}

	/** Does some work, and returns once a crash can no longer undo it. */
	private <T> T write(Function<JdbcOperations, T> work) {
		T result = this.database.transact(work);
		flush();
		return result;
	}

	private void flush() {
		if (this.platform.writesLate()) {
			this.database.transact((jdbc) -> jdbc.update("CHECKPOINT SYNC"));
		}
	}

	private static Statement byId(String id) {
		return new Statement(SELECT + "action_id = ?", id);
	}

	private static StoredAction read(ResultSet row, int number) throws SQLException {
		HeldCall call = new HeldCall(text(row, "service"), text(row, "service_type"), text(row, "tool"),
				text(row, "parameters"), text(row, "arguments"), text(row, "reason"), text(row, "memory_id_type"),
				text(row, "memory_id"), text(row, "fingerprint"));
		String state = text(row, "state");
		Long decidedAt = row.getObject("decided_at", Long.class);
		return new StoredAction(row.getLong("primary_id"), text(row, "action_id"),
				state.equals("OVERDUE") ? State.EXPIRED : State.valueOf(state), call,
				Instant.ofEpochMilli(row.getLong("held_at")), textOrNull(row, "decided_by"),
				(decidedAt != null) ? Instant.ofEpochMilli(decidedAt) : null, textOrNull(row, "result"));
	}

	private static String text(ResultSet row, String column) throws SQLException {
		return Objects.requireNonNull(textOrNull(row, column), column);
	}

	private static @Nullable String textOrNull(ResultSet row, String column) throws SQLException {
		String stored = row.getString(column);
		return (stored != null) ? StoredText.decode(stored) : null;
	}

	/**
	 * The actions in one state.
	 *
	 * @param size how many there are
	 * @param oldest how long ago the first of them was held, or zero
	 */
	record Backlog(long size, Duration oldest) {

	}

}
