package io.github.jsonguardrail.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The characters that a model writes for a list of 100 with one bad element. The scripted
 * model writes what it is asked for, and no more.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Fork(1)
@Warmup(iterations = 0)
@Measurement(iterations = 1, time = 1)
public class RetryBenchmark {

	private static final int BAD = 57;

	private static final List<String> LINES = IntStream.range(0, 100)
		.mapToObj("{\"description\": \"Copy paper, box %d\", \"quantity\": 2, \"price\": 4.50}"::formatted)
		.toList();

	@Benchmark
	public void call(Characters written) {
		List<String> damaged = new ArrayList<>(LINES);
		damaged.set(BAD, LINES.get(BAD).replace("\"quantity\": 2", "\"quantity\": \"two\""));
		written.clean = characters(LINES, false);
		written.wholeAgain = characters(damaged, false);
		written.failedElements = characters(damaged, true);
	}

	private static long characters(List<String> first, boolean failedElements) {
		AtomicLong count = new AtomicLong();
		ScriptedModel model = new ScriptedModel() {

			@Override
			protected Object next(ChatRequest request) {
				List<String> texts = texts(request.messages());
				String reply = ((texts.size() == 1) ? first
						: texts.get(2).contains("the corrected $[" + BAD + "]") ? List.of(LINES.get(BAD)) : LINES)
					.toString();
				count.addAndGet(reply.length());
				return reply;
			}

		};
		Invoices.Line[] lines = JsonExtractorOutputGuardrail.builder(Invoices.Line[].class)
			.retryFailedElements(failedElements)
			.build()
			.chat(model, "List the lines.");
		Invoices.require(lines.length == LINES.size() && lines[BAD].description().endsWith(" " + BAD));
		return count.get();
	}

	/**
	 * Each call's count, which JMH reports as a line of its own.
	 */
	@State(Scope.Thread)
	@AuxCounters(AuxCounters.Type.EVENTS)
	public static class Characters {

		public long clean;

		public long wholeAgain;

		public long failedElements;

	}

}
