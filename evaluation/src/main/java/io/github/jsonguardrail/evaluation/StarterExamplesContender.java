package io.github.jsonguardrail.evaluation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import io.github.jsonguardrail.Calibration;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.Source;

import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * An AI service that is shown the nearest reviewed examples. If it has tasks to calibrate
 * on, it also marks each answer below the threshold that they give.
 */
final class StarterExamplesContender implements SchemaContender {

	private static final String OUTPUT = "guardrail.outputs.answer.";

	private static final String MIN_CONFIDENCE = OUTPUT + "review.min-confidence";

	/** Where no threshold keeps the promise, a person must look at every answer. */
	private static final double MARK_ALL = 1;

	private final Function<String, Checked<JsonNode>> reader;

	StarterExamplesContender(Setup setup, Reviews reviews, String schema, String... properties) throws IOException {
		Path examples = setup.folder().resolve("examples.jsonl");
		ObjectMapper json = new ObjectMapper();
		Files.write(examples,
				reviews.examples().stream().map((example) -> json.valueToTree(example).toString()).toList());
		Map<String, Object> defaults = new HashMap<>(StarterSchemaContender.settings(setup, schema));
		defaults.put(OUTPUT + "examples.location", examples.toUri().toString());
		// This marks nothing. The rows with and without a threshold then send the same
		// requests, and share their replies.
		defaults.put(MIN_CONFIDENCE, 0);
		if (!reviews.calibration().isEmpty()) {
			Calibration calibration = calibrate(reviews.calibration(), start(setup, reviews, defaults, properties),
					setup.parallel());
			Files.writeString(reviews.report(), calibration.report());
			defaults.put(MIN_CONFIDENCE, calibration.threshold(reviews.errorRate()).orElse(MARK_ALL));
		}
		this.reader = start(setup, reviews, defaults, properties);
	}

	private static Function<String, Checked<JsonNode>> start(Setup setup, Reviews reviews, Map<String, Object> defaults,
			String... properties) {
		Reader service = setup.start(Application.class, defaults, properties).getBean(Reader.class);
		return (text) -> service.read(reviews.instruction(), text);
	}

	/** Asks for several answers at once, as the tasks themselves are asked. */
	private static Calibration calibrate(List<Example<JsonNode>> examples, Function<String, Checked<JsonNode>> reader,
			int parallel) {
		ExecutorService executor = Executors.newFixedThreadPool(parallel);
		try {
			Map<String, CompletableFuture<Checked<JsonNode>>> answers = new HashMap<>();
			for (Example<JsonNode> example : examples) {
				answers.put(example.text(),
						CompletableFuture.supplyAsync(() -> reader.apply(example.text()), executor));
			}
			return Calibration.of(examples, (text) -> Objects.requireNonNull(answers.get(text)).join());
		}
		finally {
			executor.shutdown();
		}
	}

	@Override
	public Delivery answer(String prompt, String text) {
		return Delivery.of(this.reader.apply(text));
	}

	interface Reader {

		@SystemMessage("{{instruction}}")
		@UserMessage("{{text}}")
		Checked<JsonNode> read(@V("instruction") String instruction, @V("text") @Source String text);

	}

	@Configuration(proxyBeanMethods = false)
	@EnableAutoConfiguration
	static class Application {

		@Bean
		Reader reader(ChatModel model) {
			return AiServices.create(Reader.class, model);
		}

	}

}
