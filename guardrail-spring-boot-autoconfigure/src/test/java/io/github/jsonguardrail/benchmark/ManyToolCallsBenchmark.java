package io.github.jsonguardrail.benchmark;

import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types;
import jakarta.validation.constraints.Positive;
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

/**
 * One service call with many tool calls, on a model that answers at once. The model makes
 * half of them, is reprompted, and makes that half again.
 * <p>
 * {@code plain} is the bare service. {@code plainWithGuardrail} adds a guardrail that
 * accepts everything: for any output guardrail of a service with no memory, LangChain4j
 * copies the messages in quadratic time, and a guarded method counts as having one.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(2)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 5, time = 1)
public class ManyToolCallsBenchmark {

	private static final int CALLS_PER_REPLY = 125;

	@Param({ "1000", "10000" })
	public int toolCalls;

	/** The tool with a constraint, or the one that also has {@code @Verbatim}. */
	@Param({ "refund", "refundQuoted" })
	public String tool;

	private final String question = IntStream.range(0, CALLS_PER_REPLY)
		.mapToObj((i) -> "A-" + i)
		.collect(Collectors.joining(", ", "Refund ", "."));

	private Clerk plain;

	private Clerk plainWithGuardrail;

	private Clerk guarded;

	@Setup
	public void prepare() {
		List<Object> half = IntStream.range(0, this.toolCalls / 2 / CALLS_PER_REPLY)
			.<Object>mapToObj(this::reply)
			.toList();
		Till till = new Till();
		this.plain = Starter.builder(Clerk.class, model(half, List.of())).tools(new Till()).build();
		this.plainWithGuardrail = Starter.builder(Clerk.class, model(half, List.of()))
			.tools(new Till())
			.outputGuardrails(new OwnGuardrail((guardrail, text) -> guardrail.success()))
			.build();
		this.guarded = Starter.guard(Starter.builder(Clerk.class, model(half, List.of("Done."))).tools(till),
				"guardrail.tools.enabled=true");
		Invoices.require(guarded().equals(plain()) && till.refunds == this.toolCalls / 2);
	}

	private AiMessage reply(int round) {
		return AiMessage.from(IntStream.range(0, CALLS_PER_REPLY)
			.mapToObj((i) -> ToolExecutionRequest.builder()
				.id("call-" + round + "-" + i)
				.name(this.tool)
				.arguments("{\"order\":\"A-" + i + "\",\"amount\":" + (round + 1) + "}")
				.build())
			.toList());
	}

	private static ScriptedModel model(List<Object> half, List<Object> between) {
		List<Object> replies = Stream.of(half, between, half, List.<Object>of("{\"name\":\"Oslo\"}"))
			.flatMap(List::stream)
			.toList();
		AtomicInteger next = new AtomicInteger();
		return new ScriptedModel() {
			@Override
			protected Object next(ChatRequest request) {
				return replies.get(next.getAndIncrement() % replies.size());
			}
		};
	}

	@Benchmark
	public Types.City plain() {
		return this.plain.ask(this.question);
	}

	@Benchmark
	public Types.City plainWithGuardrail() {
		return this.plainWithGuardrail.ask(this.question);
	}

	@Benchmark
	public Types.City guarded() {
		return this.guarded.ask(this.question);
	}

	public interface Clerk {

		@JsonGuardrail
		Types.City ask(String question);

	}

	public static class Till {

		int refunds;

		@Tool
		public String refundQuoted(@Verbatim String order, @Positive BigDecimal amount) {
			return refund(order, amount);
		}

		@Tool
		public String refund(String order, @Positive BigDecimal amount) {
			this.refunds++;
			return "Refunded";
		}

	}

}
