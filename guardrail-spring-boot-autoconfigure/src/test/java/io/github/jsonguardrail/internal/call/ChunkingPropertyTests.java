package io.github.jsonguardrail.internal.call;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.Level;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * However a reply is cut into chunks, a stream ends as the blocking call does, and shows
 * nothing that the answer lacks.
 */
class ChunkingPropertyTests {

	private static final ObjectMapper JSON = new ObjectMapper();

	private static final ChatRequest REQUEST = ChatRequest.builder().messages(UserMessage.from("q")).build();

	private static final JsonExtractorOutputGuardrail<Ledger> GUARDRAIL = JsonExtractorOutputGuardrail
		.builder(Ledger.class)
		.maxAttempts(1)
		.repair(true)
		.build();

	@Property(seed = "11", tries = 1000)
	void streamAgreesWithTheBlockingCall(@ForAll("ledgers") Ledger ledger, @ForAll("forms") UnaryOperator<String> form,
			@ForAll @Size(min = 1, max = 6) List<@IntRange(min = 1, max = 12) Integer> sizes)
			throws JsonProcessingException {
		String reply = form.apply(JSON.writeValueAsString(ledger));
		ScriptedModel model = new ScriptedModel(reply) {

			@Override
			protected Stream<ChatModelStreamingEvent> play(ChatResponse response) {
				List<ChatModelStreamingEvent> events = new ArrayList<>();
				int start = 0;
				while (start < reply.length()) {
					int end = Math.min(reply.length(), start + sizes.get(events.size() % sizes.size()));
					events.add(new PartialResponse(reply.substring(start, end)));
					start = end;
				}
				events.add(new CompleteResponse(response));
				return events.stream();
			}

		};
		List<Ledger> previews = new CopyOnWriteArrayList<>();
		Object streamed = outcome(
				() -> Streams.outcome(GUARDRAIL.stream(model.streaming(), REQUEST).onPreview(previews::add)));
		assertThat(streamed).isEqualTo(outcome(() -> GUARDRAIL.chat(model, REQUEST)));
		assertThat(previews).isNotEmpty().allSatisfy((preview) -> {
			assertThat(ledger.title()).startsWith(Objects.toString(preview.title(), ""));
			assertThat(preview.level()).isIn(null, ledger.level());
			assertThat(preview.total()).isIn(0L, ledger.total());
			assertThat(ledger.amounts()).containsAllEntriesOf(Objects.requireNonNullElse(preview.amounts(), Map.of()));
		});
	}

	private static Object outcome(Supplier<Object> call) {
		try {
			return call.get();
		}
		catch (OutputGuardrailException ex) {
			return Starter.invalidReply(ex).attempts();
		}
	}

	@Provide
	Arbitrary<Ledger> ledgers() {
		Arbitrary<String> text = Arbitraries.strings().withChars("ab1 \"\\{}[]:,\né").ofMaxLength(8);
		return Combinators
			.combine(text, Arbitraries.of(Level.class), Arbitraries.longs(),
					Arbitraries.maps(text, Arbitraries.integers()).ofMaxSize(3))
			.as(Ledger::new);
	}

	@Provide
	Arbitrary<UnaryOperator<String>> forms() {
		return Arbitraries.<UnaryOperator<String>>of((json) -> json,
				(json) -> "Here it is:\n```json\n" + json + "\n```\nDone [1].",
				(json) -> "<think>{\"total\": 77}</think>" + json, (json) -> json.substring(0, json.length() - 1),
				(json) -> json.substring(0, json.length() - 1) + ",}");
	}

	record Ledger(String title, Level level, long total, Map<String, Integer> amounts) {
	}

}
