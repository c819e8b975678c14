package io.github.jsonguardrail.benchmark;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import io.github.jsonguardrail.support.Replies;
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
 * Reading a good reply, beside bare Jackson on the bare JSON and LangChain4j's guardrail.
 * The readers take turns within one benchmark, since a shared machine drifts by more from
 * one benchmark to the next than they differ.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(3)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 15, time = 1)
public class ReadingBenchmark {

	private final ObjectReader jackson = new ObjectMapper().readerFor(Invoices.Invoice.class);

	private final OutputGuardrail usual = Replies.guardrail(Invoices.Invoice.class);

	private final OutputGuardrail repair = Replies.guardrail(Invoices.Invoice.class, "repair");

	private final OutputGuardrail strict = Replies.guardrail(Invoices.Invoice.class, "strict");

	private final OutputGuardrail peer = new dev.langchain4j.guardrails.JsonExtractorOutputGuardrail<>(
			Invoices.Invoice.class);

	@Param({ "1", "10", "100" })
	public int kilobytes;

	private AiMessage clean;

	private AiMessage fenced;

	@Setup
	public void prepare() throws IOException {
		this.clean = AiMessage.from(Invoices.json(this.kilobytes));
		this.fenced = AiMessage.from("Here is the invoice that you asked for:\n\n```json\n" + this.clean.text()
				+ "\n```\n\nTell me if you need more.");
		Invoices.require(
				this.jackson.readValue(this.clean.text()).equals(this.usual.validate(this.fenced).successfulResult()));
	}

	@Benchmark
	public void inTurn(Nanoseconds spent, Blackhole sink) throws Exception {
		spent.bareJackson += time(() -> this.jackson.readValue(this.clean.text()), sink);
		spent.clean += time(() -> this.usual.validate(this.clean), sink);
		spent.cleanWithRepair += time(() -> this.repair.validate(this.clean), sink);
		spent.cleanWithStrict += time(() -> this.strict.validate(this.clean), sink);
		spent.fenced += time(() -> this.usual.validate(this.fenced), sink);
		spent.langChain4jClean += time(() -> this.peer.validate(this.clean), sink);
		spent.langChain4jFenced += time(() -> this.peer.validate(this.fenced), sink);
		spent.turns++;
	}

	/**
	 * Times the second of two reads, so that no reader pays for the caches that the one
	 * before it left.
	 */
	private static long time(Callable<Object> read, Blackhole sink) throws Exception {
		sink.consume(read.call());
		long start = System.nanoTime();
		sink.consume(read.call());
		return System.nanoTime() - start;
	}

	/**
	 * Each reader's total, which JMH reports as a line of its own.
	 */
	@State(Scope.Thread)
	@AuxCounters(AuxCounters.Type.EVENTS)
	public static class Nanoseconds {

		public long bareJackson;

		public long clean;

		public long cleanWithRepair;

		public long cleanWithStrict;

		public long fenced;

		public long langChain4jClean;

		public long langChain4jFenced;

		public long turns;

	}

}
