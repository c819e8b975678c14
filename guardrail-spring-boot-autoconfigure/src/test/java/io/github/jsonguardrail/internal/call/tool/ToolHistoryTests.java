package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.memory.chat.TokenWindowChatMemory;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.langchain4j.model.openai.OpenAiTokenCountEstimator;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import static io.github.jsonguardrail.internal.call.tool.Till.refund;
import static io.github.jsonguardrail.internal.call.tool.Way.ENABLED;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * After any ending, memory has a result for each tool call, and only JSON for arguments.
 */
class ToolHistoryTests {

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher(ENABLED);

	private final ChatMemory memory = MessageWindowChatMemory.withMaxMessages(99);

	private AiServices<Agent> builder(ScriptedModel model) {
		return Starter.builder(Agent.class, model).tools(new Till()).chatMemory(this.memory);
	}

	private static List<ToolExecutionRequest> calls(ChatMemory memory) {
		return memory.messages()
			.stream()
			.flatMap((message) -> (message instanceof AiMessage reply) ? reply.toolExecutionRequests().stream()
					: Stream.empty())
			.toList();
	}

	private void assertEachCallHasOneResult(int count) {
		assertThat(Way.results(this.memory.messages())).extracting(ToolExecutionResultMessage::id)
			.hasSize(count)
			.isEqualTo(calls(this.memory).stream().map(ToolExecutionRequest::id).toList());
	}

	@ParameterizedTest
	@EnumSource
	void afterTheAttemptsRunOut(Way way) {
		Agent agent = ATTACHER.attach(builder(new ScriptedModel(calling("refund", "{\"order\":"))).build());
		Starter.invalidReply(catchThrowable(() -> way.ask(agent, "q")));
		assertEachCallHasOneResult(3);
		assertThat(calls(this.memory)).extracting(ToolExecutionRequest::arguments).containsOnly("{}");
	}

	@ParameterizedTest
	@EnumSource
	void afterAToolHasEndedTheCall(Way way) {
		Agent agent = ATTACHER
			.attach(builder(new ScriptedModel(calling("refund", refund("A-1", 1), "status", "{\"order\":\"SECRET\"}")))
				.toolExecutionErrorHandler(ToolExecutionErrorHandler.failInvocation())
				.build());
		assertThatThrownBy(() -> way.ask(agent, "A-1")).hasMessageContaining("There is no order");
		assertEachCallHasOneResult(2);
		assertThat(Way.results(this.memory.messages())).satisfiesExactly(
				(ran) -> assertThat(ran.text()).isEqualTo("refunded"),
				(failed) -> assertThat(failed.text()).contains("no result").doesNotContain("SECRET"));
	}

	@Test
	void afterACancellationInMidRound() {
		Slow slow = new Slow(new CompletableFuture<>(), new CompletableFuture<>());
		CompletableFuture<String> answer = ATTACHER
			.attach(builder(new ScriptedModel(calling("slow", "{}"))).tools(slow).build())
			.textFuture("q");
		slow.started().join();
		answer.cancel(true);
		assertEachCallHasOneResult(1);
		slow.result().complete("late");
		assertEachCallHasOneResult(1);
	}

	@Test
	void afterAStreamIsCancelledInMidRound() {
		CompletableFuture<StreamingHandle> handle = new CompletableFuture<>();
		CompletableFuture<Throwable> stopped = new CompletableFuture<>();
		ATTACHER.attach(builder(new ScriptedModel(calling("latestOrder", "{}").withText("Wait."))).build())
			.tokens("q")
			.onPartialResponseWithContext((piece, context) -> handle.complete(context.streamingHandle()))
			.onToolExecuted((execution) -> handle.join().cancel())
			.onError(stopped::complete)
			.start();
		Streams.outcome(stopped);
		assertEachCallHasOneResult(1);
	}

	@Test
	void mendedArgumentsKeepTheirValues() {
		Starter
			.guard(builder(new ScriptedModel(calling("latestOrder", "{'customer':'Ann'}"), "done")), ENABLED,
					"guardrail.tools.repair=true")
			.text("q");
		assertThat(calls(this.memory)).extracting(ToolExecutionRequest::arguments)
			.containsExactly("{\"customer\":\"Ann\"}");
	}

	@Test
	void memoryThatParsesArgumentsNeverSeesBrokenOnes() {
		ChatMemory counting = TokenWindowChatMemory.withMaxTokens(9999, new OpenAiTokenCountEstimator("gpt-4"));
		ScriptedModel model = new ScriptedModel(calling("latestOrder", "{}", "refund", "{\"order\":"), "done");
		assertThat(ATTACHER.attach(Starter.builder(Agent.class, model).tools(new Till()).chatMemory(counting).build())
			.text("q")).isEqualTo("done");
	}

	@Test
	void historyThatWasBrokenEarlierIsSentMended() {
		this.memory.add(UserMessage.from("q"), calling("refund", "{"));
		ScriptedModel model = new ScriptedModel("done");
		ATTACHER.attach(builder(model).build()).text("again");
		assertThat(model.texts(0)).hasSize(4).element(2).asString().contains("no result");
	}

	record Slow(CompletableFuture<Void> started, CompletableFuture<String> result) {

		@Tool
		CompletableFuture<String> slow() {
			this.started.complete(null);
			return this.result;
		}

	}

}
