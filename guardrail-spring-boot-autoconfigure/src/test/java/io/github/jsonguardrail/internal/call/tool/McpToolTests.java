package io.github.jsonguardrail.internal.call.tool;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.mcp.client.transport.http.StreamableHttpMcpTransport;
import dev.langchain4j.service.tool.ToolProvider;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static io.github.jsonguardrail.internal.call.tool.Way.ENABLED;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

/** LangChain4j's MCP client, against a small server on loopback. */
class McpToolTests {

	private static final ObjectMapper JSON = new ObjectMapper();

	private final JsonGuardrailAttacher plain = Starter.attacher(ENABLED);

	private final JsonGuardrailAttacher repairing = Starter.attacher(ENABLED, "guardrail.tools.repair=true");

	private final List<JsonNode> cases = new ArrayList<>();

	/** The arguments that the server has got, by the tool's name. */
	private final Map<String, JsonNode> received = new ConcurrentHashMap<>();

	private void answer(HttpExchange exchange) throws IOException {
		try (exchange) {
			JsonNode request = JSON.readTree(exchange.getRequestBody());
			if (!request.has("id")) {
				exchange.sendResponseHeaders(202, -1);
				return;
			}
			String result = switch (request.get("method").asText()) {
				case "initialize" -> "{\"protocolVersion\": \"2025-06-18\", \"capabilities\": {\"tools\": {}}}";
				case "tools/list" -> JSON.writeValueAsString(Map.of("tools",
						this.cases.stream()
							.map((line) -> Map.of("name", line.get("id"), "inputSchema", line.get("inputSchema")))
							.toList()));
				case "tools/call" -> {
					this.received.put(request.at("/params/name").asText(), request.at("/params/arguments"));
					yield "{\"content\": [{\"type\": \"text\", \"text\": \"booked\"}]}";
				}
				default -> "{}";
			};
			byte[] body = ("{\"jsonrpc\": \"2.0\", \"id\": " + request.get("id") + ", \"result\": " + result + "}")
				.getBytes(StandardCharsets.UTF_8);
			exchange.getResponseHeaders().add("Content-Type", "application/json");
			exchange.sendResponseHeaders(200, body.length);
			exchange.getResponseBody().write(body);
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "/mcp-cases.jsonl", "/more-mcp-cases.jsonl" })
	void serverGetsEachRightCallUnchangedAndNoOther(String file) throws Exception {
		this.cases.addAll(
				JSON.readerFor(JsonNode.class).<JsonNode>readValues(getClass().getResourceAsStream(file)).readAll());
		assertThat(this.cases).isNotEmpty();
		HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
		server.createContext("/mcp", this::answer);
		server.start();
		try (McpClient client = DefaultMcpClient.builder()
			.transport(StreamableHttpMcpTransport.builder()
				.url("http://127.0.0.1:" + server.getAddress().getPort() + "/mcp")
				.build())
			.build()) {
			// A wrapper hides the class of the client's executor.
			ToolProvider provider = McpToolProvider.builder()
				.mcpClients(client)
				.toolWrapper((executor) -> executor::execute)
				.build();
			assertAll(this.cases.stream().map((line) -> () -> check(line, provider)));
		}
		finally {
			server.stop(0);
		}
	}

	private void check(JsonNode line, ToolProvider provider) {
		String id = line.get("id").asText();
		boolean runs = line.get("runs").asBoolean();
		ScriptedModel model = new ScriptedModel(calling(id, line.get("arguments").toString()), "done");
		(line.get("options").isEmpty() ? this.plain : this.repairing)
			.attach(Starter.builder(Agent.class, model).toolProvider(provider).build())
			.text("q");
		assertThat(Way.results(model).get(0).text()).as(id).contains(runs ? "booked" : "did not run");
		assertThat(this.received.get(id)).as(id).isEqualTo(runs ? line.get("arguments") : null);
	}

}
