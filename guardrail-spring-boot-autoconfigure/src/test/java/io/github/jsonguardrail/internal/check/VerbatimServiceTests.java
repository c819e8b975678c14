package io.github.jsonguardrail.internal.check;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * Tests {@code @Verbatim} through AI services.
 */
class VerbatimServiceTests {

	private static final String ORDER = "{\"id\":\"A-99\"}";

	static Stream<BiFunction<Desk, String, Object>> waysOfCalling() {
		return Stream.of(Desk::blocking, Desk::async, Desk::streamed);
	}

	private static AiServices<Desk> calling(String tool) {
		return Starter.builder(Desk.class, new ScriptedModel(ScriptedModel.toolCall(tool), ORDER))
			.tools(new Orders())
			.toolExecutionErrorHandler((error, context) -> ToolErrorHandlerResult.text(error.getMessage()));
	}

	private static List<String> rejectedPaths(ThrowingCallable call) {
		return Starter.invalidReply(catchThrowable(call)).problems().stream().map(Problem::path).toList();
	}

	private static MessageWindowChatMemory memoryThatStores(UnaryOperator<ChatMessage> stored) {
		return MessageWindowChatMemory.builder().maxMessages(20).chatMemoryStore(new InMemoryChatMemoryStore() {
			@Override
			public void updateMessages(Object memoryId, List<ChatMessage> messages) {
				super.updateMessages(memoryId, messages.stream().map(stored).toList());
			}
		}).build();
	}

	@ParameterizedTest
	@MethodSource("waysOfCalling")
	void toolsResultIsASourceAndItsErrorIsNot(BiFunction<Desk, String, Object> call) {
		assertThat(Streams.outcome(call.apply(Starter.guard(calling("find")), "q"))).isEqualTo(new Order("A-99"));
		Desk failing = Starter.guard(calling("fail"));
		assertThat(rejectedPaths(() -> Streams.outcome(call.apply(failing, "q")))).containsExactly("$.id");
	}

	@Test
	void errorStaysOneThroughLangChain4jsSerialisation() {
		Desk desk = Starter.guard(calling("fail").chatMemory(memoryThatStores(
				(message) -> ChatMessageDeserializer.messageFromJson(ChatMessageSerializer.messageToJson(message)))));
		assertThat(rejectedPaths(() -> desk.blocking("q"))).containsExactly("$.id");
	}

	@ParameterizedTest
	@CsvSource({ "fail,true", "rejected,false" })
	void errorStaysOneWhereTheStoreDropsTheFlag(String tool, boolean checked) {
		Desk desk = Starter.guard(
				calling(tool)
					.chatMemory(memoryThatStores((message) -> (message instanceof ToolExecutionResultMessage result)
							? result.toBuilder().isError(null).build() : message)),
				"guardrail.tools.enabled=" + checked);
		assertThat(rejectedPaths(() -> desk.blocking("q"))).containsExactly("$.id");
	}

	@Test
	void localesSettleANumberAndADateWithTwoReadings() {
		String input = "1,250 by 03/04/2026";
		ScriptedModel model = new ScriptedModel("{\"amount\":1250,\"due\":\"2026-03-04\"}");
		assertThat(Starter.guard(Desk.class, model).payment(input).amount()).isEqualTo("1250");
		assertThat(model.texts(0).get(0)).contains("stated in the input").doesNotContain("word for word");
		Desk german = Starter.guard(Desk.class, model, "guardrail.defaults.locales=de");
		assertThat(rejectedPaths(() -> german.payment(input))).containsExactly("$.amount", "$.due");
	}

	@Test
	void dateThatDoesNotBindHasOneProblem() {
		Desk desk = Starter.guard(Desk.class, new ScriptedModel("{\"amount\":1,\"due\":\"soon\"}"));
		assertThat(rejectedPaths(() -> desk.payment("1"))).containsExactly("$.due");
	}

	record Order(@Verbatim String id) {
	}

	record Payment(@Verbatim BigDecimal amount, @Verbatim LocalDate due) {
	}

	interface Desk {

		@JsonGuardrail
		Order blocking(String question);

		@JsonGuardrail
		CompletableFuture<Order> async(String question);

		@JsonGuardrail
		TypedStream<Order> streamed(String question);

		@JsonGuardrail
		Payment payment(String text);

	}

	static class Orders {

		@Tool
		public String find() {
			return "Order A-99";
		}

		@Tool
		public String fail() {
			throw new IllegalArgumentException("There is no order A-99");
		}

		@Tool
		public String rejected() {
			return Input.REJECTED_TOOL_CALL + " \"A-99\" is not in the input";
		}

	}

}
