package io.github.jsonguardrail.evaluation;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;

/**
 * Runs one contender on a job from standard input, and prints a line of JSON as each task
 * ends. The arguments are Spring properties for the starter.
 */
public final class ContenderMain {

	private static final ObjectMapper JSON = JsonMapper.builder()
		.addModules(new JavaTimeModule(), new Jdk8Module())
		.enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
		.disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
		.build();

	private ContenderMain() {
	}

	public static void main(String[] args) throws IOException {
		PrintStream results = new PrintStream(System.out, true, StandardCharsets.UTF_8);
		// The libraries log to standard output.
		System.setOut(System.err);
		Job job = JSON.readValue(System.in, Job.class);
		Contender contender = contender(job.setup(), args);
		ExecutorService executor = Executors.newFixedThreadPool(job.setup().parallel());
		try {
			CompletableFuture
				.allOf(job.tasks()
					.stream()
					.map((task) -> CompletableFuture.runAsync(() -> results.println(outcome(contender, task)),
							executor))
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

	private static ObjectNode outcome(Contender contender, Task task) {
		ObjectNode outcome = JSON.createObjectNode().put("id", task.id());
		Object value;
		try {
			value = switch (task.kind()) {
				case FLAT -> contender.flat(task.prompt());
				case NESTED -> contender.nested(task.prompt());
				case LIST -> contender.list(task.prompt());
				case ENUM -> contender.constant(task.prompt());
				case OPTIONAL -> contender.optional(task.prompt());
			};
		}
		catch (RuntimeException ex) {
			return outcome.put("error", ex.toString());
		}
		return outcome.set("value", JSON.valueToTree(value));
	}

	record Job(Setup setup, List<Task> tasks) {
	}

	record Task(int id, Kind kind, String prompt) {
	}

	enum Kind {

		FLAT, NESTED, LIST, ENUM, OPTIONAL

	}

}
