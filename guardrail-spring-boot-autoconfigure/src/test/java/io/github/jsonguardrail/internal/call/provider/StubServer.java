package io.github.jsonguardrail.internal.call.provider;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.UnaryOperator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import org.jspecify.annotations.Nullable;

/**
 * A provider's HTTP API on loopback, with prepared replies.
 */
final class StubServer implements AutoCloseable {

	private static final ObjectMapper JSON = new ObjectMapper();

	private final List<JsonNode> requests = new CopyOnWriteArrayList<>();

	private final Provider provider;

	private final HttpServer server;

	private volatile Iterator<Object> replies = Collections.emptyIterator();

	private volatile Function<JsonNode, @Nullable String> objection = (request) -> null;

	StubServer(Provider provider) throws IOException {
		this.provider = provider;
		this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
		this.server.createContext("/", this::answer);
		this.server.start();
	}

	/**
	 * Sets the next replies, each a text or an HTTP status, and forgets earlier requests.
	 */
	StubServer replying(Object... next) {
		this.requests.clear();
		this.replies = List.of(next).iterator();
		return this;
	}

	/**
	 * Answers with the status 400 where a request gives a reason, and keeps the next
	 * reply.
	 */
	StubServer objecting(Function<JsonNode, @Nullable String> reason) {
		this.objection = reason;
		return this;
	}

	String url() {
		return "http://127.0.0.1:" + this.server.getAddress().getPort();
	}

	List<JsonNode> requests() {
		return this.requests;
	}

	private void answer(HttpExchange exchange) throws IOException {
		try (exchange) {
			JsonNode request = JSON.readTree(exchange.getRequestBody());
			this.requests.add(request);
			String reason = this.objection.apply(request);
			Object reply = (reason != null) ? (Object) 400 : this.replies.next();
			boolean stream = request.path("stream").asBoolean()
					|| exchange.getRequestURI().getPath().contains("stream");
			String body = (reply instanceof Integer)
					? "{\"error\":{\"message\":\"" + ((reason != null) ? reason : "the stub failed") + "\"}}"
					: (reply instanceof Edited edited) ? edited.edit().apply(body(edited.text(), stream))
							: body((String) reply, stream);
			byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
			exchange.getResponseHeaders().add("Content-Type", stream ? "text/event-stream" : "application/json");
			exchange.sendResponseHeaders((reply instanceof Integer status) ? status : 200, bytes.length);
			exchange.getResponseBody().write(bytes);
		}
	}

	private String body(String text, boolean stream) {
		return stream ? this.provider.events(text) : this.provider.body(text);
	}

	@Override
	public void close() {
		this.server.stop(0);
	}

	/**
	 * A reply whose body is changed on its way out.
	 */
	record Edited(String text, UnaryOperator<String> edit) {

		/**
		 * Returns a reply with one piece of its body replaced. A backtick stands for a
		 * quote.
		 */
		static Edited of(String text, String piece, String replacement) {
			return new Edited(text, (body) -> body.replace(piece.replace('`', '"'), replacement.replace('`', '"')));
		}

	}

}
