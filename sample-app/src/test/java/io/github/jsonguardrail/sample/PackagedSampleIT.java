package io.github.jsonguardrail.sample;

import java.io.IOException;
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

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.StringUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * Launches the jar as a user does.
 */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class PackagedSampleIT {

	private static final String TEXT = "Rechnung X-1 von S am 23.1.2025 für {{name}}: 1 d zu 2,00 €";

	private static final String INVOICE = """
			{"number": "X-1", "supplier": "%s", "issued": "2025-01-23", "currency": "EUR",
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
		assertThat(output())
			.containsSubsequence("scripted model", "=== A-1042", "INVOICE", "Routing[department=OFFICE", "<think>",
					"Invoice[number=A-1042", "quantity=1.5", "quantity=-2", "total=121.20", "=== B-2077",
					"**Reminder**", "REMINDER", "a dozen", "was rejected", "Reprompt:", "That is not a usable Invoice",
					"$.issued", "$.currency", "Invoice[number=B-2077", "Doubt:", "$.lines[0].quantity", "=== C-3310",
					"Invoice[number=C-3310", "Doubt:", "the lines add up to 400.00")
			.containsSubsequence("=== D-4821", "Reprompt:",
					"$.supplier: \"Example Office Furniture Ltd.\" is not in the input", "Reprompt:",
					"$.lines[0].unit_price: \"80.00\" is not in the input",
					"Invoice[number=D-4821, supplier=Example Furniture Works", "quantity=4, unitPrice=60.00")
			.containsSubsequence("=== The support desk", "\"A-71\" is not in the input", "Refunded 12.50")
			.doesNotContain("not eligible", "Exception");
		assertThat(output().indexOf("Reprompt:")).isGreaterThan(output().indexOf("=== B-2077"));
		assertThat(this.folder.resolve("sample-data")).doesNotExist();
	}

	@Test
	void webProfileServesReadingsAndKeepsAReviewThroughACrash() throws Exception {
		String forgery = "\\n\\nevent:read\\r\\ndata:{}\\n\\n";
		URI base;
		try (ModelServer model = new ModelServer(INVOICE.formatted(forgery), INVOICE.formatted("S"))) {
			base = serve("--sample.model.base-url=" + model.baseUrl(), "--sample.model.name=some-model",
					"--sample.model.json-schema=true");
			String events = read(base);
			assertThat(events).contains(forgery);
			assertThat(eventNames(events)).isEqualTo("preview rejected retry preview read ");
			assertThat(model.requests).allSatisfy((request) -> assertThat(request).contains("json_schema"));
			assertThat(output()).doesNotContain("not eligible", "WARN", "ERROR");
		}
		assertThat(read(base)).containsSubsequence("event:failed", "cannot be reached");
		assertThat(get(base, "/")).contains("<title>Invoices");
		assertThat(get(base, "/actuator/guardrails")).contains("invoice.Invoice", "InvoiceReader.stream");
		assertThat(get(base, "/actuator/metrics/guardrail.call")).contains("success", "error");
		String review = "{\"text\": \"" + TEXT + "\", \"invoice\": " + INVOICE + "}";
		assertThat(post(base, "/invoices/reviews", "application/json", review.formatted(" ")))
			.contains("\"status\":422", "$.supplier");
		post(base, "/invoices/reviews", "application/json", review.formatted("S"));
		this.process.destroyForcibly().waitFor();
		JdbcClient database = JdbcClient
			.create(new DriverManagerDataSource("jdbc:h2:" + this.folder.resolve("sample-data/sample"), "", ""));
		assertThat(database.sql("SELECT text FROM review").query(String.class).list()).containsExactly(TEXT);
	}

	private static String eventNames(String events) {
		return events.lines()
			.filter((line) -> line.startsWith("event:"))
			.map((line) -> line.substring("event:".length()) + " ")
			.collect(Collectors.joining());
	}

	private static String read(URI base) throws Exception {
		return post(base, "/invoices/readings", "text/plain", TEXT);
	}

	private static String post(URI base, String path, String type, String body) throws Exception {
		return send(HttpRequest.newBuilder(base.resolve(path))
			.header("Content-Type", type)
			.POST(HttpRequest.BodyPublishers.ofString(body))).body();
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
		command.addAll(List.of("-jar", Path.of("target/sample-app.jar").toAbsolutePath().toString()));
		command.addAll(List.of(arguments));
		this.process = new ProcessBuilder(command).directory(this.folder.toFile())
			.redirectErrorStream(true)
			.redirectOutput(this.folder.resolve("output").toFile())
			.start();
		return this.process;
	}

	private String output() throws IOException {
		return new String(Files.readAllBytes(this.folder.resolve("output")), StandardCharsets.UTF_8);
	}

}
