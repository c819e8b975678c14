package io.github.jsonguardrail.sample;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

import com.sun.net.httpserver.HttpServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * Launches the jar as a user does.
 */
@Timeout(180)
class PackagedSampleIT {

	@TempDir
	private Path folder;

	private Process process;

	@AfterEach
	void stop() throws InterruptedException {
		this.process.destroyForcibly().waitFor();
	}

	@Test
	void scriptedRunPrintsEachAttemptAndExits() throws Exception {
		assertThat(launch().waitFor()).as(output()).isZero();
		assertThat(output())
			.containsSubsequence("scripted model", "=== a-1042", "Routing[department=OFFICE", "<think>",
					"Invoice[number=A-1042", "total=138.00", "=== b-2077", "a dozen", "was rejected",
					"$.lines[0].quantity: expected an integer", "Reprompt:", "That is not a usable Invoice", "$.issued",
					"$.currency", "Invoice[number=B-2077", "=== c-3310", "the lines must add up to the total",
					"Failed:", "no valid Invoice in 3 attempts", "Invoice[number=D-5")
			.doesNotContain("not eligible", "Exception");
	}

	@Test
	void namedFilesGoToAnOpenAiCompatibleServer() throws Exception {
		List<String> requests = new CopyOnWriteArrayList<>();
		Iterator<String> replies = List.of("No.", "{'department': 'IT', 'urgent': false}",
				"{'number': 'X-1', 'supplier': 'S', 'issued': '2025-01-02', 'currency': 'EUR', 'lines': [{'description': 'd', 'quantity': 1, 'unit_price': 2}], 'total': 2}")
			.iterator();
		HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
		server.createContext("/v1/chat/completions", (exchange) -> {
			try (exchange) {
				requests.add(exchange.getRequestHeaders().getFirst("Authorization")
						+ new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
				exchange.sendResponseHeaders(200, 0);
				exchange.getResponseBody()
					.write(("{\"choices\":[{\"message\":{\"content\":\"" + replies.next() + "\"}}]}")
						.getBytes(StandardCharsets.UTF_8));
			}
		});
		server.start();
		try {
			Path invoice = Files.writeString(this.folder.resolve("invoice.txt"), "Rechnung X-1 für {{name}}");
			launch("--sample.model.base-url=http://127.0.0.1:" + server.getAddress().getPort() + "/v1",
					"--sample.model.name=some-model", "--sample.model.api-key=key", invoice.toString(), "absent.txt");
			assertThat(this.process.waitFor()).as(output()).isOne();
		}
		finally {
			server.stop(0);
		}
		assertThat(output()).contains("Invoice[number=X-1", "absent.txt cannot be read");
		assertThat(requests).hasSize(3)
			.allSatisfy(
					(request) -> assertThat(request).contains("Bearer key", "some-model", "Rechnung X-1 für {{name}}"));
	}

	@Test
	void webProfileServesInvoicesProblemsTheEndpointAndMetrics() throws Exception {
		launch("--spring.profiles.active=web", "--server.port=0");
		Pattern started = Pattern.compile("Tomcat started on port (\\d+)");
		await().atMost(Duration.ofMinutes(2)).until(() -> started.matcher(output()).find());
		URI base = URI
			.create("http://127.0.0.1:" + started.matcher(output()).results().findFirst().orElseThrow().group(1));
		assertThat(post(base, Resources.text("invoices/b-2077.txt")).body()).contains("\"number\":\"B-2077\"",
				"\"issued\":\"2025-03-14\"", "\"unit_price\":7.25");
		HttpResponse<String> problem = post(base, Resources.text("invoices/c-3310.txt"));
		assertThat(problem.statusCode()).isEqualTo(422);
		assertThat(problem.headers().firstValue("Content-Type")).contains("application/problem+json");
		assertThat(problem.body()).contains("\"attempts\":3", "NO_JSON");
		assertThat(get(base, "/actuator/guardrails")).contains("sample.Invoice", "InvoiceReader.extract",
				"\"max-attempts\":2");
		assertThat(get(base, "/actuator/metrics/guardrail.attempts?tag=outcome:rejected")).contains("\"value\":4.0");
		assertThat(get(base, "/actuator/metrics/guardrail.call")).contains("success", "invalid");
		assertThat(output()).doesNotContain("not eligible", "WARN");
	}

	private static HttpResponse<String> post(URI base, String text) throws Exception {
		return send(HttpRequest.newBuilder(base.resolve("/invoices"))
			.header("Content-Type", "text/plain")
			.POST(HttpRequest.BodyPublishers.ofString(text)));
	}

	private static String get(URI base, String path) throws Exception {
		return send(HttpRequest.newBuilder(base.resolve(path))).body();
	}

	private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
		return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
	}

	private Process launch(String... arguments) throws IOException {
		List<String> command = new ArrayList<>(List
			.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-jar", "target/sample-app.jar"));
		command.addAll(List.of(arguments));
		this.process = new ProcessBuilder(command).redirectErrorStream(true)
			.redirectOutput(this.folder.resolve("output").toFile())
			.start();
		return this.process;
	}

	private String output() throws IOException {
		return new String(Files.readAllBytes(this.folder.resolve("output")), StandardCharsets.UTF_8);
	}

}
