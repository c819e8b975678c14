package io.github.jsonguardrail.benchmark;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.ExampleQuery;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.ScopedExamples;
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

/**
 * Picks the nearest of 10,000 examples, and of ten times that. A text has 10 to 30 of
 * 50,000 words, which are as unevenly common as those of a language, so that most
 * examples share some word with each question.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsAppend = { "-Xms1g", "-Xmx1g" })
@Warmup(iterations = 8, time = 1)
@Measurement(iterations = 5, time = 1)
public class ExamplesBenchmark {

	private static final int VOCABULARY = 50_000;

	private static final String SCOPE = "all";

	private static final ChatModel MODEL = new ChatModel() {

		@Override
		public ChatResponse doChat(ChatRequest request) {
			return ChatResponse.builder().aiMessage(AiMessage.from("{\"name\":\"Ann\",\"seats\":2}")).build();
		}

	};

	@Param({ "10000", "100000" })
	public int examples;

	private ScopedExamples<String, Booking> source;

	private JsonExtractorOutputGuardrail<Booking> guardrail;

	private List<String> questions;

	private int asked;

	@Setup
	public void setUp() {
		this.source = index();
		this.guardrail = JsonExtractorOutputGuardrail.builder(Booking.class).examples(this.source).build();
		Random random = new Random(2);
		this.questions = Stream.generate(() -> text(random)).limit(256).toList();
	}

	private ScopedExamples<String, Booking> index() {
		Random random = new Random(1);
		ScopedExamples<String, Booking> index = new ScopedExamples<>((query) -> SCOPE);
		for (int i = 0; i < this.examples; i++) {
			index.add(SCOPE, new Example<>(text(random), new Booking("Guest " + i, 1 + i % 9)));
		}
		return index;
	}

	/** The word of rank n has a share of about 1/n, as Zipf's law has it. */
	private static String text(Random random) {
		return random.doubles(10 + random.nextInt(21))
			.mapToObj((share) -> "word" + Integer.toString((int) Math.pow(VOCABULARY, share), 36))
			.collect(Collectors.joining(" "));
	}

	private String nextQuestion() {
		this.asked = (this.asked + 1) % this.questions.size();
		return this.questions.get(this.asked);
	}

	/** The ranking alone, for as many candidates as a call asks for. */
	@Benchmark
	public List<Example<Booking>> pick() {
		return this.source.nearest(new ExampleQuery(nextQuestion(), 12, List.of(), null));
	}

	/** A whole call with four examples, on a model that answers at once. */
	@Benchmark
	public Booking call() {
		return this.guardrail.chat(MODEL, nextQuestion());
	}

	/**
	 * Counts the heap that the examples keep, with their texts and truths. The time
	 * includes two full collections.
	 */
	@Benchmark
	@BenchmarkMode(Mode.SingleShotTime)
	@Warmup(iterations = 0)
	@Measurement(iterations = 1)
	public Object heap(Heap heap) {
		long before = usedHeap();
		Object index = index();
		heap.megabytes = (usedHeap() - before) / 1e6;
		return index;
	}

	private static long usedHeap() {
		ManagementFactory.getMemoryMXBean().gc();
		return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
	}

	public record Booking(String name, int seats) {
	}

	@State(Scope.Thread)
	@AuxCounters(AuxCounters.Type.EVENTS)
	public static class Heap {

		public double megabytes;

	}

}
