package io.github.jsonguardrail.internal.call.tool;

import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

import static io.github.jsonguardrail.internal.call.tool.Way.ANSWER;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * A call that ends while its tools are at work starts no more, and leaves a whole memory.
 */
class CancelledToolTests {

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher();

	private final Tools tools = new Tools();

	private final Store store = new Store();

	private final ChatMemory memory = MessageWindowChatMemory.builder()
		.maxMessages(99)
		.chatMemoryStore(this.store)
		.build();

	/**
	 * Each reply is there at once, so that only the tools and the store make a call wait.
	 */
	private Agent agent(Object... replies) {
		Object[] ready = Stream.of(replies)
			.map((reply) -> CompletableFuture.completedFuture(ScriptedModel.response(
					(reply instanceof AiMessage message) ? message : AiMessage.from((String) reply),
					FinishReason.STOP)))
			.toArray();
		return ATTACHER.attach(Starter.builder(Agent.class, new ScriptedModel(ready))
			.tools(this.tools)
			.chatMemory(this.memory)
			.executeToolsConcurrently(this.tools.queue::add)
			.build());
	}

	private void runQueuedTools() {
		while (!this.tools.queue.isEmpty()) {
			this.tools.queue.remove().run();
		}
	}

	@Test
	void noToolStartsAfterTheEnd() {
		CompletableFuture<?> answer = agent(calling("pay", "{}"), "No JSON.",
				calling("slow", "{}", "pay", "{}", "pay", "{}"))
			.future("q");
		this.tools.queue.remove().run();
		this.tools.queue.remove().run();
		answer.cancel(true);
		runQueuedTools();
		this.tools.slow.complete("late");
		assertThat(this.tools.paid).hasValue(1);
		Conversations.assertReadyForAQuestion(this.memory.messages());
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void callersOwnCallbackCanAskTheNextQuestion(boolean timesOut) {
		Agent agent = agent(calling("slow", "{}"), ANSWER);
		CompletableFuture<String> first = agent.textFuture("first");
		CompletableFuture<String> next = first.exceptionallyCompose((error) -> agent.textFuture("next"));
		runQueuedTools();
		assertThat(timesOut ? first.completeExceptionally(new TimeoutException()) : first.cancel(true)).isTrue();
		this.tools.slow.complete("late");
		assertThat(Streams.outcome(next)).isEqualTo(ANSWER);
		Conversations.assertReadyForAQuestion(this.memory.messages());
		assertThat(ScriptedModel.texts(this.memory.messages())).hasSize(6).endsWith("next", ANSWER);
	}

	@ParameterizedTest
	@ValueSource(ints = { 2, 3 })
	void nextQuestionWaitsForAWriteThatTheEndOvertook(int delayedWrite) {
		this.store.delayedSize = delayedWrite;
		Agent agent = agent(calling("pay", "{}"), ANSWER);
		CompletableFuture<?> first = agent.future("first");
		runQueuedTools();
		first.cancel(true);
		CompletableFuture<String> next = agent.textFuture("next");
		this.store.released.complete(null);
		runQueuedTools();
		assertThat(Streams.outcome(next)).isEqualTo(ANSWER);
		assertThat(this.tools.paid).hasValue(delayedWrite - 2);
		Conversations.assertReadyForAQuestion(this.memory.messages());
		assertThat(ScriptedModel.texts(this.memory.messages())).hasSize(6).endsWith("next", ANSWER);
	}

	@Test
	void typedStreamThatIsCancelledDuringAToolIsObservedOnce() {
		SimpleMeterRegistry meters = new SimpleMeterRegistry();
		ObservationRegistry observations = ObservationRegistry.create();
		observations.observationConfig().observationHandler(new DefaultMeterObservationHandler(meters));
		CompletableFuture<Void> threadFreed = new CompletableFuture<>();
		ScriptedModel model = new ScriptedModel(calling("slow", "{}"), ANSWER) {
			@Override
			protected Stream<ChatModelStreamingEvent> play(ChatResponse response) {
				Iterator<ChatModelStreamingEvent> events = super.play(response).iterator();
				return Stream.generate(() -> events.hasNext() ? events.next() : null)
					.takeWhile((event) -> event != null || !threadFreed.complete(null));
			}
		};
		Starter.runner().withBean(ObservationRegistry.class, () -> observations).run((context) -> {
			CompletableFuture<?> answer = context.getBean(JsonGuardrailAttacher.class)
				.attach(Starter.builder(Agent.class, model).tools(this.tools).build())
				.typed("q")
				.start();
			this.tools.started.join();
			answer.cancel(true);
			this.tools.slow.complete("late");
			Streams.outcome(threadFreed);
			assertThat(meters.get("guardrail.call").timers().stream().mapToLong((timer) -> timer.count()).sum())
				.isOne();
			assertThat(model.requests()).hasSize(1);
		});
	}

	@Test
	void exceptionOfTheStoreIsLoggedWithoutItsText() {
		ListAppender<ILoggingEvent> log = new ListAppender<>();
		Logger logger = (Logger) LoggerFactory.getLogger("io.github.jsonguardrail");
		log.start();
		logger.addAppender(log);
		try {
			CompletableFuture<?> answer = agent(calling("slow", "{}")).future("SECRET");
			this.store.broken = true;
			answer.cancel(true);
			assertThatThrownBy(answer::join).isInstanceOf(CancellationException.class);
		}
		finally {
			logger.detachAppender(log);
		}
		assertThat(log.list).filteredOn((event) -> event.getFormattedMessage().contains("chat memory"))
			.singleElement()
			.satisfies((event) -> {
				assertThat(event.getFormattedMessage()).contains("IllegalStateException").doesNotContain("SECRET");
				assertThat(event.getThrowableProxy()).isNull();
			});
	}

	static class Tools {

		final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();

		final AtomicInteger paid = new AtomicInteger();

		final CompletableFuture<Void> started = new CompletableFuture<>();

		final CompletableFuture<String> slow = new CompletableFuture<>();

		@Tool
		void pay() {
			this.paid.incrementAndGet();
		}

		@Tool
		CompletableFuture<String> slow() {
			this.started.complete(null);
			return this.slow;
		}

	}

	/** Delays the write of a given number of messages until it is released. */
	static class Store extends InMemoryChatMemoryStore {

		final CompletableFuture<Void> released = new CompletableFuture<>();

		int delayedSize;

		boolean broken;

		@Override
		public void updateMessages(Object id, List<ChatMessage> messages) {
			if (this.broken) {
				throw new IllegalStateException("Cannot store " + messages);
			}
			super.updateMessages(id, messages);
		}

		@Override
		public CompletableFuture<Void> updateMessagesAsync(Object id, List<ChatMessage> messages) {
			return ((messages.size() == this.delayedSize) ? this.released : CompletableFuture.completedFuture(null))
				.thenRun(() -> updateMessages(id, messages));
		}

	}

}
