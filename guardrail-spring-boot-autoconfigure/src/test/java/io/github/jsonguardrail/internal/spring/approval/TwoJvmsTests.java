package io.github.jsonguardrail.internal.spring.approval;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import io.github.jsonguardrail.ActionNotPendingException;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolAction.State;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import org.springframework.util.function.SingletonSupplier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** An action runs at most once, whatever two JVMs do and wherever one of them dies. */
@Tag("slow")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class TwoJvmsTests {

	private static final int ACTIONS = 1000;

	/** The JVMs wait for each other after this many actions, so that they stay close. */
	private static final int BATCH = 10;

	private static final String LOST = "-";

	@TempDir
	private Path folder;

	/** One test has both halves, since starting a JVM takes much of the time. */
	@ParameterizedTest
	@EnumSource(names = { "H2", "POSTGRESQL" })
	void actionRunsAtMostOnceInARaceAndAfterACrash(TestDatabase database) throws Exception {
		// The other JVM serves H2's file, which it would write only after ten minutes.
		String file = "jdbc:h2:file:" + this.folder.resolve("bank") + ";LOCK_TIMEOUT=30000;WRITE_DELAY=600000";
		String url = (database == TestDatabase.H2) ? file + ";AUTO_SERVER=TRUE" : database.newUrl();
		List<String> stalled;
		try (OtherJvm other = new OtherJvm(url)) {
			try (Bank bank = new Bank(TestDatabase.pool(url))) {
				race(bank, other);
			}
			other.order("stall finished before-claim before-tool inside-tool");
			stalled = other.answer();
			other.order("paid");
			assertThat(other.answer()).containsExactly("finished", "inside-tool");
		}
		try (Bank restarted = new Bank(TestDatabase.pool((database == TestDatabase.H2) ? file : url))) {
			assertTrueStates(restarted, stalled);
		}
	}

	private static void race(Bank bank, OtherJvm other) {
		List<String> ids = new ArrayList<>();
		List<String> wonHere = new ArrayList<>();
		List<String> wonThere = new ArrayList<>();
		for (int batch = 0; batch < ACTIONS / BATCH; batch++) {
			List<String> payees = IntStream.range(ids.size(), ids.size() + BATCH).mapToObj((i) -> "p" + i).toList();
			other.order("hold " + String.join(" ", payees));
			// For each tenth batch, the JVMs also race to hold the same calls.
			List<String> same = (batch % 10 == 0) ? payees.stream().map(bank::hold).toList() : List.of();
			List<String> held = other.answer();
			assertThat(held).containsAll(same);
			// For each third batch, the other JVM's clock says that it has expired.
			Duration ahead = Duration.ofDays((batch % 3 == 0) ? 8 : 0);
			other.order("pass " + ahead);
			other.answer();
			Supplier<List<String>> there = startOther(bank, other, held, batch % 4);
			wonHere.addAll(decide(bank, held, 2));
			wonThere.addAll(there.get());
			other.order("pass " + ahead.negated());
			other.answer();
			ids.addAll(held);
		}
		other.order("paid");
		List<String> paid = new ArrayList<>(other.answer());
		paid.addAll(bank.paid);
		List<ToolAction> actions = ids.stream().map(bank::find).toList();
		for (int i = 0; i < ACTIONS; i++) {
			State state = actions.get(i).state();
			assertThat(List.of(wonHere.get(i), wonThere.get(i))).as("what the JVMs were told")
				.containsExactlyInAnyOrder(LOST, (state == State.EXPIRED) ? LOST : state.name());
		}
		Map<State, List<String>> payees = actions.stream()
			.collect(Collectors.groupingBy(ToolAction::state,
					Collectors.mapping((action) -> (String) action.arguments().get("payee"), Collectors.toList())));
		assertThat(payees).containsOnlyKeys(State.SUCCEEDED, State.DENIED, State.EXPIRED);
		assertThat(paid).containsExactlyInAnyOrderElementsOf(payees.get(State.SUCCEEDED));
		assertThat(List.of(wonHere, wonThere)).allSatisfy((won) -> assertThat(won).contains("SUCCEEDED", "DENIED"));
		assertThat(bank.jdbc().queryForObject("SELECT COUNT(*) FROM guardrail_action", Integer.class))
			.isEqualTo(ACTIONS);
	}

	/**
	 * Has the other JVM start on some actions at one of four moments, so that no faster
	 * JVM wins them all: at once, just before this JVM's first claim, just after it, or
	 * before it while this JVM waits.
	 * @return what the other JVM was told
	 */
	private static Supplier<List<String>> startOther(Bank bank, OtherJvm other, List<String> ids, int moment) {
		Supplier<OtherJvm> started = SingletonSupplier.of(() -> {
			other.order("decide " + String.join(" ", ids));
			return other;
		});
		Supplier<List<String>> finished = SingletonSupplier.of(() -> started.get().answer());
		switch (moment) {
			case 0 -> started.get();
			case 1 -> bank.rule = (payee, context) -> started.get();
			case 2 -> bank.beforeTool = (payee) -> started.get();
			default -> bank.rule = (payee, context) -> finished.get();
		}
		return finished;
	}

	/**
	 * Denies every nth action, and approves the others.
	 * @return for each the state that it was given, or a dash if this JVM came too late
	 */
	static List<String> decide(Bank bank, List<String> ids, int nth) {
		return IntStream.range(0, ids.size()).mapToObj((i) -> {
			try {
				return ((i % nth == 0) ? bank.approvals().deny(ids.get(i), "bea", "No")
						: bank.approvals().approve(ids.get(i), "bea"))
					.state()
					.name();
			}
			catch (ActionNotPendingException ex) {
				return LOST;
			}
		}).toList();
	}

	private static void assertTrueStates(Bank bank, List<String> ids) {
		assertThat(ids.stream().map((id) -> bank.find(id).state())).containsExactly(State.SUCCEEDED, State.PENDING,
				State.STARTED, State.STARTED);
		assertThat(bank.approvals().started()).extracting(ToolAction::id).isEqualTo(ids.subList(2, 4));
		assertThat(bank.paid).isEmpty();
		assertThat(bank.approvals().approve(ids.get(1), "cy").state()).isEqualTo(State.SUCCEEDED);
		assertThat(ids).allSatisfy((id) -> assertThatExceptionOfType(ActionNotPendingException.class)
			.isThrownBy(() -> bank.approvals().approve(id, "cy")));
		assertThat(bank.paid).containsExactly("before-claim");
	}

}
