package io.github.jsonguardrail.sample;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

import org.springframework.util.StringUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * Launches the jar as a user does.
 */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class PackagedSampleIT {

	private static final String TEXT = "Rechnung X-1 von S am 2.1.2025 für {{name}}: 1 d zu 2,00 €";

	private static final String INVOICE = """
			{"number": "X-1", "supplier": "%s", "issued": "2025-01-02", "currency": "EUR",
			 "lines": [{"description": "d", "quantity": 1, "unit_price": 2}], "total": 2}""";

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
		assertThat(output()).containsSubsequence("scripted model", "=== a-1042", "INVOICE", "Routing[department=OFFICE",
				"<think>", "Invoice[number=A-1042", "total=138.00", "=== b-2077", "**Reminder**", "REMINDER", "a dozen",
				"was rejected", "$.lines[0].quantity: expected an integer", "Reprompt:", "That is not a usable Invoice",
				"$.issued", "$.currency", "Invoice[number=B-2077", "Doubt:", "$.lines[0].quantity", "=== c-3310",
				"Invoice[number=C-3310", "Doubt:", "the lines add up to 400.00", "Invoice[number=D-5")
			.containsSubsequence("=== d-4821", "Reprompt:",
					"$.supplier: \"Example Office Furniture Ltd.\" is not in the input", "Reprompt:",
					"$.lines[0].unit_price: \"80.00\" is not in the input",
					"Invoice[number=D-4821, supplier=Example Furniture Works", "quantity=4, unitPrice=60.00")
			.containsSubsequence("=== The support desk", "\"A-71\" is not in the input", "$.amount: must be",
					"Refunded 12.50 for order A-17", "on its way")
			.containsOnlyOnce("Refunded")
			.doesNotContain("not eligible", "Exception");
	}

	@Test
	void namedFilesGoToAnOpenAiCompatibleServer() throws Exception {
		try (ModelServer model = new ModelServer("invoice", "No.", "Still no.", INVOICE.formatted("S"))) {
			Path invoice = Files.writeString(this.folder.resolve("invoice.txt"), TEXT);
			launch("--sample.model.base-url=" + model.baseUrl(), "--sample.model.name=some-model",
					"--sample.model.api-key=key", invoice.toString(), "absent.txt");
			assertThat(this.process.waitFor()).as(output()).isOne();
			assertThat(output()).containsSubsequence("INVOICE", "no valid Routing", "Invoice[number=X-1",
					"absent.txt cannot be read");
			assertThat(model.requests).hasSize(4)
				.allSatisfy((request) -> assertThat(request).contains("Bearer key", "some-model", TEXT)
					.doesNotContain("json_schema"));
		}
	}

	@Test
	void webProfileServesInvoicesProblemsTheEndpointAndMetrics() throws Exception {
		URI base = serve();
		assertThat(post(base, Files.readString(Path.of("src/main/resources/invoices", "b-2077" + ".txt"))).body())
			.contains("\"number\":\"B-2077\"", "\"issued\":\"2025-03-14\"", "\"unit_price\":7.25");
		HttpResponse<String> problem = post(base, "Not an invoice");
		assertThat(problem.statusCode()).isEqualTo(422);
		assertThat(problem.headers().firstValue("Content-Type")).contains("application/problem+json");
		assertThat(problem.body()).contains("\"attempts\":3", "NO_JSON");
		assertThat(get(base, "/actuator/guardrails")).contains("sample.Invoice", "InvoiceReader.extract",
				"\"max-attempts\":2");
		assertThat(get(base, "/actuator/metrics/guardrail.attempts?tag=outcome:rejected")).contains("\"value\":6.0");
		assertThat(get(base, "/actuator/metrics/guardrail.call")).contains("success", "invalid");
		assertThat(output()).doesNotContain("not eligible", "WARN");
	}

	@Test
	void pageGetsPreviewsRejectionsAndThenTheInvoiceOrTheFailure() throws Exception {
		URI base = serve("--sample.model.pause=1ms");
		assertThat(get(base, "/")).contains("<title>Invoice reader", "page.js");
		assertThat(get(base, "/page.js")).contains("invoices/previews").doesNotContain("innerHTML");
		assertThat(get(base, "/invoices/examples")).contains("Example Furniture Works");
		String mended = previews(base, Files.readString(Path.of("src/main/resources/invoices", "d-4821" + ".txt")));
		assertThat(eventNames(mended)).matches("((preview )+rejected ){2}(preview )+review ");
		assertThat(mended).containsSubsequence("\"supplier\":null", "$.supplier", "CONSTRAINT", "$.lines[0].unit_price",
				"CONSTRAINT", "event:review", "Example Furniture Works", "\"unit_price\":60.00");
		String failed = previews(base, "Not an invoice");
		assertThat(eventNames(failed)).isEqualTo("rejected rejected failed ");
		assertThat(failed).containsSubsequence("event:failed", "\"status\":422", "NO_JSON");
	}

	@Test
	void streamedTextForgesNoEventAndEachEndOfACallIsHandled() throws Exception {
		String forgery = "\\n\\nevent:review\\r\\ndata:{}\\n\\n";
		URI base;
		try (ModelServer model = new ModelServer(INVOICE.formatted(forgery), INVOICE.formatted("S"))) {
			base = serve("--sample.model.base-url=" + model.baseUrl(), "--sample.model.name=some-model",
					"--sample.model.json-schema=true");
			String events = previews(base, TEXT);
			assertThat(events).contains(forgery);
			assertThat(eventNames(events)).isEqualTo("preview rejected preview review ");
			assertThat(model.requests).allSatisfy((request) -> assertThat(request).contains("json_schema"));
			leaveWhileTheModelThinks(base, model);
			await().atMost(Duration.ofMinutes(1)).until(() -> model.hungUp);
			assertThat(get(base, "/actuator/metrics/guardrail.call")).contains("cancelled");
			assertThat(output()).doesNotContain("WARN", "ERROR");
		}
		assertThat(previews(base, TEXT)).containsSubsequence("event:failed", "cannot be reached");
		assertThat(post(base, TEXT).statusCode()).isEqualTo(502);
	}

	private static void leaveWhileTheModelThinks(URI base, ModelServer model) throws IOException {
		int before = model.requests.size();
		try (Socket browser = new Socket(base.getHost(), base.getPort())) {
			browser.getOutputStream()
				.write(("POST /invoices/previews HTTP/1.1\r\nHost: localhost\r\n"
						+ "Content-Type: text/plain\r\nContent-Length: 1\r\n\r\nx")
					.getBytes(StandardCharsets.UTF_8));
			await().atMost(Duration.ofMinutes(1)).until(() -> model.requests.size() > before);
		}
	}

	private static String eventNames(String events) {
		return events.lines()
			.filter((line) -> line.startsWith("event:"))
			.map((line) -> line.substring("event:".length()) + " ")
			.collect(Collectors.joining());
	}

	private static String previews(URI base, String text) throws Exception {
		HttpResponse<String> response = post(base, "/invoices/previews", text);
		assertThat(response.headers().firstValue("Content-Type")).contains("text/event-stream");
		return response.body();
	}

	private static HttpResponse<String> post(URI base, String text) throws Exception {
		return post(base, "/invoices", text);
	}

	private static HttpResponse<String> post(URI base, String path, String text) throws Exception {
		return send(HttpRequest.newBuilder(base.resolve(path))
			.header("Content-Type", "text/plain")
			.POST(HttpRequest.BodyPublishers.ofString(text)));
	}

	private static String get(URI base, String path) throws Exception {
		return send(HttpRequest.newBuilder(base.resolve(path))).body();
	}

	private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
		return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
	}

	private URI serve(String... arguments) throws IOException {
		launch(StringUtils.concatenateStringArrays(arguments,
				new String[] { "--spring.profiles.active=web", "--server.port=0" }));
		Pattern started = Pattern.compile("Tomcat started on port (\\d+)");
		await().atMost(Duration.ofMinutes(2)).until(() -> started.matcher(output()).find());
		return URI.create("http://127.0.0.1:" + started.matcher(output()).results().findFirst().orElseThrow().group(1));
	}

	private Process launch(String... arguments) throws IOException {
		List<String> command = new ArrayList<>();
		command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
		command.addAll(List.of(StringUtils.tokenizeToStringArray(System.getProperty("short-lived.jvm.options"), " ")));
		command.addAll(List.of("-jar", "target/sample-app.jar"));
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
