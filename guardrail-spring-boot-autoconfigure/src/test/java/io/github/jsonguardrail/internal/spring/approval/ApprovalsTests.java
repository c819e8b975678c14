package io.github.jsonguardrail.internal.spring.approval;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import io.github.jsonguardrail.ActionNotPendingException;
import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolAction.State;
import io.github.jsonguardrail.ToolCallEvent;
import io.github.jsonguardrail.ToolCallEvent.Kind;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;

import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

/** What {@link Approvals} promises, on each database. */
class ApprovalsTests {

	@Test
	void expiryIsPublishedWithoutAnyoneLooking() {
		try (Bank bank = new Bank(TestDatabase.pool(TestDatabase.H2.newUrl()),
				"guardrail.tools.approval.expires-after=1s")) {
			bank.hold("Ann");
			bank.pass(Duration.ofSeconds(1));
			await().untilAsserted(
					() -> assertThat(bank.events).map(ToolCallEvent::kind).containsExactly(Kind.HELD, Kind.EXPIRED));
		}
	}

	@Nested
	class OnH2 extends Contract {

		OnH2() {
			super(TestDatabase.H2);
		}

	}

	@Nested
	class OnPostgreSql extends Contract {

		OnPostgreSql() {
			super(TestDatabase.POSTGRESQL);
		}

	}

	@Nested
	class OnMariaDb extends Contract {

		OnMariaDb() {
			super(TestDatabase.MARIADB);
		}

	}

	@TestInstance(Lifecycle.PER_CLASS)
	abstract static class Contract {

		private final TestDatabase database;

		private Bank bank;

		private Approvals approvals;

		Contract(TestDatabase database) {
			this.database = database;
		}

		/** The pool has the settings under which a careless store loses most. */
		@BeforeAll
		void start() {
			HikariDataSource pool = TestDatabase.pool(this.database.newUrl());
			pool.setAutoCommit(false);
			pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
			this.bank = new Bank(pool);
			this.approvals = this.bank.approvals();
		}

		@BeforeEach
		void reset() {
			sql("DELETE FROM guardrail_action");
			this.bank.reset();
		}

		@AfterAll
		void stop() {
			if (this.bank != null) {
				this.bank.close();
			}
		}

		@Test
		void approvalRunsWhatTheApproverSaw() {
			Instant heldAt = this.bank.now;
			String id = this.bank.hold(9007199254740993L, "Ann", "12345678901234567.10");
			assertThat(this.approvals.pending()).singleElement()
				.usingRecursiveComparison()
				.ignoringFields("reason")
				.isEqualTo(new ToolAction(id, State.PENDING, "teller", "pay",
						Map.of("payee", "Ann", "amount", new BigDecimal("12345678901234567.10")), "", 9007199254740993L,
						heldAt, null, null, null));
			assertThat(this.bank.paid).isEmpty();
			this.bank.pass(Duration.ofHours(1));
			ToolAction approved = this.approvals.approve(id, "bea");
			assertThat(approved)
				.extracting(ToolAction::state, ToolAction::result, ToolAction::decidedBy, ToolAction::decidedAt)
				.containsExactly(State.SUCCEEDED, "Paid 12345678901234567.10 for 9007199254740993", "bea",
						this.bank.now);
			assertThat(this.bank.find(id)).isEqualTo(approved);
			assertThat(this.approvals.pending()).isEmpty();
			assertDecisionsAreRefused(id, State.SUCCEEDED);
			assertThat(this.bank.paid).containsExactly("Ann");
		}

		@Test
		void deniedActionNeverRuns() {
			String id = this.bank.hold("Ann");
			ToolAction denied = this.approvals.deny(id, "bea", "Too much");
			assertThat(denied).extracting(ToolAction::state, ToolAction::result, ToolAction::decidedBy)
				.containsExactly(State.DENIED, "Too much", "bea");
			assertThat(this.bank.find(id)).isEqualTo(denied);
			assertDecisionsAreRefused(id, State.DENIED);
			assertThat(this.bank.paid).isEmpty();
		}

		@Test
		void claimIsCommittedBeforeTheToolStartsInTheApproversThread() {
			String id = this.bank.hold("Ann");
			Thread approver = Thread.currentThread();
			this.bank.tool = (payee) -> {
				assertThat(Thread.currentThread()).isSameAs(approver);
				assertThat(CompletableFuture.supplyAsync(this.approvals::started).join()).extracting(ToolAction::id)
					.containsExactly(id);
				assertDecisionsAreRefused(id, State.STARTED);
				return "Checked";
			};
			assertThat(this.approvals.approve(id, "bea").result()).startsWith("Checked");
			assertThat(this.approvals.started()).isEmpty();
		}

