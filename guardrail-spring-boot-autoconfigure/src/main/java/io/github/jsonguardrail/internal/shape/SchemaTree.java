package io.github.jsonguardrail.internal.shape;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

import dev.langchain4j.model.chat.request.json.JsonAnyOfSchema;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import org.jspecify.annotations.Nullable;

/** Walks through a tree of LangChain4j's schema elements. */
public final class SchemaTree {

	private SchemaTree() {
	}

	/** Returns an element and all that it holds. References are not followed. */
	public static Stream<JsonSchemaElement> selfAndInner(@Nullable JsonSchemaElement element) {
		List<JsonSchemaElement> found = new ArrayList<>(Stream.ofNullable(element).toList());
		for (int i = 0; i < found.size(); i++) {
			directlyInside(found.get(i)).filter(Objects::nonNull).forEach(found::add);
		}
		return found.stream();
	}

	/** Counts the properties that are not required, at any depth. */
	public static int optionalProperties(@Nullable JsonSchemaElement element) {
		return selfAndInner(element).mapToInt((inner) -> {
			if (!(inner instanceof JsonObjectSchema object)) {
				return 0;
			}
			Set<String> optional = new HashSet<>(object.properties().keySet());
			object.required().forEach(optional::remove);
			return optional.size();
		}).sum();
	}

	/** Counts the {@code anyOf}s, at any depth. */
	public static int unions(@Nullable JsonSchemaElement element) {
		return (int) selfAndInner(element).filter(JsonAnyOfSchema.class::isInstance).count();
	}

	private static Stream<JsonSchemaElement> directlyInside(JsonSchemaElement element) {
		if (element instanceof JsonObjectSchema object) {
			return Stream.concat(object.properties().values().stream(), object.definitions().values().stream());
		}
		if (element instanceof JsonArraySchema array) {
			return Stream.ofNullable(array.items());
		}
		return (element instanceof JsonAnyOfSchema union) ? union.anyOf().stream() : Stream.empty();
	}

}
