package io.github.jsonguardrail.internal.guard.schema;

import java.lang.ref.SoftReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;

import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Remembers what was made from the schemas in recent requests' own response formats, so
 * that a program which sends one schema again and again has it read once. It holds a few,
 * and forgets a schema that the program no longer has. Thread-safe.
 *
 * @param <V> what is made from a schema. It must not refer to the schema.
 */
public final class RequestSchemas<V> {

	private static final Logger logger = LoggerFactory.getLogger(RequestSchemas.class);

	private static final int CAPACITY = 32;

	private final Map<JsonSchema, SoftReference<V>> made = Collections.synchronizedMap(new WeakHashMap<>());

	private volatile boolean warned;

	/**
	 * Returns what is made from a request's schema, or null where it has none to check.
	 */
	public @Nullable V find(ChatRequest request, Function<JsonSchema, V> maker) {
		ResponseFormat format = request.responseFormat();
		JsonSchema schema = (format != null) ? format.jsonSchema() : null;
		if (schema == null || schema.rootElement() == null || !canCheck()) {
			return null;
		}
		SoftReference<V> known = this.made.get(schema);
		V value = (known != null) ? known.get() : null;
		if (value == null) {
			value = maker.apply(schema);
			if (this.made.size() >= CAPACITY) {
				this.made.clear();
			}
			this.made.put(schema, new SoftReference<>(value));
		}
		return value;
	}

	/**
	 * A program that has not asked for a schema's check runs on without the validator.
	 */
	private boolean canCheck() {
		if (!AnswerSchema.isSupported() && !this.warned) {
			this.warned = true;
			logger.warn(
					"The JSON Schema in a request's response format is not checked, because dev.harrel:json-schema is not on the class path");
		}
		return AnswerSchema.isSupported();
	}

}
