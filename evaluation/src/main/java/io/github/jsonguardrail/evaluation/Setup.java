package io.github.jsonguardrail.evaluation;

import java.time.Duration;
import java.util.Set;

import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;

/**
 * What the harness tells a contender. The model's name, key and sampling are not here,
 * since the harness's proxy sets them for all.
 *
 * @param contender the contender's name
 * @param url the proxy's base URL
 * @param schema whether the model is to get a response schema
 * @param attempts the most model calls for one task
 * @param parallel how many tasks to work on at once
 */
record Setup(String contender, String url, boolean schema, int attempts, int parallel) {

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

}
