package io.github.jsonguardrail.benchmark;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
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

import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Tokens;

/**
 * A call with and without confidence, on the same response, whose tokens have four
 * characters each. Ten times the lines should take about ten times as long.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsAppend = "-Xmx512m")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public class ConfidenceBenchmark {

	private final JsonExtractorOutputGuardrail<Order> plain = JsonExtractorOutputGuardrail.builder(Order.class).build();

	private final JsonExtractorOutputGuardrail<Order> rating = JsonExtractorOutputGuardrail.builder(Order.class)
		.reviewMinConfidence(0.9)
		.build();

	@Param({ "2", "200", "2000" })
	public int lines;

	private ChatModel model;

	@Setup
	public void prepare() {
		String text = IntStream.range(0, this.lines)
			.mapToObj("{\"description\": \"Copy paper, box %d\", \"quantity\": 2, \"price\": 4.50}"::formatted)
			.collect(Collectors.joining(", ", "{\"lines\": [", "]}"));
		ChatResponse response = Tokens.reply(text,
				Pattern.compile(".{1,4}")
					.matcher(text)
					.results()
					.map((token) -> Tokens.token(token.group().getBytes(StandardCharsets.UTF_8), 0.99))
					.toList());
		this.model = new ChatModel() {
			@Override
			public ChatResponse doChat(ChatRequest request) {
				return response;
			}
		};
		// Each value has a confidence, and so have the list's end and the whole answer.
		Invoices.require(withConfidence().confidence().size() == 3 * this.lines + 2 && withConfidence().needsReview());
	}

	@Benchmark
	public Checked<Order> withoutConfidence() {
		return this.plain.check(this.model, "any");
	}

	@Benchmark
	public Checked<Order> withConfidence() {
		return this.rating.check(this.model, "any");
	}

	public record Order(List<Line> lines) {
	}

	public record Line(String description, int quantity, double price) {
	}

}
