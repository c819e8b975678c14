package io.github.jsonguardrail.evaluation;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;

/**
 * What the harness tells a contender. The model's name, key and sampling are not here,
 * since the harness's proxy sets them for all.
 *
 * @param contender the contender's name
 * @param url the proxy's base URL
 * @param schema whether the model is to get a response schema
 * @param attempts the most model calls for one task
 * @param parallel how many tasks to work on at once
 * @param folder an empty folder, which the harness deletes afterwards
 * @param answerSchema the JSON Schema of an answer, where the tasks are from a file
 * @param checked whether the starter is to return a {@code Checked}
 * @param toolResult what a tool returns, where the tasks are for tools
 * @param reviews the reviewed tasks, where the contender shows examples
 */
record Setup(String contender, String url, boolean schema, int attempts, int parallel, Path folder,
		@Nullable String answerSchema, boolean checked, @Nullable String toolResult, @Nullable Reviews reviews) {

	static final Duration TIMEOUT = Duration.ofHours(1);

	ChatModel langChain4jModel() {
		return OpenAiChatModel.builder()
			.baseUrl(this.url)
			.timeout(TIMEOUT)
			.maxRetries(0)
			.supportedCapabilities(this.schema ? Set.of(Capability.RESPONSE_FORMAT_JSON_SCHEMA) : Set.of())
			.strictJsonSchema(this.schema)
			.build();
	}

	/**
	 * Starts an application that has the starter, and the model as a bean.
	 */
	ApplicationContext start(Class<?> application, Map<String, Object> defaults, String... properties) {
		return new SpringApplicationBuilder(application).properties(defaults)
			.initializers((context) -> context.getBeanFactory().registerSingleton("model", langChain4jModel()))
			.run(properties);
	}

}
