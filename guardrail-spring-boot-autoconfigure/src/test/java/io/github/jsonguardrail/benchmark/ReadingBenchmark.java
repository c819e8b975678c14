package io.github.jsonguardrail.benchmark;

import java.io.IOException;
import java.util.concurrent.TimeUnit;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.support.Replies;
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
 * Reading a good reply, beside bare Jackson on the bare JSON and LangChain4j's guardrail.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(3)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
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
		Invoices.require(bareJackson().equals(fenced().successfulResult()));
	}

	@Benchmark
	public Object bareJackson() throws IOException {
		return this.jackson.readValue(this.clean.text());
	}

	@Benchmark
	public OutputGuardrailResult clean() {
		return this.usual.validate(this.clean);
	}

	@Benchmark
	public OutputGuardrailResult cleanWithRepair() {
		return this.repair.validate(this.clean);
	}

	@Benchmark
	public OutputGuardrailResult cleanWithStrict() {
		return this.strict.validate(this.clean);
	}

	@Benchmark
	public OutputGuardrailResult fenced() {
		return this.usual.validate(this.fenced);
	}

	@Benchmark
	public OutputGuardrailResult langChain4jClean() {
		return this.peer.validate(this.clean);
	}

	@Benchmark
	public OutputGuardrailResult langChain4jFenced() {
		return this.peer.validate(this.fenced);
	}

}
