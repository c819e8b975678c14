package io.github.jsonguardrail.benchmark;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import dev.langchain4j.data.message.UserMessage;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.internal.check.Input;
import io.github.jsonguardrail.internal.check.VerbatimCheck;
import io.github.jsonguardrail.internal.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.verdict.Candidate;
import io.github.jsonguardrail.internal.verdict.Findings;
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
 * Looking up 1,000 quotations in 1 MB of input, which includes normalising it.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
public class VerbatimBenchmark {

	private static final int LENGTH = 1_000_000;

	@Param({ "prose", "hostile" })
	public String input;

	private String text;

	private List<String> quotations;

	private String json;

	private VerbatimCheck check;

	@Setup
	public void prepare() throws IOException {
		boolean hostile = this.input.equals("hostile");
		Random random = new Random(1);
		this.text = hostile ? "a".repeat(LENGTH) + "b"
				: random.ints(LENGTH, 0, 32)
					.mapToObj((letter) -> (letter < 26) ? Character.toString('a' + letter) : " ")
					.collect(Collectors.joining());
		this.quotations = IntStream.range(0, 1000)
			.mapToObj((i) -> hostile ? "a".repeat(i + 1) + "b" : this.text.substring(i * 999, i * 999 + 200))
			.toList();
		BoundType bound = BoundType.of(Quotations.class, List.of(), 128);
		this.json = bound.mapper().writeValueAsString(new Quotations(this.quotations));
		this.check = VerbatimCheck.of(bound.mapper(), Slot.of(bound.shape()));
		Invoices.require(!check().hasProblems());
	}

	@Benchmark
	public Findings check() {
		Findings problems = new Findings();
		this.check.check(Candidate.unbound(this.json, false), Input.of(null, List.of(UserMessage.from(this.text))),
				problems);
		return problems;
	}

	/**
	 * One search for each quotation, without normalising. Only every hundredth is made,
	 * since all of them take minutes on the hostile input.
	 */
	@Benchmark
	public long containsForOneInAHundred() {
		return IntStream.range(0, 10).filter((i) -> this.text.contains(this.quotations.get(i * 100 + 50))).count();
	}

	public record Quotations(@Verbatim List<String> quotations) {
	}

}
