package io.github.jsonguardrail.internal.shape;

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
		Stream<JsonSchemaElement> inner = Stream.empty();
		if (element instanceof JsonObjectSchema object) {
			inner = Stream.concat(object.properties().values().stream(), object.definitions().values().stream());
		}
		else if (element instanceof JsonArraySchema array) {
			inner = Stream.ofNullable(array.items());
		}
		else if (element instanceof JsonAnyOfSchema union) {
			inner = union.anyOf().stream();
		}
		return Stream.concat(Stream.ofNullable(element), inner.flatMap(SchemaTree::selfAndInner));
	}

}
