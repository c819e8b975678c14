package io.github.jsonguardrail.internal.call.tool;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.memory.ChatMemoryAccess;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import jakarta.validation.constraints.Positive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import static io.github.jsonguardrail.internal.call.tool.Way.ANSWER;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * 100,000 service calls on many threads, each with a random script, against a small model
 * of the rule of replays.
 */
@Tag("slow")
class ReplayLoadTests {

	private static final int CALLS = 100_000;

	private static final int MAX_LENGTH = 40;

	private final Map<Integer, Script> scripts = new ConcurrentHashMap<>();

	private final Queue<WeakReference<Object>> questions = new ConcurrentLinkedQueue<>();

	private final LongAdder replayed = new LongAdder();

	private final ExecutorService toolThreads = Executors.newFixedThreadPool(4);

	@Test
	void toolsRunExactlyAsTheRuleAllows() throws Exception {
		JsonGuardrailAttacher attacher = Starter.attacher("guardrail.tools.read-only=look",
				"guardrail.tools.max-attempts=9", "guardrail.defaults.max-attempts=9",
				"guardrail.defaults.max-length=" + MAX_LENGTH);
		Desk inOrder = desk(attacher, Runnable::run);
		Desk concurrent = desk(attacher, this.toolThreads);
		ExecutorService threads = Executors.newFixedThreadPool(16);
		try {
			for (Future<Void> done : threads
				.invokeAll(IntStream.range(0, 16).<Callable<Void>>mapToObj((thread) -> () -> {
					for (int seed = thread; seed < CALLS; seed += 16) {
						play(new Script(seed), inOrder, concurrent);
					}
					return null;
				}).toList())) {
				done.get();
			}
		}
		finally {
			threads.shutdown();
			this.toolThreads.shutdown();
		}
		assertThat(this.replayed.sum()).as("calls that used a replay").isGreaterThan(CALLS / 50);
		await().atMost(Duration.ofSeconds(30)).until(() -> {
			System.gc();
			return this.questions.stream().allMatch((question) -> question.get() == null);
		});
		Reference.reachabilityFence(List.of(inOrder, concurrent));
	}

	private Desk desk(JsonGuardrailAttacher attacher, Executor tools) {
		return attacher.attach(AiServices.builder(Desk.class)
			.chatModel(new Model())
			.streamingChatModel(new StreamingModel())
			.chatMemoryProvider((id) -> MessageWindowChatMemory.withMaxMessages(99))
			.tools(new Tools())
			.toolExecutionErrorHandler((error, context) -> ToolErrorHandlerResult.text("failed"))
			.executeToolsConcurrently(tools)
			.build());
	}

	private void play(Script script, Desk inOrder, Desk concurrent) {
		// Which tools have started at a cancellation or an overflow is known only in
		// order.
		Desk desk = (script.needsOrder() || script.seed % 2 == 0) ? inOrder : concurrent;
		String question = String.valueOf(script.seed);
		this.questions.add(new WeakReference<>(question));
		this.scripts.put(script.seed, script);
		Throwable thrown = null;
		try {
			switch (script.mode) {
				case BLOCKING -> desk.blocking(script.seed, question);
				case FUTURE -> script.await(desk.future(script.seed, question));
				case STREAM -> script.await(desk.stream(script.seed, question).start());
			}
		}
		catch (RuntimeException ex) {
			thrown = (ex instanceof CompletionException) ? ex.getCause() : ex;
		}
		List<String> expected = script.runsThatTheRuleAllows(this.replayed);
		boolean endedRightly = switch (script.ending) {
			case ANSWER -> thrown == null;
			case ERROR -> thrown != null && "The provider failed".equals(thrown.getMessage());
			case CANCEL -> thrown instanceof CancellationException;
		};
		if (!endedRightly || !expected.equals(script.runs.stream().sorted().toList())) {
			throw new AssertionError("Seed %d: %s %s ran %s, not %s".formatted(script.seed, script.mode, script.turns,
					script.runs, expected), thrown);
		}
		Conversations.assertReadyForAQuestion(desk.getChatMemory(script.seed).messages());
		desk.evictChatMemory(script.seed);
		this.scripts.remove(script.seed);
	}

	private Script scriptOf(ChatRequest request) {
		Conversations.assertAccepted(request.messages());
		String question = ScriptedModel.texts(request.messages().subList(0, 1)).get(0);
		return this.scripts.get(Integer.valueOf(question.lines().findFirst().orElseThrow()));
	}

	private enum Mode {

		BLOCKING, FUTURE, STREAM

	}

	private enum Ending {

		ANSWER, ERROR, CANCEL

	}

	/**
	 * One reply of the model's.
	 *
	 * @param calls its tool calls, such as {@code pay 1}, or none for a reply without
	 * JSON
	 * @param overflows whether it goes on past the limit after those
	 */
	private record Turn(List<String> calls, boolean overflows) {

	}

	/** What the model says in one service call, and what the tools then did. */
	private static final class Script {

		private static final List<String> TOOL_CALLS = List.of("pay 1", "pay 1", "pay 2", "pay -1", "note 1", "note 1",
				"look 1", "jam 1");

		final int seed;

		final Mode mode;

		final Ending ending;

