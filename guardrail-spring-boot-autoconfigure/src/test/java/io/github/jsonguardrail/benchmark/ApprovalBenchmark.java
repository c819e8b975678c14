package io.github.jsonguardrail.benchmark;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.internal.spring.approval.Bank;
import io.github.jsonguardrail.internal.spring.approval.TestDatabase;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A page of pending actions and an approval, beside few and many decided rows. For
 * PostgreSQL, add {@code -p database=POSTGRESQL -jvmArgsAppend -Dpostgresql.url=...}.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgs = { "-Xmx2g", "-XX:+UseSerialGC" })
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 5, time = 1)
public class ApprovalBenchmark {

	private static final int PAGE = 50;

	private static final int ROWS_PER_INSERT = 1000;

	@Param({ "1000", "1000000" })
	public int decided;

	@Param("H2")
	public TestDatabase database;

	private Bank bank;

	private Approvals approvals;

	private String firstOfPages;

	@Setup
	public void fill() {
		this.bank = new Bank(TestDatabase.pool(this.database.newUrl()));
		this.approvals = this.bank.approvals();
		this.approvals.approve(this.bank.hold("The row that is copied"), "bea");
		String numbers = (this.database == TestDatabase.H2) ? "SYSTEM_RANGE(1, %d)" : "generate_series(1, %d) x";
		String uuid = (this.database == TestDatabase.H2) ? "RANDOM_UUID()" : "gen_random_uuid()";
		String copied = "state, service, service_type, tool, parameters, arguments, reason, memory_id_type, memory_id, "
				+ "fingerprint, decided_by, decided_at, result";
		for (int rows = 0; rows < this.decided; rows += ROWS_PER_INSERT) {
			this.bank.jdbc()
				.update("INSERT INTO guardrail_action (action_id, held_at, %s) SELECT %s, held_at - x - %d, %1$s FROM guardrail_action, %s WHERE primary_id = 1"
					.formatted(copied, uuid, rows, numbers.formatted(ROWS_PER_INSERT)));
		}
		this.firstOfPages = IntStream.range(0, 2 * PAGE).mapToObj((i) -> this.bank.hold("Payee " + i)).toList().get(0);
		this.bank.jdbc().execute("ANALYZE");
		Invoices.require(page().size() == PAGE);
	}

	@TearDown
	public void close() {
		this.bank.jdbc().execute("DROP TABLE guardrail_action");
		this.bank.close();
	}

	@Benchmark
	public List<ToolAction> page() {
		return this.approvals.pending(this.firstOfPages, PAGE);
	}

	@Benchmark
	public ToolAction approve(Held held) {
		return this.approvals.approve(held.id, "bea");
	}

	/**
	 * A new action for each approval. It is deleted again, so the table keeps its size.
	 */
	@State(Scope.Thread)
	public static class Held {

		private String id;

		@Setup(Level.Invocation)
		public void hold(ApprovalBenchmark table) {
			this.id = table.bank.hold("Ann");
		}

		@TearDown(Level.Invocation)
		public void delete(ApprovalBenchmark table) {
			table.bank.reset();
			Invoices.require(table.bank.jdbc()
				.update("DELETE FROM guardrail_action WHERE action_id = ? AND state = 'SUCCEEDED'", this.id) == 1);
		}

	}

}
