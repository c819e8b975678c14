package io.github.jsonguardrail.sample;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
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
public final class ModelServer implements AutoCloseable {

	/** The key and the body of each request. */
	public final List<String> requests = new CopyOnWriteArrayList<>();

	public volatile boolean hungUp;

	private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();

	private final HttpServer server;

	public ModelServer(String... replies) throws IOException {
		List.of(replies).forEach(this::willReply);
		this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
		this.server.createContext("/v1/chat/completions", this::answer);
		this.server.start();
	}

	public String baseUrl() {
		return "http://127.0.0.1:" + this.server.getAddress().getPort() + "/v1";
	}

	public void willReply(String text) {
		willChoose(Map.of("content", text), Map.of("finish_reason", "stop"));
	}

	/** Replies with token probabilities: one half for one token, and 1 for all others. */
	public void willReplyUnsureOf(String token, String text) {
		List<?> tokens = Arrays.stream(text.split("(?<=[\\s,\"}])|(?=[\\s,\"}])"))
			.map((each) -> Map.of("token", each, "logprob", each.equals(token) ? Math.log(0.5) : 0))
			.toList();
		willChoose(Map.of("content", text), Map.of("finish_reason", "stop", "logprobs", Map.of("content", tokens)));
	}

	public void willCallTool(String name, String arguments) {
		Map<String, ?> call = Map.of("id", UUID.randomUUID(), "index", 0, "type", "function", "function",
				Map.of("name", name, "arguments", arguments));
		willChoose(Map.of("tool_calls", List.of(call)), Map.of("finish_reason", "tool_calls"));
	}

	public void willBeCutAt(String text) {
		willChoose(Map.of("content", text), Map.of("finish_reason", "length"));
	}

	public void willFail(int status, String body) {
		this.replies.add((exchange, streamed) -> respond(exchange, status, body));
	}

	/** Ends the connection in the middle of a reply. */
	public void willBreakOff() {
		this.replies.add((exchange, streamed) -> {
			exchange.sendResponseHeaders(200, 1000);
			write(exchange, event(Map.of("delta", Map.of("content", "{"))));
		});
	}

	private void willChoose(Map<String, ?> message, Map<String, ?> details) {
		this.replies.add((exchange, streamed) -> {
			Map<String, Object> choice = new HashMap<>(details);
			choice.put(streamed ? "delta" : "message", message);
			respond(exchange, 200, streamed ? event(choice) + "data: [DONE]\n\n" : completion(choice));
		});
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
			if (reply == null) {
				thinkForever(exchange);
			}
			else {
				reply.send(exchange, JsonMapper.shared().readTree(request).path("stream").asBoolean(false));
			}
		}
		catch (IOException ex) {
			this.hungUp = true;
		}
	}

	private static void thinkForever(HttpExchange exchange) throws IOException {
		exchange.sendResponseHeaders(200, 0);
		while (true) {
			write(exchange, event(Map.of("delta", Map.of("content", "<think>"))));
			LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
		}
	}

	private static String event(Map<String, Object> choice) {
		return "data: " + completion(choice) + "\n\n";
	}

	private static String completion(Map<String, Object> choice) {
		return JsonMapper.shared().writeValueAsString(Map.of("choices", List.of(choice)));
	}

	private static void respond(HttpExchange exchange, int status, String body) throws IOException {
		exchange.sendResponseHeaders(status, 0);
		write(exchange, body);
	}

	private static void write(HttpExchange exchange, String text) throws IOException {
		exchange.getResponseBody().write(text.getBytes(StandardCharsets.UTF_8));
		exchange.getResponseBody().flush();
	}

	@Override
	public void close() {
		this.server.stop(0);
	}

	private interface Reply {

		void send(HttpExchange exchange, boolean streamed) throws IOException;

	}

}
