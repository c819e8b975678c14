package io.github.jsonguardrail.sample.model;

import java.util.Set;
import java.util.concurrent.Executor;

import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;

import org.springframework.core.task.SimpleAsyncTaskExecutor;

/**
 * Streams from an OpenAI-compatible server, and never makes its caller wait for the
 * reply.
 * <p>
 * Where a server's headers arrive very quickly, LangChain4j's JDK client reads the whole
 * reply on the thread that sent the request. {@code TypedStream.start()} would then not
 * return until the reply had ended, and its caller would have no future to cancel. So
 * each request is sent on a thread of its own.
 */
final class ServerStreamingModel extends OpenAiStreamingChatModel {

	private final Executor senders = new SimpleAsyncTaskExecutor("model-request-");

	private final Set<Capability> capabilities;

	ServerStreamingModel(OpenAiStreamingChatModelBuilder builder, Set<Capability> capabilities) {
		super(builder);
		this.capabilities = capabilities;
	}

	@Override
	public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
		this.senders.execute(() -> {
			try {
				super.doChat(request, handler);
			}
			catch (RuntimeException | Error ex) {
				handler.onError(ex);
			}
		});
	}

	/**
	 * Says whether the server takes a response schema, which the builder cannot say.
	 */
	@Override
	public Set<Capability> supportedCapabilities() {
		return this.capabilities;
	}

}
