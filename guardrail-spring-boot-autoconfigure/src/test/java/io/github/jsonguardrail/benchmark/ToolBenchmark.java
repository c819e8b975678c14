package io.github.jsonguardrail.benchmark;

import java.math.BigDecimal;
import java.util.concurrent.TimeUnit;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import jakarta.validation.constraints.Positive;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * A whole service call with one valid tool round, on a model that answers at once, with
 * and without the check of the tool's arguments. The two take turns, as in
 * {@link ReadingBenchmark}.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(2)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 5, time = 1)
public class ToolBenchmark {

	private static final String QUESTION = "The lamp of order A-17 came broken. Please refund the 24.90 that I paid.";

	/** The tool with a constraint, or the one that also has {@code @Verbatim}. */
	@Param({ "refund", "refundQuoted" })
	public String tool;

	private static final int CALLS_PER_TURN = 20;

	private Clerk plain;

	private Clerk checked;

	@Setup
	public void prepare() {
		AiMessage call = AiMessage.from(ToolExecutionRequest.builder()
			.id("call-1")
			.name(this.tool)
			.arguments("{\"order\": \"A-17\", \"amount\": 24.90}")
			.build());
		ScriptedModel model = new ScriptedModel() {
			@Override
			protected Object next(ChatRequest request) {
				ChatMessage last = request.messages().get(request.messages().size() - 1);
				return (last instanceof ToolExecutionResultMessage result) ? result.text() : call;
			}
		};
		this.plain = Starter.builder(Clerk.class, model).tools(new Till()).build();
		this.checked = Starter.guard(Starter.builder(Clerk.class, model).tools(new Till()),
				"guardrail.tools.enabled=true");
		Invoices.require(this.plain.ask(QUESTION).equals("A-17") && this.checked.ask(QUESTION).equals("A-17"));
	}

	@Benchmark
	public void inTurn(Nanoseconds spent, Blackhole sink) {
		spent.unchecked += time(this.plain, sink);
		spent.checked += time(this.checked, sink);
		spent.turns++;
	}

	private static long time(Clerk clerk, Blackhole sink) {
		long start = System.nanoTime();
		for (int i = 0; i < CALLS_PER_TURN; i++) {
			sink.consume(clerk.ask(QUESTION));
		}
		return (System.nanoTime() - start) / CALLS_PER_TURN;
	}

	/** Each service's total, which JMH reports as a line of its own. */
	@State(Scope.Thread)
	@AuxCounters(AuxCounters.Type.EVENTS)
	public static class Nanoseconds {

		public long unchecked;

		public long checked;

		public long turns;

	}

	public interface Clerk {

		String ask(String question);

	}

	public static class Till {

		@Tool
		public String refund(String order, @Positive BigDecimal amount) {
			return order;
		}

		@Tool
		public String refundQuoted(@Verbatim String order, @Positive BigDecimal amount) {
			return order;
		}

	}

}
