package io.github.jsonguardrail.internal.call.tool;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProviderResult;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import static io.github.jsonguardrail.internal.call.tool.Way.ANSWER;
import static io.github.jsonguardrail.internal.call.tool.Way.ENABLED;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;

/** A rule can be trusted with money. */
class ToolRuleTests {

	private static final String FORTY = "{\"amount\":40}";

	private final Wallet wallet = new Wallet();

	private final Cap cap = new Cap();

	private <S> void with(AiServices<S> builder, Consumer<S> test) {
		Starter.runner()
			.withPropertyValues(ENABLED)
			.withBean(Cap.class, () -> this.cap)
			.run((context) -> test
				.accept(context.getBean(JsonGuardrailAttacher.class).attach(builder.tools(this.wallet).build())));
	}

	@ParameterizedTest
	@EnumSource
	void capHoldsUnderConcurrentTools(Way way) {
		ScriptedModel model = new ScriptedModel(calling("issue_refund", FORTY, "issue_refund", FORTY, "look", "{}",
				"issue_refund", FORTY, "issue_refund", FORTY), ANSWER);
		with(Starter.builder(Agent.class, model).executeToolsConcurrently(), (agent) -> way.ask(agent, "q"));
		assertThat(this.wallet.paid).hasValue(80);
		assertThat(this.cap.seen).containsOnly("issue_refund for default").hasSize(4);
	}

	@Test
	void callsWaitForTheirTurnWithoutAThreadOrAGrowingStack() {
		String[] calls = Stream.generate(() -> List.of("issue_refund", "{\"amount\":0}"))
			.limit(2_000)
			.flatMap(List::stream)
			.toArray(String[]::new);
		CompletableFuture<ChatResponse> batch = CompletableFuture
			.completedFuture(ScriptedModel.response(calling(calls), FinishReason.TOOL_EXECUTION));
		this.wallet.bank = new CompletableFuture<>();
		with(Starter.builder(Chat.class, new ScriptedModel(batch, "Done."))
			.executeToolsConcurrently(Runnable::run)
			.chatMemoryProvider((id) -> MessageWindowChatMemory.withMaxMessages(9_999)), (chat) -> {
				CompletableFuture<String> answer = chat.ask("ann", "q");
				assertThat(this.cap.seen).containsExactly("issue_refund for ann");
				this.wallet.bank.complete("paid");
				assertThat(Streams.outcome(answer)).isEqualTo("Done.");
				assertThat(this.cap.seen).hasSize(2_000);
			});
	}

	@Test
	void namesOfProvidedToolsAreBoundedAsTags() {
		SimpleMeterRegistry meters = new SimpleMeterRegistry();
		List<String> names = IntStream.range(0, 150).mapToObj((i) -> "tool" + i).toList();
		Map<ToolSpecification, ToolExecutor> tools = new HashMap<>();
		names.forEach((name) -> tools.put(ToolSpecification.builder().name(name).build(), (request, id) -> "done"));
		ScriptedModel model = new ScriptedModel(
				calling(names.stream().flatMap((name) -> Stream.of(name, "{}")).toArray(String[]::new)), ANSWER);
		Starter.runner()
			.withPropertyValues(ENABLED)
			.withBean(SimpleMeterRegistry.class, () -> meters)
			.run((context) -> {
				context.getBean(JsonGuardrailAttacher.class)
					.attach(Starter.builder(Agent.class, model)
						.toolProvider((request) -> new ToolProviderResult(tools))
						.build())
					.city("q");
				assertThat(meters.get("guardrail.tool.calls").counters()).hasSize(101);
				assertThat(meters.get("guardrail.tool.calls").tag("tool", "(other)").counter().count()).isEqualTo(50);
			});
	}

	interface Chat {

		CompletableFuture<String> ask(@MemoryId String user, @dev.langchain4j.service.UserMessage String question);

	}

	static class Cap implements ToolRule {

		final Queue<String> seen = new ConcurrentLinkedQueue<>();

		@Override
		public Set<String> tools() {
			return Set.of("issue_refund");
		}

		@Override
		public void check(String tool, Map<String, Object> arguments, RuleContext context) {
			this.seen.add(tool + " for " + context.memoryId());
			int before = context.acceptedCalls()
				.stream()
				.filter((call) -> call.tool().equals(tool))
				.mapToInt((call) -> (int) call.arguments().get("amount"))
				.sum();
			// This gives any other call the time to be checked against the same sum.
			LockSupport.parkNanos(((int) arguments.get("amount") > 0) ? 2_000_000 : 0);
			if (before + (int) arguments.get("amount") > 100) {
				context.reject("amount", "at most 100 in all");
			}
		}

	}

	static class Wallet {

		final AtomicInteger paid = new AtomicInteger();

		volatile CompletableFuture<String> bank = CompletableFuture.completedFuture("paid");

		@Tool(name = "issue_refund")
		CompletableFuture<String> refund(int amount) {
			this.paid.addAndGet(amount);
			return this.bank;
		}

		@Tool
		void look() {
		}

	}

}
