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

	private final Queue<String> replies;

	private final HttpServer server;

	ModelServer(String... replies) throws IOException {
		this.replies = new ConcurrentLinkedQueue<>(List.of(replies));
		this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
		this.server.createContext("/v1/chat/completions", this::answer);
		this.server.start();
	}

	String baseUrl() {
		return "http://127.0.0.1:" + this.server.getAddress().getPort() + "/v1";
	}

	private void answer(HttpExchange exchange) {
		try (exchange) {
			String request = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
			this.requests.add(exchange.getRequestHeaders().getFirst("Authorization") + request);
			exchange.sendResponseHeaders(200, 0);
			String reply = this.replies.poll();
			while (reply == null) {
				write(exchange, "data: " + choice("delta", "<think>") + "\n\n");
				LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
			}
			write(exchange, JsonMapper.shared().readTree(request).path("stream").asBoolean(false)
					? "data: " + choice("delta", reply) + "\n\ndata: [DONE]\n\n" : choice("message", reply));
		}
		catch (IOException ex) {
			this.hungUp = true;
		}
	}

	private static String choice(String key, String content) {
		return JsonMapper.shared()
			.writeValueAsString(Map.of("choices", List.of(Map.of(key, Map.of("content", content)))));
	}

	private static void write(HttpExchange exchange, String text) throws IOException {
		exchange.getResponseBody().write(text.getBytes(StandardCharsets.UTF_8));
		exchange.getResponseBody().flush();
	}

	@Override
	public void close() {
		this.server.stop(0);
	}

}
