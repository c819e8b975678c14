package io.github.jsonguardrail.sample.model;

import java.time.Duration;
import java.util.Set;

import dev.langchain4j.model.chat.Capability;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/**
 * An OpenAI-compatible server, or else the scripted model.
 *
 * @param baseUrl URL of the API. Without it the scripted model answers.
 * @param name Name of the model.
 * @param apiKey Key, where the server wants one.
 * @param jsonSchema Whether the server takes a response schema.
 * @param temperature Temperature of each request. Leave it empty for a model that takes
 * none.
 * @param pause Time between two pieces of a reply that the scripted model streams.
 */
@ConfigurationProperties("sample.model")
public record ModelProperties(@Nullable String baseUrl, @Nullable String name, @Nullable String apiKey,
		boolean jsonSchema, @Nullable Double temperature, @DefaultValue("200ms") Duration pause) {

	/** A model on a CPU can be silent for minutes while it reads its examples. */
	public static final Duration TIME_LIMIT = Duration.ofMinutes(10);

	public ModelProperties {
		Assert.isTrue(StringUtils.hasText(baseUrl) == StringUtils.hasText(name),
				"Set both sample.model.base-url and sample.model.name, or neither");
	}

	public boolean isScripted() {
		return !StringUtils.hasText(this.baseUrl);
	}

	Set<Capability> capabilities() {
		return this.jsonSchema ? Set.of(Capability.RESPONSE_FORMAT_JSON_SCHEMA) : Set.of();
	}

}
