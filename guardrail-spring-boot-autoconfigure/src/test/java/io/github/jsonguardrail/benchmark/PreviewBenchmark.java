package io.github.jsonguardrail.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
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
 * A whole typed stream with previews, in chunks of four characters, from a model that
 * answers at once.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
public class PreviewBenchmark {

	private static final int CHUNK = 4;

	private static final ChatRequest REQUEST = ChatRequest.builder()
		.messages(UserMessage.from("Extract the invoice."))
		.build();

	private final JsonExtractorOutputGuardrail<Invoices.Invoice> guardrail = JsonExtractorOutputGuardrail
		.builder(Invoices.Invoice.class)
		.build();

	@Param({ "list", "string" })
	public String content;

	@Param({ "100", "1000" })
	public int kilobytes;

	private String reply;

	private int sent;

	private final StreamingChatModel model = new StreamingChatModel() {

		@Override
		public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
			String text = PreviewBenchmark.this.reply;
			for (int start = 0; start < text.length(); start += CHUNK) {
				PreviewBenchmark.this.sent = Math.min(text.length(), start + CHUNK);
				handler.onPartialResponse(text.substring(start, PreviewBenchmark.this.sent));
			}
			handler.onCompleteResponse(ChatResponse.builder().aiMessage(AiMessage.from(text)).build());
		}

	};

	@Setup
	public void prepare() {
		this.reply = this.content.equals("list") ? Invoices.json(this.kilobytes)
				: "{\"number\": \"" + "A".repeat(this.kilobytes * 1000) + "\", \"paid\": true}";
		List<Integer> shownAt = new ArrayList<>();
		stream((preview) -> shownAt.add(this.sent));
		int firstValue = this.reply.indexOf("\"A");
		System.out.printf(
				"%n%d previews. The first value starts in chunk %d, and the first preview comes with chunk %d%n",
				shownAt.size(), firstValue / CHUNK + 1, shownAt.get(0) / CHUNK);
	}

	private Invoices.Invoice stream(Consumer<Invoices.Invoice> listener) {
		return this.guardrail.stream(this.model, REQUEST).onPreview(listener).start().join();
	}

	@Benchmark
	public Invoices.Invoice previewed(Blackhole sink) {
		return stream(sink::consume);
	}

}