		@Test
		void toolThatThrowsIsRecordedAndNotRunAgain() {
			String id = this.bank.hold("Ann");
			this.bank.tool = (payee) -> {
				throw new IllegalStateException("No funds");
			};
			assertThat(this.approvals.approve(id, "bea")).isEqualTo(this.bank.find(id))
				.extracting(ToolAction::state, ToolAction::result)
				.containsExactly(State.FAILED, "java.lang.IllegalStateException: No funds");
			assertDecisionsAreRefused(id, State.FAILED);
			assertThat(this.bank.paid).hasSize(1);
		}

		@Test
		void rejectionAtApprovalStands() {
			String id = this.bank.hold("Ann");
			this.bank.rule = (payee, context) -> context.reject("", "The payee is blocked");
			assertThat(this.approvals.approve(id, "bea")).isEqualTo(this.bank.find(id))
				.extracting(ToolAction::state, ToolAction::result)
				.containsExactly(State.REJECTED, "The payee is blocked");
			this.bank.reset();
			assertDecisionsAreRefused(id, State.REJECTED);
			assertThat(this.bank.paid).isEmpty();
		}

		@Test
		void doubtAtApprovalDoesNotStandAndItsRuleHasOnlyTheMemoryId() {
			String id = this.bank.hold("Ann");
			List<Object> seen = new ArrayList<>();
			this.bank.rule = (payee, context) -> {
				seen.addAll(List.of(context.memoryId(), context.messages(), context.arguments()));
				context.doubt("payee", "is new");
			};
			assertThat(this.approvals.approve(id, "bea").state()).isEqualTo(State.SUCCEEDED);
			assertThat(seen).containsExactly(7L, List.of(), List.of());
		}

		@Test
		void ruleThatThrowsLeavesTheActionPending() {
			String id = this.bank.hold("Ann");
			this.bank.rule = (payee, context) -> {
				throw new IllegalStateException("The ledger is down");
			};
			assertThatExceptionOfType(RuntimeException.class).isThrownBy(() -> this.approvals.approve(id, "bea"))
				.withStackTraceContaining("The ledger is down");
			assertPendingAndNotRun(id);
		}

		@Test
		void toolWhoseParametersHaveChangedDoesNotRunAndCanBeDenied() {
			String id = this.bank.hold("Ann");
			sql("UPDATE guardrail_action SET parameters = 'as in an earlier release'");
			assertThatIllegalStateException().isThrownBy(() -> this.approvals.approve(id, "bea"))
				.withMessageContainingAll("stays pending", "parameters");
			assertPendingAndNotRun(id);
			assertThat(this.approvals.deny(id, "bea", "Outdated").state()).isEqualTo(State.DENIED);
		}

		@Test
		void actionOfAServiceThatIsGoneIsStillListed() {
			String id = this.bank.hold("Ann");
			sql("UPDATE guardrail_action SET service = 'formerTeller'");
			assertThat(this.approvals.pending()).extracting(ToolAction::service).containsExactly("formerTeller");
			assertThatIllegalStateException().isThrownBy(() -> this.approvals.approve(id, "bea"))
				.withMessageContaining("stays pending");
		}

		@Test
		void approvalInsideATransactionIsRefused() {
			String id = this.bank.hold("Ann");
			assertThatIllegalStateException()
				.isThrownBy(() -> transactions().execute((status) -> this.approvals.approve(id, "bea")))
				.withMessageContaining("inside a transaction");
			assertPendingAndNotRun(id);
		}

		@Test
		void holdAndDenialOutliveTheCallersRollback() {
			String denied = this.bank.hold("Ann");
			String held = transactions().execute((status) -> {
				status.setRollbackOnly();
				this.approvals.deny(denied, "bea", "No");
				return this.bank.hold("Bo");
			});
			assertThat(this.bank.find(denied).state()).isEqualTo(State.DENIED);
			assertPendingAndNotRun(held);
		}

		@Test
		void actionExpiresAfterSevenDaysForGood() {
			String id = this.bank.hold("Ann");
			this.bank.pass(Duration.ofDays(7).minusMillis(1));
			assertThat(this.approvals.pending()).hasSize(1);
			this.bank.pass(Duration.ofMillis(1));
			assertThat(this.approvals.pending()).isEmpty();
			assertDecisionsAreRefused(id, State.EXPIRED);
			this.bank.pass(Duration.ofDays(-1));
			assertDecisionsAreRefused(id, State.EXPIRED);
			assertThat(this.bank.paid).isEmpty();
		}

