package io.github.jsonguardrail.benchmark;

import java.util.Optional;
import java.util.concurrent.TimeUnit;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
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

import org.springframework.core.ResolvableType;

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

	private final OutputGuardrail lists = Replies.guardrail(Types.NUMBERS, "strict", "repair");

	private final OutputGuardrail optional = Replies
		.guardrail(ResolvableType.forClassWithGenerics(Optional.class, Invoices.Invoice.class).getType());

	private final OutputGuardrail number = Replies.guardrail(Integer.class);

	private final OutputGuardrail peer = new dev.langchain4j.guardrails.JsonExtractorOutputGuardrail<>(
			Invoices.Invoice.class);

	private final AiMessage brackets = AiMessage.from("[]".repeat(450_000));

	@Benchmark
	public OutputGuardrailResult reject(Reply reply) {
		return this.guardrail.validate(reply.message);
	}

	/**
	 * With the rules that only a list, {@code strict} or {@code repair} brings in.
	 */
	@Benchmark
	public OutputGuardrailResult rejectAsList(Reply reply) {
		return this.lists.validate(reply.message);
	}

	/** With the search for a value alone. */
	@Benchmark
	public OutputGuardrailResult rejectAsOptional(Reply reply) {
		return this.optional.validate(reply.message);
	}

	/** With the rules for a number, which may be marked or restated. */
	@Benchmark
	public OutputGuardrailResult rejectAsNumber(Reply reply) {
		return this.number.validate(reply.message);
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

		/** What fills the reply. A bar at either end stands for a good answer there. */
		@Param({ "[]", "{a}", "{\"x\":", "\"{", "<think>", "[THINK", "<a:think ", "{“", "{a:\"\"\"", "{a:\"(\"b\")}",
				"\\\"{", "{a:1//x\n", "|{a=", "|1}", "|is *a*, ", "*\n", "|\"lines\":1 ", "|```json\n",
				"{\"number\":\"1\"}", "a[1] [1]", "{\"type\":\"array\"}", "\\boxed{", "|\\boxed{1}", "|<answer>",
				"<answer>null</answer>", "'<eos>' ", "<s>a</s>[", "A.assistant ", "not {\"number\":1} or ",
				"{\"number\":1}\nUser:\n", "|a：", "[▁", "[1,250, 3] x ", "{a:1 // should be ", "so null if |",
				"there is no |" })
		public String repeated;

		@Param({ "90", "900" })
		public int size;

		AiMessage message;

		@Setup
		public void prepare() {
			String unit = this.repeated.replace("|", "");
			String answer = "{\"number\":\"1\"} ";
			this.message = AiMessage.from((this.repeated.startsWith("|") ? answer : "")
					+ unit.repeat(this.size * 1000 / unit.length()) + (this.repeated.endsWith("|") ? answer : ""));
		}

	}

}
