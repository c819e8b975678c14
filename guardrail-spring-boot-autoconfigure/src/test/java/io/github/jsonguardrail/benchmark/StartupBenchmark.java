package io.github.jsonguardrail.benchmark;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import javax.tools.ToolProvider;

import io.github.jsonguardrail.JsonGuardrail;
import org.openjdk.jmh.annotations.AuxCounters;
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
 * A new JVM starts an application with 50 outputs and 50 {@code @AiService} beans,
 * creates the services, and then calls each once. Launches with and without the starter
 * take turns, since a shared machine drifts.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 0)
@Measurement(iterations = 20, time = 1)
public class StartupBenchmark {

	private static final int SERVICES = 50;

	private static final String MINIMAL = "spring-(?!.*(test|actuator|validation|jdbc|tx|orm|web|security)).*|langchain4j-(\\d|core|spring).*|jackson-(core|annotations|databind|datatype).*|(logback|log4j|slf4j|jul|snakeyaml|jakarta.annotation|micrometer-(commons|observation-\\d)|jspecify|mutiny).*";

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
				// Without the starter, the application must keep that scanner from running again itself.
				public static class NoSecondScan implements org.springframework.beans.factory.aot.BeanRegistrationExcludeFilter {
					public boolean isExcludedFromAotProcessing(org.springframework.beans.factory.support.RegisteredBean bean) {
						return bean.getBeanClass().getSimpleName().equals("AiServiceScannerProcessor");
					}
				}
				public static void main(String[] args) throws Exception {
					var context = org.springframework.boot.SpringApplication.run(App.class);
					System.out.println("STARTED");
					for (int i = 0; i < %1$d; i++) {
						context.getBean("service" + i);
					}
					System.out.println("CREATED");
					for (int i = 0; i < %1$d; i++) {
						Class.forName("app.Service" + i).getMethod("read", String.class).invoke(context.getBean("service" + i), "text");
					}
					System.out.println("ANSWERED");
					System.exit(context.containsBean("output0Guardrail") == Boolean.parseBoolean(args[0]) ? 0 : 1);
				}
			}
			"""
		.formatted(SERVICES);

	/**
	 * The source of each service's types, by their names. Generated code needs them
	 * public.
	 */
	private static final Map<String, String> TYPES = Map.of("Line#",
			"public record Line#(String description, int quantity, java.math.BigDecimal price) { }", "Output#",
			"public record Output#(String number, java.time.LocalDate issued, java.util.List<Line#> lines) { }",
			"Service#",
			"@dev.langchain4j.service.spring.AiService public interface Service# { Output# read(String text); }");

	/** Only what the starter needs, or Actuator and validation too. */
	@Param({ "minimal", "actuator+validation" })
	public String libraries;

	/** Whether both applications start from code that was generated ahead of time. */
	@Param({ "false", "true" })
	public boolean aot;

	private Path folder;

	private String withoutStarter;

	private String withStarter;

	@Setup
	public void generate() throws Exception {
		this.folder = Files.createTempDirectory("startup");
		String jars = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
			.filter((entry) -> Path.of(entry)
				.getFileName()
				.toString()
				.matches(this.libraries.equals("minimal") ? MINIMAL : USUAL))
			.collect(Collectors.joining(File.pathSeparator));
		Path classes = Path.of(JsonGuardrail.class.getProtectionDomain().getCodeSource().getLocation().toURI());
		Path starter = this.folder.resolve("starter.jar");
		Invoices.require(java.util.spi.ToolProvider.findFirst("jar")
			.orElseThrow()
			.run(System.out, System.err, "cf", starter.toString(), "-C", classes.toString(), ".") == 0);
		this.withoutStarter = build(this.folder.resolve("without"), jars);
		this.withStarter = build(this.folder.resolve("with"), jars + File.pathSeparator + starter);
	}

	/**
	 * Builds the application in a folder, and returns its class path.
	 */
	private String build(Path target, String libraryPath) throws Exception {
		String classPath = Files.createDirectory(target) + File.pathSeparator + libraryPath;
		StringBuilder properties = new StringBuilder("guardrail.outputs:\n");
		Files.writeString(target.resolve("App.java"), APPLICATION);
		for (int i = 0; i < SERVICES; i++) {
			String number = String.valueOf(i);
			properties.append("  output#:\n    type: app.Output#\n".replace("#", number));
			for (Map.Entry<String, String> type : TYPES.entrySet()) {
				Files.writeString(target.resolve(type.getKey().replace("#", number) + ".java"),
						"package app; " + type.getValue().replace("#", number));
			}
		}
		Files.writeString(target.resolve("application.yml"), properties);
		compile(target, classPath, target);
		if (this.aot) {
			Files.writeString(Files.createDirectories(target.resolve("META-INF/spring")).resolve("aot.factories"),
					"org.springframework.beans.factory.aot.BeanRegistrationExcludeFilter=app.App$NoSecondScan");
			Path generated = Files.createTempDirectory(this.folder, "aot");
			Process processor = java("-cp", classPath, "org.springframework.boot.SpringApplicationAotProcessor",
					"app.App", generated + "/sources", generated + "/resources", generated + "/classes", "app", "app")
				.redirectOutput(ProcessBuilder.Redirect.DISCARD)
				.start();
			Invoices.require(processor.waitFor() == 0);
			FileSystemUtils.copyRecursively(generated.resolve("classes"), target);
			compile(generated.resolve("sources"), classPath, target);
		}
		return classPath;
	}

	private static void compile(Path sources, String classPath, Path target) throws IOException {
		try (Stream<Path> files = Files.walk(sources)) {
			String[] arguments = Stream
				.concat(Stream.of("-proc:none", "-cp", classPath, "-d", target.toString()),
						files.map(Path::toString).filter((file) -> file.endsWith(".java")))
				.toArray(String[]::new);
			Invoices.require(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) == 0);
		}
	}

	@TearDown
	public void delete() throws IOException {
		FileSystemUtils.deleteRecursively(this.folder);
	}

	@Benchmark
	public void inTurn(Milliseconds spent) throws Exception {
		Map<String, Long> without = launch(this.withoutStarter, false);
		Map<String, Long> with = launch(this.withStarter, true);
		spent.startedWithout += without.get("STARTED");
		spent.startedWith += with.get("STARTED");
		spent.createdWithout += without.get("CREATED");
		spent.createdWith += with.get("CREATED");
		spent.answeredWithout += without.get("ANSWERED");
		spent.answeredWith += with.get("ANSWERED");
		spent.turns++;
	}

	/**
	 * Returns the time from the launch until each line that the application printed.
	 */
	private Map<String, Long> launch(String classPath, boolean guarded) throws Exception {
		long start = System.nanoTime();
		Process process = java("-Dspring.aot.enabled=" + this.aot, "-cp", classPath, "app.App", String.valueOf(guarded))
			.start();
		Map<String, Long> times = new HashMap<>();
		try (BufferedReader output = process.inputReader()) {
			output.lines().forEach((line) -> times.put(line, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start)));
		}
		Invoices.require(process.waitFor() == 0);
		return times;
	}

	private static ProcessBuilder java(String... arguments) {
		ProcessBuilder builder = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
		builder.command().addAll(List.of(arguments));
		return builder.redirectErrorStream(true);
	}

	/**
	 * Each total, which JMH reports as a line of its own.
	 */
	@State(Scope.Thread)
	@AuxCounters(AuxCounters.Type.EVENTS)
	public static class Milliseconds {

		public long startedWithout;

		public long startedWith;

		public long createdWithout;

		public long createdWith;

		public long answeredWithout;

		public long answeredWith;

		public long turns;

	}

}
