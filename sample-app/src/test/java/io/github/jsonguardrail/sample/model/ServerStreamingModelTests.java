package io.github.jsonguardrail.sample.model;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.sample.invoice.Routing;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class ServerStreamingModelTests {

	@Test
	void cancellingClosesARequestToWhichTheServerHasSentNoHeader() throws Exception {
		try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
			server.setSoTimeout(30_000);
			CompletableFuture<Routing> call = start("http://127.0.0.1:" + server.getLocalPort() + "/v1");
			try (Socket connection = server.accept()) {
				connection.setSoTimeout(10_000);
				assertThat(connection.getInputStream().readNBytes(4)).asString(StandardCharsets.UTF_8)
					.isEqualTo("POST");
				call.cancel(true);
				// This times out unless the client closes the connection.
				assertThat(connection.getInputStream().readAllBytes()).isNotEmpty();
			}
		}
	}

	private static CompletableFuture<Routing> start(String baseUrl) {
		ServerStreamingModel model = new ServerStreamingModel(
				OpenAiStreamingChatModel.builder().baseUrl(baseUrl).modelName("some-model"), Set.of());
		return JsonExtractorOutputGuardrail.builder(Routing.class)
			.build()
			.stream(model, ChatRequest.builder().messages(UserMessage.from("text")).build())
			.start();
	}

}
