package io.github.jsonguardrail.internal.call.tool;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.internal.Json;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProviderResult;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import jakarta.validation.constraints.Positive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import static io.github.jsonguardrail.internal.call.tool.Way.ANSWER;
import static io.github.jsonguardrail.internal.call.tool.Way.ENABLED;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

/**
 * 100,000 tool calls on many threads, in every way of calling, with faults among them.
 */
@Tag("slow")
class ToolLoadTests {

	private static final int TOOL_CALLS = 100_000;

	/** The tool calls of one service call: two replies of five. */
	private static final int EACH = 10;

	private final AtomicIntegerArray runs = new AtomicIntegerArray(TOOL_CALLS);

	private final Queue<WeakReference<Object>> seen = new ConcurrentLinkedQueue<>();

	/** Gives each tool call one of six fates, of which only the first two are valid. */
	private static int fate(int toolCall) {
		return new SplittableRandom(toolCall).nextInt(6);
	}

	private static Ending ending(int serviceCall) {
		return Ending.values()[new SplittableRandom(-1 - serviceCall).nextInt(Ending.values().length)];
	}

	private static AiMessage calls(int serviceCall, int reply) {
		return calling(IntStream.range(0, EACH / 2)
			.map((i) -> serviceCall * EACH + reply * EACH / 2 + i)
			.boxed()
			.flatMap((n) -> {
				String valid = "{\"ticket\":\"T-" + serviceCall + "\",\"n\":" + n + ",\"amount\":5}";
				return Stream.of((n % 3 == 0) ? "plain" : "pay", switch (fate(n)) {
					case 0, 1 -> valid;
					case 2 -> valid.replace(":5}", ":-5}");
					case 3 -> valid.replace("T-", "X-");
					case 4 -> valid.substring(0, valid.length() - 1);
					default -> valid + valid;
				});
			})
			.toArray(String[]::new));
	}

	/** Answers from the request alone, so that one model serves all threads. */
	private static Object reply(ChatRequest request) {
		int serviceCall = Integer.parseInt(((UserMessage) request.messages().get(0)).singleText().split("[-;]")[1]);
		int round = Way.results(request.messages()).size() / (EACH / 2);
		if (round < 2) {
			return calls(serviceCall, round);
		}
		boolean reprompted = !(request.messages()
			.get(request.messages().size() - 1) instanceof ToolExecutionResultMessage);
		return switch (ending(serviceCall)) {
			case ANSWER -> ANSWER;
			case MODEL_FAILS -> new IllegalStateException("The model failed");
			case STUBBORN -> calling("pay", "{");
			case REPEAT -> reprompted ? calls(serviceCall, 0) : (round == 2) ? "Paid." : "{\"name\":\"Oslo\"}";
		};
	}

	@Test
	void eachValidCallRunsOnceAndNothingIsKept() throws Exception {
		ScriptedModel model = new ScriptedModel() {
			@Override
			protected Object next(ChatRequest request) {
				return reply(request);
			}
		};
		Agent agent = Starter.guard(Starter.builder(Agent.class, model)
			.tools(new Tools())
			.toolProvider((request) -> new ToolProviderResult(Map.of(plain(), new Plain())))
			.toolExecutionErrorHandler((error, context) -> ToolErrorHandlerResult.text("failed"))
			.executeToolsConcurrently(), ENABLED, "guardrail.tools.max-attempts=4");
		ExecutorService threads = Executors.newFixedThreadPool(16);
		try {
			for (Future<Void> done : threads.invokeAll(IntStream.range(0, TOOL_CALLS / EACH)
				.<Callable<Void>>mapToObj((serviceCall) -> () -> ask(agent, serviceCall))
				.toList())) {
				done.get();
			}
		}
		finally {
			threads.shutdown();
		}
		assertThat(IntStream.range(0, TOOL_CALLS).filter((n) -> this.runs.get(n) != ((fate(n) < 2) ? 1 : 0))).isEmpty();
		await().until(() -> {
			System.gc();
			return this.seen.stream().allMatch((reference) -> reference.get() == null);
		});
		Reference.reachabilityFence(agent);
	}

	private Void ask(Agent agent, int serviceCall) {
		String question = "Pay T-" + serviceCall + ";";
		this.seen.add(new WeakReference<>(question));
		Throwable thrown = catchThrowable(() -> Way.values()[serviceCall % Way.values().length].ask(agent, question));
		switch (ending(serviceCall)) {
			case MODEL_FAILS -> assertThat(thrown).hasMessage("The model failed");
			case STUBBORN -> assertThat(Starter.invalidReply(thrown).toolExecutions())
				.hasSize((int) IntStream.range(0, EACH).filter((i) -> fate(serviceCall * EACH + i) < 2).count());
			default -> assertThat(thrown).isNull();
		}
		return null;
	}

	private static ToolSpecification plain() {
		return ToolSpecification.builder()
			.name("plain")
			.parameters(JsonObjectSchema.builder()
				.addProperty("ticket", JsonRawSchema.from("{\"type\":\"string\",\"x-verbatim\":true}"))
				.addIntegerProperty("n")
				.addProperty("amount", JsonRawSchema.from("{\"minimum\":1}"))
				.build())
			.build();
	}

	private enum Ending {

		ANSWER, MODEL_FAILS, STUBBORN, REPEAT

	}

	class Tools {

		/** Only calls of a second reply throw, since a first reply may be repeated. */
		@Tool
		void pay(@Verbatim String ticket, int n, @Positive BigDecimal amount) {
			ToolLoadTests.this.runs.incrementAndGet(n);
			if (n % EACH == EACH - 1) {
				throw new IllegalStateException("The tool failed");
			}
		}

	}

	private final class Plain implements ToolExecutor {

		@Override
		public String execute(ToolExecutionRequest request, Object memoryId) {
			ToolLoadTests.this.runs.incrementAndGet((int) Json.fromJson(request.arguments(), Map.class).get("n"));
			return "paid";
		}

		@Override
		public CompletableFuture<ToolExecutionResult> executeAsync(ToolExecutionRequest request,
				InvocationContext context) {
			return CompletableFuture.completedFuture(executeWithContext(request, context));
		}

	}

}