		@Test
		void eachExpiryIsOneEventWhetherOrNotItWasLookedUp() {
			List<String> ids = List.of(this.bank.hold("Ann"), this.bank.hold("Bob"));
			this.approvals.deny(this.bank.hold("Cy"), "bea", "No");
			this.bank.pass(Duration.ofDays(8));
			this.bank.events.clear();
			String again = this.bank.hold("Ann");
			JdbcApprovals sweeping = this.bank.bean(JdbcApprovals.class);
			IntStream.range(0, 3).forEach((i) -> sweeping.announceNextExpiry());
			assertThat(this.bank.events.stream().filter(ToolCallEvent::endsAction))
				.allMatch((event) -> event.kind() == Kind.EXPIRED && Long.valueOf(7).equals(event.memoryId()))
				.map(ToolCallEvent::actionId)
				.containsExactlyInAnyOrderElementsOf(ids);
			ids.forEach((id) -> assertDecisionsAreRefused(id, State.EXPIRED));
			assertThat(this.approvals.pending()).map(ToolAction::id).containsExactly(again);
		}

		@Test
		void onlyAStartedActionCanBeSettledAndItsToolDoesNotRun() {
			String id = this.bank.hold("Ann");
			assertThatIllegalStateException().isThrownBy(() -> this.approvals.settle(id, "cy", State.FAILED))
				.withMessageContaining("is pending");
			sql("UPDATE guardrail_action SET state = 'STARTED', pending_key = NULL");
			assertThatIllegalArgumentException().isThrownBy(() -> this.approvals.settle(id, "cy", State.PENDING));
			assertThat(this.approvals.settle(id, "cy", State.FAILED)).isEqualTo(this.bank.find(id))
				.extracting(ToolAction::state, ToolAction::result)
				.containsExactly(State.FAILED, "Settled by cy");
			assertThatExceptionOfType(ActionNotPendingException.class)
				.isThrownBy(() -> this.approvals.settle(id, "dee", State.SUCCEEDED));
			assertThat(this.bank.events.stream().filter(ToolCallEvent::endsAction))
				.map((event) -> event.kind() + " " + event.by())
				.containsExactly("SETTLED cy");
			assertThat(this.bank.paid).isEmpty();
		}

		@Test
		void endOfAToolThatWasStillRunningReplacesItsSettlement() {
			String id = this.bank.hold("Ann");
			this.bank.beforeTool = (payee) -> this.approvals.settle(id, "cy", State.FAILED);
			assertThat(this.approvals.approve(id, "bea").state()).isEqualTo(State.SUCCEEDED);
			assertThat(this.bank.find(id).result()).isEqualTo("Paid 10 for 7");
		}

		@Test
		void actionThatExpiresWhileItIsCheckedDoesNotRun() {
			String id = this.bank.hold("Ann");
			this.bank.rule = (payee, context) -> this.bank.pass(Duration.ofDays(8));
			assertDecisionsAreRefused(id, State.EXPIRED);
			assertThat(this.bank.paid).isEmpty();
		}

		@Test
		void sameCallIsTheSameActionOnlyWhileItIsPending() {
			String first = this.bank.hold("Ann");
			assertThat(this.bank.hold("Ann")).isEqualTo(first);
			this.approvals.deny(first, "bea", "No");
			String second = this.bank.hold("Ann");
			this.bank.pass(Duration.ofDays(8));
			String third = this.bank.hold("Ann");
			assertThat(Stream.of(first, second, third).map((id) -> this.bank.find(id).state()))
				.containsExactly(State.DENIED, State.EXPIRED, State.PENDING);
		}

		@Test
		void callsThatACollationTakesForEqualAreDifferentActions() {
			assertThat(Stream.of("Ann", "ann", "Ann ", "Änn").map(this.bank::hold)).doesNotHaveDuplicates();
		}

		@Test
		void anyTextComesBackAsItWas() {
			String odd = "a\0b 😀 ␛0041 \\u0000 '; -- $1 %s ?";
			String id = this.bank.hold(odd.replace("\0", ""));
			String result = odd + "\uD83D " + "x".repeat(200_000);
			this.bank.tool = (payee) -> result;
			this.approvals.approve(id, odd);
			assertThat(this.bank.paid).containsExactly(odd.replace("\0", ""));
			assertThat(this.bank.find(id)).extracting(ToolAction::decidedBy, ToolAction::result)
				.containsExactly(odd, result + " 10 for 7");
		}

