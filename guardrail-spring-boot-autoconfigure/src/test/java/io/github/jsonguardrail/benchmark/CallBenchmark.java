package io.github.jsonguardrail.benchmark;

import java.util.concurrent.TimeUnit;

import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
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
 * A whole service call on a model that answers at once with 1 KB, with and without a
 * guardrail.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(2)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 5, time = 1)
public class CallBenchmark {

	@Param({ "false", "true" })
	public boolean schemaSupport;

	private Reader plain;

	private Reader guarded;

	@Setup
	public void prepare() {
		String reply = Invoices.json(1);
		ScriptedModel model = new ScriptedModel() {
			@Override
			protected Object next(ChatRequest request) {
				return reply;
			}
		}.takingSchemas(this.schemaSupport);
		this.plain = Starter.builder(Reader.class, model).build();
		this.guarded = Starter.guard(Reader.class, model,
				"guardrail.outputs.invoice.type=" + Invoices.Invoice.class.getName());
		Invoices.require(guarded().lines().size() > 1);
	}

	@Benchmark
	public Invoices.Invoice unguarded() {
		return this.plain.read("Extract the invoice.");
	}

	@Benchmark
	public Invoices.Invoice guarded() {
		return this.guarded.read("Extract the invoice.");
	}

	public interface Reader {

		Invoices.Invoice read(String text);

	}

}
