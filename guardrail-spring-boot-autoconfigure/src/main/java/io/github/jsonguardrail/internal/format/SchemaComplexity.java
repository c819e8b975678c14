package io.github.jsonguardrail.internal.format;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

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
		List<JsonSchemaElement> all = Stream.concat(Stream.of(root), definitions.values().stream())
			.flatMap((element) -> selfAndInner(element, false))
			.toList();
		int optional = all.stream()
			.mapToInt((element) -> (element instanceof JsonObjectSchema object)
					? object.properties().size() - object.required().size() : 0)
			.sum();
		// Only what is recursive gets a definition.
		return new SchemaComplexity(!definitions.isEmpty(),
				definitions.keySet()
					.stream()
					.anyMatch((name) -> required(name, definitions, new HashSet<>()).contains(name)),
				optional, (int) all.stream().filter(JsonAnyOfSchema.class::isInstance).count());
	}

	/**
	 * Adds the definitions that one leads to through required properties.
	 */
	private static Set<String> required(String name, Map<String, JsonSchemaElement> definitions, Set<String> reached) {
		selfAndInner(Objects.requireNonNull(definitions.get(name)), true).forEach((element) -> {
			if (element instanceof JsonReferenceSchema reference && reached.add(reference.reference())) {
				required(reference.reference(), definitions, reached);
			}
		});
		return reached;
	}

	private static Stream<JsonSchemaElement> selfAndInner(JsonSchemaElement element, boolean onlyRequired) {
		return Stream.concat(Stream.of(element),
				children(element, onlyRequired).stream().flatMap((child) -> selfAndInner(child, onlyRequired)));
	}

	private static List<JsonSchemaElement> children(JsonSchemaElement element, boolean onlyRequired) {
		if (element instanceof JsonObjectSchema object) {
			return onlyRequired ? object.required().stream().map(object.properties()::get).toList()
					: List.copyOf(object.properties().values());
		}
		if (element instanceof JsonArraySchema array) {
			return List.of(array.items());
		}
		return (element instanceof JsonAnyOfSchema anyOf) ? anyOf.anyOf() : List.of();
	}

}