		@Test
		void pagesKeepTheOrderWhileTheirActionsAreDecided() {
			List<String> held = IntStream.range(0, 7).mapToObj((i) -> {
				this.bank.pass(Duration.ofMillis((i % 3 == 0) ? 1 : 0));
				return this.bank.hold("Payee " + i);
			}).toList();
			List<List<String>> pages = new ArrayList<>();
			String after = null;
			for (int i = 0; i < 4; i++) {
				pages.add(this.approvals.pending(after, 2).stream().map(ToolAction::id).toList());
				after = pages.get(i).get(pages.get(i).size() - 1);
				this.approvals.deny(after, "bea", "No");
			}
			assertThat(pages).containsExactly(held.subList(0, 2), held.subList(2, 4), held.subList(4, 6),
					held.subList(6, 7));
			assertThat(this.approvals.pending(after, 2)).isEmpty();
		}

		@Test
		void onlyTheExactIdNamesAnAction() {
			String id = this.bank.hold("Ann");
			assertThat(UUID.fromString(id).version()).as("a random UUID").isEqualTo(4);
			for (String other : List.of(UUID.randomUUID().toString(), id.toUpperCase(Locale.ROOT), id + " ", "1", "",
					"%", "\0")) {
				assertThat(this.approvals.find(other)).isEmpty();
				assertThatExceptionOfType(NoSuchElementException.class)
					.isThrownBy(() -> this.approvals.approve(other, "bea"));
			}
			assertPendingAndNotRun(id);
		}

		@Test
		void decisionNeedsAPersonAndAPageNeedsRoom() {
			String id = this.bank.hold("Ann");
			assertThatIllegalArgumentException().isThrownBy(() -> this.approvals.approve(id, " "));
			assertThatIllegalArgumentException().isThrownBy(() -> this.approvals.deny(id, null, "No"));
			assertThatIllegalArgumentException().isThrownBy(() -> this.approvals.pending(null, 0));
			assertPendingAndNotRun(id);
		}

		@Test
		void eachDecisionIsOneEvent() {
			List<String> ids = Stream.of("Ann", "Bo", "Cy").map(this.bank::hold).toList();
			this.bank.reset();
			this.approvals.approve(ids.get(0), "bea");
			this.approvals.deny(ids.get(1), "bea", "No");
			this.bank.rule = (payee, context) -> context.reject("", "The payee is blocked");
			this.approvals.approve(ids.get(2), "bea");
			assertDecisionsAreRefused(ids.get(0), State.SUCCEEDED);
			assertThat(this.bank.events).extracting((event) -> event.problems().size()).containsExactly(0, 0, 1);
			assertThat(this.bank.events).usingRecursiveFieldByFieldElementComparatorIgnoringFields("problems")
				.containsExactly(event(Kind.APPROVED, "Ann", ids.get(0), null),
						event(Kind.DENIED, "Bo", ids.get(1), "No"),
						event(Kind.REJECTED, "Cy", ids.get(2), "The payee is blocked"));
		}

		private static ToolCallEvent event(Kind kind, String payee, String id, String reason) {
			return new ToolCallEvent(kind, "teller", "pay", "{\"payee\":\"" + payee + "\",\"amount\":10}", 7L, id,
					reason, "bea", List.of());
		}

		private void assertDecisionsAreRefused(String id, State state) {
			for (Runnable decision : List.<Runnable>of(() -> this.approvals.approve(id, "cy"),
					() -> this.approvals.deny(id, "cy", "Late"))) {
				assertThatExceptionOfType(ActionNotPendingException.class).isThrownBy(decision::run)
					.extracting(ActionNotPendingException::state)
					.isEqualTo(state);
			}
			assertThat(this.bank.find(id).state()).isEqualTo(state);
		}

		private void assertPendingAndNotRun(String id) {
			assertThat(this.bank.find(id).state()).isEqualTo(State.PENDING);
			assertThat(this.bank.paid).isEmpty();
		}

		private TransactionTemplate transactions() {
			return new TransactionTemplate(new JdbcTransactionManager(this.bank.bean(DataSource.class)));
		}

		private void sql(String statement) {
			transactions().execute((status) -> this.bank.jdbc().update(statement));
		}

	}

}
