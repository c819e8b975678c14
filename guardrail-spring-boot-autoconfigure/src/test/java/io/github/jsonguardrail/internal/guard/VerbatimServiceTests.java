package io.github.jsonguardrail.internal.guard;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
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

	private static AiServices<Desk> calling(String tool, String arguments) {
		return Starter
			.builder(Desk.class,
					new ScriptedModel(
							AiMessage
								.from(ToolExecutionRequest.builder().id("1").name(tool).arguments(arguments).build()),
							ORDER))
			.tools(new Orders())
			.toolExecutionErrorHandler((error, context) -> ToolErrorHandlerResult.text(error.getMessage()));
	}

	private static List<String> rejectedPaths(ThrowingCallable call) {
		return Starter.invalidReply(catchThrowable(call)).problems().stream().map(Problem::path).toList();
	}

	@ParameterizedTest
	@MethodSource("waysOfCalling")
	void toolsResultIsASourceButNotForWhatTheModelPassed(BiFunction<Desk, String, Object> call) {
		assertThat(Streams.outcome(call.apply(Starter.guard(calling("find", "{}")), "q"))).isEqualTo(new Order("A-99"));
		Desk failing = Starter.guard(calling("fail", ORDER));
		assertThat(rejectedPaths(() -> Streams.outcome(call.apply(failing, "q")))).containsExactly("$.id");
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
		public String fail(String id) {
			throw new IllegalArgumentException("There is no order " + id);
		}

	}

}
