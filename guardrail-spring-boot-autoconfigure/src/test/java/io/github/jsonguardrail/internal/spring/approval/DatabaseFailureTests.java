package io.github.jsonguardrail.internal.spring.approval;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import io.github.jsonguardrail.ActionNotPendingException;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolAction.State;
import io.github.jsonguardrail.ToolCallEvent;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.LoggerFactory;

import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** A database that fails runs no tool, hides no run, and gives away no argument. */
@ExtendWith(OutputCaptureExtension.class)
class DatabaseFailureTests {

	private final Unreliable database = new Unreliable();

	@Test
	void callThatCannotBeStoredFailsAndDoesNotRun() {
		try (Bank bank = new Bank(this.database)) {
			this.database.down = true;
			assertThatThrownBy(() -> bank.hold("Ann")).hasStackTraceContaining("Connection refused");
			this.database.down = false;
			assertThat(bank.paid).isEmpty();
			assertThat(bank.approvals().pending()).isEmpty();
		}
	}

	@Test
	void approvalThatCannotClaimRunsNothingAndCanBeRepeated() {
		try (Bank bank = new Bank(this.database)) {
			String id = bank.hold("Ann");
			bank.rule = (payee, context) -> this.database.down = true;
			assertThatExceptionOfType(DataAccessException.class).isThrownBy(() -> bank.approvals().approve(id, "bea"));
			assertThatExceptionOfType(DataAccessException.class)
				.isThrownBy(() -> bank.approvals().deny(id, "bea", "No"));
			assertThat(bank.paid).isEmpty();
			bank.reset();
			this.database.down = false;
			assertThat(bank.approvals().approve(id, "bea").state()).isEqualTo(State.SUCCEEDED);
		}
	}

	@Test
	void approverGetsAResultThatCannotBeRecordedAndTheActionStaysStarted(CapturedOutput output) {
		try (Bank bank = new Bank(this.database)) {
			String id = bank.hold("Ann");
			bank.beforeTool = (payee) -> this.database.down = true;
			assertThat(bank.approvals().approve(id, "bea")).extracting(ToolAction::state, ToolAction::result)
				.containsExactly(State.SUCCEEDED, "Paid 10 for 7");
			assertThat(bank.events).extracting(ToolCallEvent::kind).endsWith(ToolCallEvent.Kind.APPROVED);
			assertThat(output).contains(id + " (tool pay of teller) has SUCCEEDED, but");
			this.database.down = false;
			assertThat(bank.find(id).state()).isEqualTo(State.STARTED);
			assertThatExceptionOfType(ActionNotPendingException.class)
				.isThrownBy(() -> bank.approvals().approve(id, "bea"));
			assertThat(bank.paid).hasSize(1);
		}
	}

	@Test
	void resultIsRecordedWhereTheToolLeavesItsThreadInterrupted() {
		try (Bank bank = new Bank(this.database)) {
			String id = bank.hold("Ann");
			bank.beforeTool = (payee) -> Thread.currentThread().interrupt();
			bank.approvals().approve(id, "bea");
			assertThat(Thread.interrupted()).isTrue();
			assertThat(bank.find(id).result()).isEqualTo("Paid 10 for 7");
		}
	}

	@Test
	void gaugesWaitForADatabaseThatIsDownOnlyOnce() {
		try (Bank bank = new Bank(this.database, List.of(SimpleMeterRegistry.class))) {
			this.database.down = true;
			assertThat(Stream.of("pending", "oldest", "started")
				.map((name) -> bank.bean(MeterRegistry.class).get("guardrail.approvals." + name).gauge().value()))
				.containsOnly(Double.NaN);
			assertThat(this.database.refusals).hasValue(1);
		}
	}

	/** Each driver reports a broken constraint with the values of the row, or may. */
	@ParameterizedTest
	@EnumSource
	void textThatTheDatabaseRefusesReachesNoLogOrException(TestDatabase database, CapturedOutput output) {
		Logger spring = (Logger) LoggerFactory.getLogger("org.springframework");
		try (Bank bank = new Bank(TestDatabase.pool(database.newUrl()))) {
			bank.jdbc().execute("""
					ALTER TABLE guardrail_action ADD CONSTRAINT fussy \
					CHECK (arguments NOT LIKE '%refused%' AND result NOT LIKE 'Paid%')""");
			spring.setLevel(Level.TRACE);
			assertThatThrownBy(() -> bank.hold("secret refused")).hasStackTraceContaining("SQL state 23")
				.satisfies((ex) -> LoggerFactory.getLogger(getClass()).info("The caller logs it", ex));
			String paid = bank.hold("secret one");
			bank.tool = (payee) -> "Paid " + payee;
			assertThat(bank.approvals().approve(paid, "bea").result()).startsWith("Paid secret one");
			assertThat(bank.find(paid)).extracting(ToolAction::state, ToolAction::result)
				.containsExactly(State.SUCCEEDED, "The database did not take the result.");
			bank.tool = (payee) -> {
				throw new IllegalArgumentException(payee);
			};
			assertThat(bank.approvals().approve(bank.hold("secret two"), "bea").toString()).contains("FAILED")
				.doesNotContain("secret");
			assertThat(output).contains("cannot be stored", "IllegalArgumentException").doesNotContain("secret");
		}
		finally {
			spring.setLevel(null);
		}
	}

	@Test
	void resultBeyondTheServersLimitIsLeftOutAndTheRunIsRecorded() {
		try (Bank bank = new Bank(TestDatabase.pool(TestDatabase.MARIADB.newUrl()))) {
			int limit = bank.jdbc().queryForObject("SELECT @@max_allowed_packet", Integer.class);
			String id = bank.hold("Ann");
			bank.tool = (payee) -> "x".repeat(limit);
			assertThat(bank.approvals().approve(id, "bea").result().length()).isGreaterThan(limit);
			assertThat(bank.find(id)).extracting(ToolAction::state, ToolAction::result)
				.containsExactly(State.SUCCEEDED, "The database did not take the result.");
		}
	}

	@Test
	void callThatTheDatabaseWouldChangeIsNotStored() {
		String lenient = TestDatabase.MARIADB.newUrl() + "&jdbcCompliantTruncation=false&sessionVariables=sql_mode=''";
		try (Bank bank = new Bank(TestDatabase.pool(lenient))) {
			bank.jdbc().execute("ALTER TABLE guardrail_action MODIFY arguments TEXT CHARACTER SET latin1");
			assertThatThrownBy(() -> bank.hold("李")).hasStackTraceContaining("The database changed the text");
			assertThat(bank.approvals().pending()).isEmpty();
		}
	}

	/** Refuses connections while it is down, and to an interrupted thread as pools do. */
	private static final class Unreliable extends DriverManagerDataSource {

		private final AtomicInteger refusals = new AtomicInteger();

		private volatile boolean down;

		Unreliable() {
			super(TestDatabase.H2.newUrl());
		}

		@Override
		public Connection getConnection() throws SQLException {
			if (this.down || Thread.currentThread().isInterrupted()) {
				this.refusals.incrementAndGet();
				throw new SQLTransientConnectionException("Connection refused", "08001");
			}
			return super.getConnection();
		}

	}

}
