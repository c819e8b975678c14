package io.github.jsonguardrail.support;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Flow;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.internal.Exceptions;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A model that gives prepared replies, by each way of calling one. A reply is a string,
 * an {@link AiMessage}, a {@link ChatResponse}, a future of one, or an exception to
 * throw. The last one repeats. Each costs 10 input and 5 output tokens.
 */
public class ScriptedModel implements ChatModel {

	private static final Executor THREADS = Executors.newCachedThreadPool((task) -> {
		Thread thread = new Thread(task, "scripted-model");
		thread.setDaemon(true);
		return thread;
	});

	private final List<ChatRequest> requests = new CopyOnWriteArrayList<>();

	private final List<ChatModelListener> listeners = new ArrayList<>();

	private final Queue<StreamingHandle> handles = new ConcurrentLinkedQueue<>();

	private final Object[] replies;

	private Set<Capability> capabilities = Set.of();

	public ScriptedModel(Object... replies) {
		this.replies = replies;
	}

	public static ChatResponse response(AiMessage message, FinishReason finish) {
		return ChatResponse.builder().aiMessage(message).finishReason(finish).tokenUsage(new TokenUsage(10, 5)).build();
	}

	public static AiMessage toolCall(String name) {
		return AiMessage.from(ToolExecutionRequest.builder().id("call-1").name(name).arguments("{}").build());
	}

	public ScriptedModel takingSchemas(boolean takes) {
		this.capabilities = takes ? Set.of(Capability.RESPONSE_FORMAT_JSON_SCHEMA) : Set.of();
		return this;
	}

	public List<ChatRequest> requests() {
		return this.requests;
	}

	/**
	 * Returns the handle of each reply that was streamed to a handler.
	 */
	public List<StreamingHandle> handles() {
		return List.copyOf(this.handles);
	}

	/**
	 * Returns the text of each message of a request.
	 */
	public List<String> texts(int request) {
		return texts(this.requests.get(request).messages());
	}

	public static List<String> texts(List<ChatMessage> messages) {
		return messages.stream()
			.map((message) -> (message instanceof UserMessage user) ? user.singleText()
					: (message instanceof AiMessage ai) ? ai.text()
							: (message instanceof SystemMessage system) ? system.text()
									: ((ToolExecutionResultMessage) message).text())
			.toList();
	}

	protected synchronized Object next(ChatRequest request) {
		this.requests.add(request);
		return this.replies[Math.min(this.requests.size(), this.replies.length) - 1];
	}

	@Override
	@SuppressWarnings("unchecked")
	public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
		Object reply = next(request);
		return (reply instanceof CompletableFuture<?> pending) ? (CompletableFuture<ChatResponse>) pending
				: CompletableFuture.supplyAsync(() -> toResponse(reply), THREADS);
	}

	@Override
	public ChatResponse doChat(ChatRequest request) {
		return toResponse(next(request));
	}

	private static ChatResponse toResponse(Object reply) {
		if (reply instanceof RuntimeException failure) {
			throw failure;
		}
		return (reply instanceof ChatResponse response) ? response : response(
				(reply instanceof AiMessage message) ? message : AiMessage.from((String) reply), FinishReason.STOP);
	}

	@Override
	public Set<Capability> supportedCapabilities() {
		return this.capabilities;
	}

	@Override
	public List<ChatModelListener> listeners() {
		return this.listeners;
	}

	/**
	 * Returns a model that streams the same script, three characters at a time, on
	 * another thread.
	 */
	public StreamingChatModel streaming() {
		return new Streaming();
	}

	protected Stream<ChatModelStreamingEvent> play(ChatResponse response) {
		List<ChatModelStreamingEvent> events = new ArrayList<>();
		AiMessage message = response.aiMessage();
		if (message.thinking() != null) {
			events.add(new PartialThinking(message.thinking()));
		}
		String text = Objects.requireNonNullElse(message.text(), "");
		for (int i = 0; i < text.length(); i += 3) {
			events.add(new PartialResponse(text.substring(i, Math.min(i + 3, text.length()))));
		}
		message.toolExecutionRequests().forEach((call) -> events.add(new CompleteToolCall(0, call)));
		events.add(new CompleteResponse(response));
		return events.stream();
	}

	private static final class Handle implements StreamingHandle {

		private volatile boolean cancelled;

		@Override
		public void cancel() {
			this.cancelled = true;
		}

		@Override
		public boolean isCancelled() {
			return this.cancelled;
		}

	}

	private final class Streaming implements StreamingChatModel {

		@Override
		public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
			doChatAsync(request).whenCompleteAsync((response, error) -> {
				if (error != null) {
					handler.onError(Exceptions.unwrapCompletionException(error));
				}
				else {
					Handle handle = new Handle();
					ScriptedModel.this.handles.add(handle);
					play(response).takeWhile((event) -> !handle.isCancelled())
						.forEach((event) -> send(event, handler, handle));
				}
			}, THREADS);
		}

		private void send(ChatModelStreamingEvent event, StreamingChatResponseHandler handler, Handle handle) {
			if (event instanceof PartialThinking thinking) {
				handler.onPartialThinking(thinking, new PartialThinkingContext(handle));
			}
			else if (event instanceof PartialResponse partial) {
				handler.onPartialResponse(partial, new PartialResponseContext(handle));
			}
			else if (event instanceof CompleteToolCall call) {
				handler.onCompleteToolCall(call);
			}
			else {
				handler.onCompleteResponse(((CompleteResponse) event).chatResponse());
			}
		}

		@Override
		public Flow.Publisher<ChatModelStreamingEvent> doChat(ChatRequest request) {
			return JdkFlowAdapter.publisherToFlowPublisher(Mono.fromFuture(() -> doChatAsync(request))
				.flatMapMany((response) -> Flux.fromStream(play(response))));
		}

		@Override
		public Set<Capability> supportedCapabilities() {
			return ScriptedModel.this.capabilities;
		}

	}

}
