package io.github.jsonguardrail.internal.tool;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.mcp.client.transport.http.StreamableHttpMcpTransport;
import io.github.jsonguardrail.internal.tool.Way.Agent;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Test;

import static io.github.jsonguardrail.internal.tool.Way.ENABLED;
import static io.github.jsonguardrail.internal.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;

/** LangChain4j's MCP client, against a small server on loopback. */
class McpToolTests {

	private static final ObjectMapper JSON = new ObjectMapper();

	private static final String TOOLS = """
			{"tools": [{"name": "book", "inputSchema": {"type": "object", "required": ["guest"],
			  "$defs": {"Guest": {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]}},
			  "properties": {
			    "guest": {"$ref": "#/$defs/Guest"},
			    "seats": {"type": "integer", "maximum": 20},
			    "room": {"anyOf": [{"type": "string", "enum": ["hall", "porch"]}, {"type": "null"}]},
			    "labels": {"type": "object", "additionalProperties": {"type": "string"}}}}}]}""";

	private final List<String> received = new CopyOnWriteArrayList<>();

	private void answer(HttpExchange exchange) throws IOException {
		try (exchange) {
			JsonNode request = JSON.readTree(exchange.getRequestBody());
			if (!request.has("id")) {
				exchange.sendResponseHeaders(202, -1);
				return;
			}
			String result = switch (request.get("method").asText()) {
				case "initialize" -> "{\"protocolVersion\": \"2025-06-18\", \"capabilities\": {\"tools\": {}}}";
				case "tools/list" -> TOOLS;
				case "tools/call" -> {
					this.received.add(request.at("/params/arguments").toString());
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

	@Test
	void serverGetsOnlyTheCallsThatItsSchemaAllows() throws Exception {
		List<String> invalid = json("{}", "{`guest`:{}}", "{`guest`:{`name`:`Ann`,`age`:3}}",
				"{`guest`:{`name`:`Ann`},`seats`:2.5}", "{`guest`:{`name`:`Ann`},`room`:`roof`}",
				"{`guest`:{`name`:`Ann`},`dog`:true}", "{`guest`:{`name`:`Ann`}");
		// The client drops "maximum", so the last call is the server's to refuse.
		List<String> passed = json("{`guest`:{`name`:`Ann`},`seats`:2,`room`:null}",
				"{`guest`:{`name`:`Ann`},`labels`:{`diet`:`fish`}}", "{`guest`:{`name`:`Ann`},`seats`:21}");
		ScriptedModel model = new ScriptedModel(calling(Stream.concat(invalid.stream(), passed.stream())
			.flatMap((arguments) -> Stream.of("book", arguments))
			.toArray(String[]::new)), "done");
		HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
		server.createContext("/mcp", this::answer);
		server.start();
		try (McpClient client = DefaultMcpClient.builder()
			.transport(StreamableHttpMcpTransport.builder()
				.url("http://127.0.0.1:" + server.getAddress().getPort() + "/mcp")
				.build())
			.build()) {
			Starter
				.guard(Starter.builder(Agent.class, model)
					.toolProvider(McpToolProvider.builder().mcpClients(client).build()), ENABLED)
				.text("q");
		}
		finally {
			server.stop(0);
		}
		assertThat(this.received).isEqualTo(passed);
		assertThat(Way.results(model)).filteredOn(ToolExecutionResultMessage::isError)
			.hasSameSizeAs(invalid)
			.allMatch((result) -> result.text().contains("did not run"));
	}

	private static List<String> json(String... withBackticks) {
		return Stream.of(withBackticks).map((text) -> text.replace('`', '"')).toList();
	}

}
