package io.github.jsonguardrail.internal.service;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.Stock;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

@Tag("slow")
class LoadTests {

	private static final RuntimeException THROWN = new IllegalStateException("from a listener");

	private static final int THREADS = 64;

	private static final int CALLS = 100_000;

	private final Map<Object, ChatMemory> memories = new ConcurrentHashMap<>();

	/** One for each call. Whatever holds on to a call holds on to its arguments. */
	private final Queue<WeakReference<Marker>> markers = new ConcurrentLinkedQueue<>();

	private final Queue<String> crossed = new ConcurrentLinkedQueue<>();

	private final ScriptedModel model = new UnreliableModel();

	private final JsonExtractorOutputGuardrail<Stock> guardrail = JsonExtractorOutputGuardrail.builder(Stock.class)
		.build();

	private final Mixed service = Starter.guard(Starter.builder(Mixed.class, this.model)
		.chatMemoryProvider(
				(id) -> this.memories.computeIfAbsent(id, (absent) -> MessageWindowChatMemory.withMaxMessages(10))));

	@Test
	void concurrentCallsKeepApartAndLeaveNothingBehind() throws Exception {
		ExecutorService callers = Executors.newFixedThreadPool(THREADS);
		Map<String, Integer> outcomes = new TreeMap<>();
		try {
			for (Future<String> outcome : callers
				.invokeAll(IntStream.range(0, CALLS).<Callable<String>>mapToObj((id) -> () -> call(id)).toList())) {
				outcomes.merge(outcome.get(), 1, Integer::sum);
			}
		}
		finally {
			callers.shutdown();
		}
		assertThat(outcomes).containsOnlyKeys("value", "invalid", "provider", "cancelled");
		assertThat(this.crossed).isEmpty();
		assertThat(outcomes.get("provider")).isBetween(CALLS / 20 * 7 / 8, CALLS / 20);
		assertThat(this.memories.keySet().stream().filter((id) -> (int) id >= 0)).hasSize(CALLS / 8 * 5);
		assertThat(callers.awaitTermination(30, TimeUnit.SECONDS)).isTrue();
		Thread test = Thread.currentThread();
		await().pollInSameThread()
			.untilAsserted(() -> assertThat(Thread.getAllStackTraces().entrySet())
				.noneMatch((thread) -> thread.getKey() != test && Arrays.stream(thread.getValue())
					.anyMatch((frame) -> frame.getClassName().matches("(dev.langchain4j|io.github.jsonguardrail).*"))));
		assertNothingIsRetained();
	}

	@Test
	void streamsThatNeverStartLeaveNothingBehind() {
		for (int id = 0; id < 1000; id++) {
			this.service.tokens(id, marker(id));
			this.service.publisher(id, marker(id));
			this.service.typed(id, marker(id));
		}
		assertNothingIsRetained();
	}

	private void assertNothingIsRetained() {
		await().atMost(Duration.ofSeconds(30)).until(() -> {
			System.gc();
			return this.markers.stream().allMatch((marker) -> marker.get() == null);
		});
		Reference.reachabilityFence(this.service);
	}

	private Marker marker(int id) {
		Marker marker = new Marker(id);
		this.markers.add(new WeakReference<>(marker));
		return marker;
	}

	private static ChatRequest request(int id) {
		return ChatRequest.builder()
			.messages(dev.langchain4j.data.message.UserMessage.from(String.valueOf(id)))
			.build();
	}

	/**
	 * Adds listeners that note any other call's preview, keep a marker alive, and throw.
	 */
	private TypedStream<Stock> watched(TypedStream<Stock> stream, int id) {
		Marker marker = marker(id);
		return stream.onPreview((preview) -> {
			if (preview.count() != 0 && preview.count() != marker.id()) {
				this.crossed.add(marker + " saw " + preview);
			}
			throw THROWN;
		}).onRetry((problems) -> {
			throw THROWN;
		});
	}

	private CompletableFuture<Stock> cancelled(TypedStream<Stock> stream) {
		Marker marker = marker(0);
		CompletableFuture<Stock> future = stream.onPreview((preview) -> marker.id()).start();
		future.cancel(true);
		return future;
	}

	private String call(int id) {
		String json = "{\"count\":" + id + "}";
		int way = (id / 20) % 8;
		List<String> replies = List.of();
		try {

			Object value = Streams.outcome(switch (way) {
				case 0 -> this.service.blocking(id, marker(id));
				case 1 -> this.service.async(id, marker(id));
				case 2 -> this.service.tokens(id, marker(id));
				case 3 -> this.service.publisher(id, marker(id));
				case 4 -> watched(this.service.typed(id, marker(id)), id);
				case 5 -> this.guardrail.chat(this.model, request(id));
				case 6 -> watched(this.guardrail.stream(this.model.streaming(), request(id)), id);
				default -> cancelled((id % 2 == 0) ? this.service.typed(-id, marker(id))
						: this.guardrail.stream(this.model.streaming(), request(id)));
			});
			assertThat(value).isEqualTo((way == 2 || way == 3) ? json : new Stock(id));
			replies = List.of(json);
			return "value";
		}
		catch (CancellationException ex) {
			return "cancelled";
		}
		catch (OutputGuardrailException ex) {
			assertThat(Starter.invalidReply(ex).attempts()).hasSize(3)
				.allMatch((attempt) -> attempt.reply().equals("bad " + id));
			return "invalid";
		}
		catch (RateLimitException ex) {
			assertThat(ex).hasMessage("call " + id);
			return "provider";
		}
		finally {
			if (way < 5) {
				assertThat(ScriptedModel.texts(this.memories.get(id).messages()).stream().skip(1)).isEqualTo(replies);
			}
		}
	}

	/**
	 * One reply in three is bad. One call in twenty fails at the provider, every other
	 * one of those during a reprompt.
	 */
	static class UnreliableModel extends ScriptedModel {

		@Override
		protected Object next(ChatRequest request) {
			int id = Integer.parseInt(texts(request.messages()).get(0).lines().findFirst().orElseThrow());
			if (id % 20 == 0) {
				return (id % 160 < 80 && request.messages().size() == 1) ? "bad " + id
						: new RateLimitException("call " + id);
			}
			return (ThreadLocalRandom.current().nextInt(3) == 0) ? "bad " + id : "Here: {\"count\":" + id + "}";
		}

	}

	record Marker(int id) {

		@Override
		public String toString() {
			return String.valueOf(this.id);
		}

	}

	@JsonGuardrail
	interface Mixed {

		@UserMessage("{{it}}")
		Stock blocking(@MemoryId int id, @V("it") Marker marker);

		@UserMessage("{{it}}")
		TypedStream<Stock> typed(@MemoryId int id, @V("it") Marker marker);

		@UserMessage("{{it}}")
		CompletableFuture<Stock> async(@MemoryId int id, @V("it") Marker marker);

		@UserMessage("{{it}}")
		@JsonGuardrail(type = Stock.class)
		TokenStream tokens(@MemoryId int id, @V("it") Marker marker);

		@UserMessage("{{it}}")
		@JsonGuardrail(type = Stock.class)
		Flow.Publisher<String> publisher(@MemoryId int id, @V("it") Marker marker);

	}

}
