package io.github.jsonguardrail.internal.format;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

import dev.langchain4j.model.chat.request.json.JsonAnyOfSchema;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonReferenceSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * What providers limit in a response schema. It is counted in the schema as it is sent:
 * an object counts each time that it is written out, and a definition once.
 *
 * @param recursive whether the schema refers to itself, which Anthropic refuses
 * @param requiredCycle whether it does so through required properties alone, nullable or
 * not, which Gemini refuses
 * @param optionalProperties the properties that are not required; Anthropic takes 24
 * @param unions the {@code anyOf}s, nullable values among them; Anthropic takes 16
 */
public record SchemaComplexity(boolean recursive, boolean requiredCycle, int optionalProperties, int unions) {

	static SchemaComplexity of(@Nullable JsonSchema schema) {
		if (schema == null || !(schema.rootElement() instanceof JsonObjectSchema root)) {
			return new SchemaComplexity(false, false, 0, 0);
		}
		Map<String, JsonSchemaElement> definitions = root.definitions();
		int optional = 0;
		int unions = 0;
		Deque<JsonSchemaElement> pending = new ArrayDeque<>(definitions.values());
		pending.add(root);
		while (!pending.isEmpty()) {
			JsonSchemaElement element = pending.remove();
			if (element instanceof JsonObjectSchema object) {
				optional += object.properties().size() - object.required().size();
			}
			unions += (element instanceof JsonAnyOfSchema) ? 1 : 0;
			pending.addAll(children(element, false));
		}
		// Only what is recursive gets a definition.
		return new SchemaComplexity(!definitions.isEmpty(),
				definitions.keySet().stream().anyMatch((name) -> requiresItself(name, definitions)), optional, unions);
	}

	private static boolean requiresItself(String name, Map<String, JsonSchemaElement> definitions) {
		Set<String> reached = new HashSet<>();
		Deque<JsonSchemaElement> pending = new ArrayDeque<>();
		pending.add(Objects.requireNonNull(definitions.get(name)));
		while (!pending.isEmpty()) {
			JsonSchemaElement element = pending.remove();
			if (element instanceof JsonReferenceSchema reference && reached.add(reference.reference())) {
				pending.add(Objects.requireNonNull(definitions.get(reference.reference())));
			}
			pending.addAll(children(element, true));
		}
		return reached.contains(name);
	}

	private static List<JsonSchemaElement> children(JsonSchemaElement element, boolean onlyRequired) {
		if (element instanceof JsonObjectSchema object) {
			return object.properties()
				.entrySet()
				.stream()
				.filter((property) -> !onlyRequired || object.required().contains(property.getKey()))
				.map(Map.Entry::getValue)
				.toList();
		}
		if (element instanceof JsonArraySchema array) {
			return List.of(array.items());
		}
		return (element instanceof JsonAnyOfSchema anyOf) ? anyOf.anyOf() : List.of();
	}

}
