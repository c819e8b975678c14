package io.github.jsonguardrail.benchmark;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.UserMessage;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.Verbatim;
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
 * Compares two samples of a text that is hard to fold, and finds evidence among many
 * parts of a message. Ten times the size should take about ten times as long.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "-Xmx512m")
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class ReviewBenchmark {

	@Param({ "greek", "german", "marks", "parts" })
	public String input;

	@Param({ "5000", "50000" })
	public int size;

	private Supplier<Checked<?>> call;

	@Setup
	public void prepare() {
		if (this.input.equals("parts")) {
			List<Content> parts = each((i) -> TextContent.from("Page about order A-" + i + "."));
			Reader reader = reader(1,
					each((i) -> "\"A-" + i + "\"").stream().collect(Collectors.joining(",", "{\"ids\":[", "]}")));
			this.call = () -> reader.orders(parts);
			Invoices.require(call().evidence().size() == this.size);
		}
		else {
			String unit = switch (this.input) {
				case "greek" -> "ΣΟΦΟΣ ";
				case "german" -> "Größe ";
				default -> "\u0301\u0316\u0301\u0316\u0301\u0316";
			};
			Reader reader = reader(2, "{\"text\":\"a" + unit.repeat(this.size) + "\"}");
			this.call = () -> reader.summary("any");
		}
		Invoices.require(!call().needsReview());
	}

	private <T> List<T> each(IntFunction<T> element) {
		return IntStream.range(0, this.size).mapToObj(element).toList();
	}

	private static Reader reader(int samples, String reply) {
		ChatModel model = new ChatModel() {
			@Override
			public ChatResponse doChat(ChatRequest request) {
				return ChatResponse.builder().aiMessage(AiMessage.from(reply)).build();
			}
		};
		return Starter.guard(AiServices.builder(Reader.class).chatModel(model),
				"guardrail.defaults.review.samples=" + samples);
	}

	@Benchmark
	public Checked<?> call() {
		return this.call.get();
	}

	public record Summary(String text) {
	}

	public record Orders(@Verbatim List<String> ids) {
	}

	@JsonGuardrail
	public interface Reader {

		Checked<Summary> summary(String text);

		Checked<Orders> orders(@UserMessage List<Content> parts);

	}

}
