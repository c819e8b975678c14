package io.github.jsonguardrail.sample.model;

import java.net.http.HttpClient;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.http.client.jdk.JdkHttpClient;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.sample.ModelServer;
import io.github.jsonguardrail.sample.invoice.Routing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.BDDMockito.given;
import static org.mockito.Mockito.RETURNS_SELF;
import static org.mockito.Mockito.mock;

@Timeout(value = 30, threadMode = ThreadMode.SEPARATE_THREAD)
class ServerStreamingModelTests {

	private final HttpClient client = mock();

	@Test
	void endlessReplyCanBeCancelledWhereItsHeadersArriveBeforeTheClientListens() throws Exception {
		// LangChain4j gets a future that is complete, as it does when it loses the race.
		given(this.client.sendAsync(any(), any())).willAnswer((call) -> CompletableFuture
			.completedFuture(HttpClient.newHttpClient().send(call.getArgument(0), call.getArgument(1))));
		try (ModelServer server = new ModelServer()) {
			CompletableFuture<Routing> call = start(server);
			await().until(() -> !server.requests.isEmpty());
			call.cancel(true);
			await().until(() -> server.hungUp);
		}
	}

	@Test
	void failureToSendEndsTheCall() throws Exception {
		given(this.client.sendAsync(any(), any())).willThrow(new IllegalStateException("The client is closed"));
		try (ModelServer server = new ModelServer()) {
			assertThatExceptionOfType(ExecutionException.class).isThrownBy(start(server)::get)
				.withMessageContaining("The client is closed");
		}
	}

	private CompletableFuture<Routing> start(ModelServer server) {
		HttpClient.Builder clients = mock(RETURNS_SELF);
		given(clients.build()).willReturn(this.client);
		ServerStreamingModel model = new ServerStreamingModel(OpenAiStreamingChatModel.builder()
			.baseUrl(server.baseUrl())
			.modelName("some-model")
			.httpClientBuilder(JdkHttpClient.builder().httpClientBuilder(clients)), Set.of());
		return JsonExtractorOutputGuardrail.builder(Routing.class)
			.build()
			.stream(model, ChatRequest.builder().messages(UserMessage.from("text")).build())
			.start();
	}

}
