package io.github.jsonguardrail.internal.tool;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import io.github.jsonguardrail.internal.format.Format;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Writes a tool's parameters for its specification. Constraints go into the descriptions,
 * as in a response schema, since Claude's strict tools refuse numeric keywords.
 * <p>
 * A response schema gives up on a map or on free-form JSON, and the outline is sent in
 * its place. A tool has no such fallback, so those become open objects here.
 */
final class ParametersSchema {

	private final Map<String, JsonSchemaElement> definitions = new LinkedHashMap<>();

	/** The objects that are being written, of which one may contain itself. */
	private final Set<Shape> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());

	private ParametersSchema() {
	}

	/**
	 * Returns the schema of a method's parameters.
	 * @param original LangChain4j's schema, which is kept for a parameter whose form we
	 * do not know, such as one with a deserializer of its own
	 */
	static JsonObjectSchema of(Shape parameters, JsonObjectSchema original) {
		JsonObjectSchema whole = described(parameters);
		if (whole != null) {
			return whole;
		}
		ParametersSchema writer = new ParametersSchema();
		JsonObjectSchema.Builder object = writer.object(parameters, null);
		for (Property property : parameters.properties()) {
			if (property.slot().shape() instanceof Shape.Any) {
				object.addProperty(property.name(), original.properties().get(property.name()));
				writer.definitions.putAll(original.definitions());
			}
		}
		return object.definitions(writer.definitions).build();
	}

	private static @Nullable JsonObjectSchema described(Shape object) {
		JsonSchema schema = Format.of("arguments", Slot.of(object)).schema();
		return (schema != null) ? (JsonObjectSchema) schema.rootElement() : null;
	}

	private JsonObjectSchema.Builder object(Shape struct, @Nullable String description) {
		JsonObjectSchema.Builder object = JsonObjectSchema.builder().description(description);
		struct.properties().forEach((property) -> object.addProperty(property.name(), element(property)));
		return object.required(struct.properties().stream().filter(Property::expected).map(Property::name).toList());
	}

	private JsonSchemaElement element(Property property) {
		Struct alone = new Struct("arguments", null, "");
		alone.add(property);
		JsonObjectSchema schema = described(alone);
		if (schema != null) {
			this.definitions.putAll(schema.definitions());
			return Objects.requireNonNull(schema.properties().get(property.name()));
		}
		Slot slot = property.slot();
		List<String> notes = new ArrayList<>(List.of(property.description()));
		notes.addAll(slot.constraints());
		if (slot.shape() instanceof Shape.Sequence sequence) {
			return JsonArraySchema.builder()
				.description(join(notes))
				.items(element(Property.synthetic(property.name(), sequence.element(), true)))
				.build();
		}
		if (slot.shape() instanceof Struct struct && this.enclosing.add(struct)) {
			JsonObjectSchema object = object(struct, join(notes)).build();
			this.enclosing.remove(struct);
			return object;
		}
		notes.add("in the form " + Format.of("value", Slot.of(slot.shape())).outline());
		return JsonObjectSchema.builder().description(join(notes)).build();
	}

	private static @Nullable String join(List<String> notes) {
		String text = notes.stream().filter((note) -> !note.isEmpty()).collect(Collectors.joining("; "));
		return text.isEmpty() ? null : text;
	}

}