		final List<Turn> turns = new ArrayList<>();

		final Queue<String> runs = new ConcurrentLinkedQueue<>();

		final AtomicInteger next = new AtomicInteger();

		/** Delays the model until the caller has a future that a tool can cancel. */
		final CompletableFuture<CompletableFuture<?>> answer = new CompletableFuture<>();

		Script(int seed) {
			SplittableRandom random = new SplittableRandom(seed);
			this.seed = seed;
			this.mode = Mode.values()[random.nextInt(3)];
			this.ending = Ending.values()[Math.max(0, random.nextInt((this.mode == Mode.BLOCKING) ? 4 : 5) - 2)];
			for (int i = random.nextInt(4); i > 0; i--) {
				this.turns.add(new Turn(
						random.ints(random.nextInt(4), 0, TOOL_CALLS.size()).mapToObj(TOOL_CALLS::get).toList(),
						this.mode == Mode.STREAM && random.nextInt(4) == 0));
			}
			if (this.ending == Ending.CANCEL) {
				this.turns.add(new Turn(List.of("pay 1", "cancel 1", "pay 1", "note 1"), false));
			}
		}

		boolean needsOrder() {
			return this.ending == Ending.CANCEL || this.turns.stream().anyMatch(Turn::overflows);
		}

		void await(CompletableFuture<?> future) {
			this.answer.complete(future);
			future.copy().orTimeout(30, TimeUnit.SECONDS).join();
		}

		/** The rule, written as plainly as it can be. */
		List<String> runsThatTheRuleAllows(LongAdder replayed) {
			List<String> ran = new ArrayList<>();
			List<String> replays = new ArrayList<>();
			for (Turn turn : this.turns) {
				for (String call : turn.calls()) {
					if (replays.remove(call)) {
						replayed.increment();
					}
					else if (!call.equals("pay -1") && !ran.contains("cancel 1")) {
						ran.add(call);
					}
				}
				if (turn.overflows() || turn.calls().isEmpty() || turn.calls().contains("pay -1")) {
					replays = new ArrayList<>(ran);
					replays.removeAll(List.of("look 1", "jam 1"));
				}
			}
			return ran.stream().sorted().toList();
		}

		boolean nextOverflows() {
			return this.next.get() < this.turns.size() && this.turns.get(this.next.get()).overflows();
		}

		ChatResponse reply() {
			int index = this.next.getAndIncrement();
			if (index >= this.turns.size() && this.ending == Ending.ERROR) {
				throw new IllegalStateException("The provider failed");
			}
			AiMessage message = AiMessage.from((index < this.turns.size()) ? "Done." : ANSWER);
			if (index < this.turns.size() && !this.turns.get(index).calls().isEmpty()) {
				message = calling(this.turns.get(index)
					.calls()
					.stream()
					.map((call) -> call.split(" "))
					.flatMap((call) -> Stream.of(call[0], "{\"n\":" + call[1] + ((index % 2 == 0) ? "}" : ".0}")))
					.toArray(String[]::new));
			}
			return ScriptedModel.response(message, FinishReason.STOP);
		}

	}

	private final class Model implements ChatModel {

		@Override
		public ChatResponse doChat(ChatRequest request) {
			return scriptOf(request).reply();
		}

		@Override
		public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
			Script script = scriptOf(request);
			return script.answer.thenApply((started) -> script.reply());
		}

	}

	private final class StreamingModel implements StreamingChatModel {

		@Override
		public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
			Script script = scriptOf(request);
			script.answer.thenRun(() -> {
				boolean overflows = script.nextOverflows();
				ChatResponse reply = script.reply();
				reply.aiMessage()
					.toolExecutionRequests()
					.forEach((call) -> handler.onCompleteToolCall(new CompleteToolCall(0, call)));
				if (overflows) {
					handler.onPartialResponse("x".repeat(MAX_LENGTH + 1));
				}
				handler.onCompleteResponse(reply);
			}).exceptionally((error) -> {
				handler.onError(error.getCause());
				return null;
			});
		}

	}

	@JsonGuardrail
	interface Desk extends ChatMemoryAccess {

		City blocking(@MemoryId int seed, @UserMessage String question);

		CompletableFuture<City> future(@MemoryId int seed, @UserMessage String question);

		TypedStream<City> stream(@MemoryId int seed, @UserMessage String question);

	}

	/** Only {@code pay} is checked. */
	class Tools {

		private Script ran(int seed, String call) {
			Script script = ReplayLoadTests.this.scripts.get(seed);
			script.runs.add(call);
			return script;
		}

		@Tool
		@JsonGuardrail
		void pay(@ToolMemoryId int seed, @Positive int n) {
			ran(seed, "pay " + n);
		}

		@Tool
		void note(@ToolMemoryId int seed, int n) {
			ran(seed, "note " + n);
		}

		@Tool
		void look(@ToolMemoryId int seed, int n) {
			ran(seed, "look " + n);
		}

		@Tool
		void jam(@ToolMemoryId int seed, int n) {
			ran(seed, "jam " + n);
			throw new IllegalStateException("Jammed");
		}

		@Tool
		void cancel(@ToolMemoryId int seed, int n) {
			ran(seed, "cancel " + n).answer.join().cancel(true);
		}

	}

}
