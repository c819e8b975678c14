package io.github.jsonguardrail.benchmark;

import java.util.concurrent.TimeUnit;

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
 * Rejecting a long reply that is made to be slow to search.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
public class HostileBenchmark {

	private final OutputGuardrail guardrail = Replies.guardrail(Invoices.Invoice.class);

	private final OutputGuardrail peer = new dev.langchain4j.guardrails.JsonExtractorOutputGuardrail<>(
			Invoices.Invoice.class);

	private final AiMessage brackets = AiMessage.from("[]".repeat(450_000));

	@Benchmark
	public OutputGuardrailResult reject(Reply reply) {
		return this.guardrail.validate(reply.message);
	}

	/**
	 * Once, since it takes a minute or more.
	 */
	@Benchmark
	@BenchmarkMode(Mode.SingleShotTime)
	@Warmup(iterations = 0)
	@Measurement(iterations = 1)
	public OutputGuardrailResult langChain4jOn900KilobytesOfBrackets() {
		return this.peer.validate(this.brackets);
	}

	@State(Scope.Benchmark)
	public static class Reply {

		@Param({ "[]", "{a}", "{\"x\":", "\"{", "<think>" })
		public String repeated;

		@Param({ "90", "900" })
		public int size;

		AiMessage message;

		@Setup
		public void prepare() {
			this.message = AiMessage.from(this.repeated.repeat(this.size * 1000 / this.repeated.length()));
		}

	}

}
