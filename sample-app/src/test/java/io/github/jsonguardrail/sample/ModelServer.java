package io.github.jsonguardrail.sample;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import tools.jackson.databind.json.JsonMapper;

/**
 * An OpenAI-compatible server on loopback. Once its replies run out, it streams reasoning
 * until the client hangs up.
 */
final class ModelServer implements AutoCloseable {

	final List<String> requests = new CopyOnWriteArrayList<>();

	volatile boolean hungUp;

	private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();

	private final HttpServer server;

	ModelServer(String... replies) throws IOException {
		List.of(replies).forEach(this::willReply);
		this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
		this.server.createContext("/v1/chat/completions", this::answer);
		this.server.start();
	}

	String baseUrl() {
		return "http://127.0.0.1:" + this.server.getAddress().getPort() + "/v1";
	}

	void willReply(String text) {
		this.replies.add(new Reply(200, text, "stop"));
	}

	void willBeCutAt(String text) {
		this.replies.add(new Reply(200, text, "length"));
	}

	void willFail(int status, String body) {
		this.replies.add(new Reply(status, body, ""));
	}

	void reset() {
		this.replies.clear();
		this.requests.clear();
		this.hungUp = false;
	}

	private void answer(HttpExchange exchange) {
		try (exchange) {
			String request = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
			this.requests.add(exchange.getRequestHeaders().getFirst("Authorization") + request);
			Reply reply = this.replies.poll();
			exchange.sendResponseHeaders((reply != null) ? reply.status() : 200, 0);
			while (reply == null) {
				write(exchange, event(Map.of("delta", Map.of("content", "<think>"))));
				LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
			}
			Map<String, String> content = Map.of("content", reply.text());
			if (reply.status() != 200) {
				write(exchange, reply.text());
			}
			else if (JsonMapper.shared().readTree(request).path("stream").asBoolean(false)) {
				write(exchange,
						event(Map.of("delta", content, "finish_reason", reply.finishReason())) + "data: [DONE]\n\n");
			}
			else {
				write(exchange, completion(Map.of("message", content, "finish_reason", reply.finishReason())));
			}
		}
		catch (IOException ex) {
			this.hungUp = true;
		}
	}

	private static String event(Map<String, Object> choice) {
		return "data: " + completion(choice) + "\n\n";
	}

	private static String completion(Map<String, Object> choice) {
		return JsonMapper.shared().writeValueAsString(Map.of("choices", List.of(choice)));
	}

	private static void write(HttpExchange exchange, String text) throws IOException {
		exchange.getResponseBody().write(text.getBytes(StandardCharsets.UTF_8));
		exchange.getResponseBody().flush();
	}

	@Override
	public void close() {
		this.server.stop(0);
	}

	private record Reply(int status, String text, String finishReason) {
	}

}
