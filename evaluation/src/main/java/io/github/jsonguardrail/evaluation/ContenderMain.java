package io.github.jsonguardrail.evaluation;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.github.jsonguardrail.InvalidReplyException;
import org.jspecify.annotations.Nullable;

/**
 * Runs one contender on a job from standard input, and prints a line of JSON as each task
 * ends. The arguments are Spring properties for the starter.
 */
public final class ContenderMain {

	private static final ObjectMapper JSON = JsonMapper.builder()
		.addModules(new JavaTimeModule(), new Jdk8Module())
		.disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
		.build();

	private ContenderMain() {
	}

	public static void main(String[] args) throws IOException {
		PrintStream results = new PrintStream(System.out, true, StandardCharsets.UTF_8);
		// The libraries log to standard output.
		System.setOut(System.err);
		Job job = JSON.readValue(System.in, Job.class);
		Solver solver = solver(job.setup(), args);
		ExecutorService executor = Executors.newFixedThreadPool(job.setup().parallel());
		try {
			CompletableFuture
				.allOf(job.tasks()
					.stream()
					.map((task) -> CompletableFuture.runAsync(() -> results.println(outcome(solver, task)), executor))
					.toArray(CompletableFuture<?>[]::new))
				.join();
		}
		finally {
			executor.shutdown();
		}
		// The HTTP clients' idle threads would keep the process for a minute.
		System.exit(0);
	}

	private static Contender contender(Setup setup, String[] properties) {
		return switch (setup.contender()) {
			case "langchain4j" -> new LangChain4jContender(setup, false);
			case "langchain4j-guardrail" -> new LangChain4jContender(setup, true);
			case "spring-ai" -> new SpringAiContender(setup);
			case "starter" -> new StarterContender(setup, properties);
			default -> throw new IllegalArgumentException("Unknown contender " + setup.contender());
		};
	}

	private static SchemaContender schemaContender(Setup setup, String schema, String[] properties) throws IOException {
		return switch (setup.contender()) {
			case "langchain4j" -> new LangChain4jContender(setup, false).forSchema(schema);
			case "langchain4j-guardrail" -> new LangChain4jContender(setup, true).forSchema(schema);
			case "spring-ai" -> new SpringAiContender(setup).forSchema(schema);
			case "starter" ->
				(setup.reviews() != null) ? new StarterExamplesContender(setup, setup.reviews(), schema, properties)
						: new StarterSchemaContender(setup, schema, properties);
			default -> throw new IllegalArgumentException("Unknown contender " + setup.contender());
		};
	}

	private static ObjectNode outcome(Solver solver, Task task) {
		ObjectNode outcome = JSON.createObjectNode().put("id", task.id());
		try {
			solver.solve(task, outcome);
		}
		catch (RuntimeException ex) {
			outcome.put("error", ex.toString()).put("rejected", ex.getCause() instanceof InvalidReplyException);
		}
		return outcome;
	}

	private static Solver solver(Setup setup, String[] properties) throws IOException {
		if (setup.toolResult() != null) {
			ToolContender contender = new ToolContender(setup, setup.toolResult(), properties);
			return (task, outcome) -> {
				ArrayNode runs = outcome.putArray("runs");
				contender.ask(task.prompt(), Objects.requireNonNull(task.tool()), runs::add);
			};
		}
		if (setup.answerSchema() != null) {
			SchemaContender contender = schemaContender(setup, setup.answerSchema(), properties);
			return (task, outcome) -> outcome.setAll(
					JSON.<ObjectNode>valueToTree(contender.answer(task.prompt(), Objects.requireNonNull(task.text()))));
		}
		Contender contender = contender(setup, properties);
		return (task, outcome) -> outcome.set("value", JSON.valueToTree(generatedAnswer(contender, task)));
	}

	private static Object generatedAnswer(Contender contender, Task task) {
		return switch (task.kind()) {
			case "flat" -> contender.flat(task.prompt());
			case "nested" -> contender.nested(task.prompt());
			case "list" -> contender.list(task.prompt());
			case "enum" -> contender.constant(task.prompt());
			case "optional" -> contender.optional(task.prompt());
			default -> throw new IllegalArgumentException("Unknown kind of task " + task.kind());
		};
	}

	/**
	 * Works on a task, and writes what happened into its outcome.
	 */
	private interface Solver {

		void solve(Task task, ObjectNode outcome);

	}

	record Job(Setup setup, List<Task> tasks) {
	}

	record Task(int id, String kind, String prompt, @Nullable String text, @Nullable String tool) {
	}

}
