package io.github.jsonguardrail.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import javax.tools.ToolProvider;

import io.github.jsonguardrail.JsonGuardrail;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

import org.springframework.util.FileSystemUtils;

/**
 * The whole life of a new JVM that starts an application with 50 outputs and 50
 * {@code @AiService} beans, with and without the starter's jar.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2)
@Measurement(iterations = 15)
public class StartupBenchmark {

	private static final int SERVICES = 50;

	private static final String MINIMAL = "spring-(?!.*(test|actuator|validation)).*|langchain4j-(\\d|core|spring).*|jackson-(core|annotations|databind|datatype).*|(logback|log4j|slf4j|jul|snakeyaml|jakarta.annotation|micrometer-(commons|observation-\\d)|jspecify|mutiny).*";

	private static final String USUAL = MINIMAL
			+ "|(spring-boot-actuator|micrometer-(core|jakarta)|HdrHistogram|LatencyUtils|hibernate-validator|jakarta.validation|jboss-logging|classmate|tomcat-embed-el).*";

	private static final String APPLICATION = """
			package app;
			import dev.langchain4j.data.message.AiMessage;
			import dev.langchain4j.model.chat.ChatModel;
			import dev.langchain4j.model.chat.request.ChatRequest;
			import dev.langchain4j.model.chat.response.ChatResponse;
			@org.springframework.boot.autoconfigure.SpringBootApplication
			public class App {
				@org.springframework.context.annotation.Bean
				ChatModel model() {
					var reply = AiMessage.from("{'number': 'A-1', 'issued': '2025-05-02', 'lines': []}".replace("'", "\\""));
					return new ChatModel() {
						public ChatResponse doChat(ChatRequest request) { return ChatResponse.builder().aiMessage(reply).build(); }
					};
				}
				public static void main(String[] args) throws Exception {
					var context = org.springframework.boot.SpringApplication.run(App.class);
					for (int i = 0; i < %d; i++) {
						Object service = context.getBean("service" + i);
						if (Boolean.parseBoolean(args[1])) {
							Class.forName("app.Service" + i).getMethod("read", String.class).invoke(service, "text");
						}
					}
					System.exit(context.containsBean("output0Guardrail") == Boolean.parseBoolean(args[0]) ? 0 : 1);
				}
			}
			"""
		.formatted(SERVICES);

	private static final String SERVICE = """
			record Line#(String description, int quantity, java.math.BigDecimal price) { }
			record Output#(String number, java.time.LocalDate issued, java.util.List<Line#> lines) { }
			@dev.langchain4j.service.spring.AiService interface Service# { Output# read(String text); }
			""";

	/** Only what the starter needs, or Actuator and validation too. */
	@Param({ "minimal", "actuator+validation" })
	public String libraries;

	/**
	 * Whether each service is called once. Without the starter, Jackson is first loaded
	 * then.
	 */
	@Param({ "false", "true" })
	public boolean firstCalls;

	private Path folder;

	private String classPath;

	@Setup
	public void generate() throws IOException {
		this.folder = Files.createTempDirectory("startup");
		Path source = Files.writeString(this.folder.resolve("App.java"), APPLICATION + repeat(SERVICE));
		Files.writeString(this.folder.resolve("application.yml"),
				"guardrail.outputs:\n" + repeat("  output#:\n    type: app.Output#\n"));
		this.classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
			.filter((entry) -> Path.of(entry)
				.getFileName()
				.toString()
				.matches(this.libraries.equals("minimal") ? MINIMAL : USUAL))
			.collect(Collectors.joining(File.pathSeparator, "", File.pathSeparator + this.folder));
		Invoices.require(ToolProvider.getSystemJavaCompiler()
			.run(null, null, null, "-proc:none", "-cp", this.classPath, "-d", this.folder.toString(),
					source.toString()) == 0);
	}

	private static String repeat(String template) {
		return IntStream.range(0, SERVICES)
			.mapToObj((i) -> template.replace("#", String.valueOf(i)))
			.collect(Collectors.joining());
	}

	@TearDown
	public void delete() throws IOException {
		FileSystemUtils.deleteRecursively(this.folder);
	}

	@Benchmark
	public void withStarter() throws Exception {
		launch(this.classPath + File.pathSeparator
				+ Path.of(JsonGuardrail.class.getProtectionDomain().getCodeSource().getLocation().toURI()), true);
	}

	@Benchmark
	public void withoutStarter() throws Exception {
		launch(this.classPath, false);
	}

	private void launch(String classPath, boolean guarded) throws Exception {
		Invoices.require(
				new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp", classPath,
						"app.App", String.valueOf(guarded), String.valueOf(this.firstCalls))
					.redirectErrorStream(true)
					.redirectOutput(ProcessBuilder.Redirect.DISCARD)
					.start()
					.waitFor() == 0);
	}

}
