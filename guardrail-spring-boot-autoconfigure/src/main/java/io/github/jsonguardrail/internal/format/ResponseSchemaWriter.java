package io.github.jsonguardrail.internal.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

import dev.langchain4j.model.chat.request.json.JsonAnyOfSchema;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonBooleanSchema;
import dev.langchain4j.model.chat.request.json.JsonEnumSchema;
import dev.langchain4j.model.chat.request.json.JsonIntegerSchema;
import dev.langchain4j.model.chat.request.json.JsonNullSchema;
import dev.langchain4j.model.chat.request.json.JsonNumberSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonReferenceSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Writes a shape as a tree of LangChain4j's schema elements, which each provider's client
 * converts.
 */
final class ResponseSchemaWriter {

	private final Map<Struct, String> definitionNames = new HashMap<>();

	private final Map<String, JsonSchemaElement> definitions = new LinkedHashMap<>();

	private final Map<Struct, Boolean> recursive = new HashMap<>();

	private int optionalProperties;

	private int unions;

	private boolean forbidsNullForOptional;

	private SchemaSize size = SchemaSize.ZERO;

	/**
	 * Returns whether a schema can say all that the shape allows. OpenAI's strict mode
	 * would force a free-form object to be empty.
	 */
	static boolean canDescribe(Shape shape) {
		return shape.selfAndDescendants()
			.noneMatch((inner) -> inner instanceof Shape.Mapping || inner instanceof Shape.Any
					|| inner instanceof Shape.Unbindable || (inner instanceof Struct struct && struct.isOpen())
					|| inner instanceof Shape.Tuple || inner.isReferable()
					|| (inner instanceof Shape.Choice choice && choice.external()));
	}

	JsonSchema write(String name, Struct root, List<String> constraints) {
		List<String> notes = ValueNotes.of(Slot.of(root).with(root, constraints), "");
		JsonObjectSchema.Builder element = object(root, notes.isEmpty() ? null : String.join("; ", notes));
		JsonObjectSchema written = element.definitions(this.definitions).build();
		this.size = SchemaSize.of(written);
		return JsonSchema.builder().name(identifier(name)).rootElement(written).build();
	}

	/**
	 * Returns the complexity of the schema that has been written. Only a recursive object
	 * gets a definition, so the schema is recursive if it has any.
	 */
	SchemaComplexity complexity() {
		Function<Shape, List<Shape>> required = (shape) -> (shape instanceof Struct)
				? shape.shapesOf(Property::expected) : shape.children();
		return new SchemaComplexity(!this.definitionNames.isEmpty(),
				this.definitionNames.keySet()
					.stream()
					.anyMatch((struct) -> struct.descendants(required).contains(struct)),
				this.optionalProperties, this.unions, this.forbidsNullForOptional, this.size);
	}

	/** Providers take only letters, digits and underscores in a name, and up to 64. */
	private static String identifier(String name) {
		String plain = name.replaceAll("[^a-zA-Z0-9]+", "_");
		return plain.substring(0, Math.min(plain.length(), 60));
	}

	private JsonObjectSchema.Builder object(Struct struct, @Nullable String description) {
		JsonObjectSchema.Builder object = JsonObjectSchema.builder()
			.description(description)
			.additionalProperties(false);
		for (Property property : struct.properties()) {
			this.forbidsNullForOptional |= property.isAbsentOrGiven();
			this.optionalProperties += property.expected() ? 0 : 1;
			object.addProperty(property.name(),
					element(property.slot(), ValueNotes.descriptionOf(property), !property.expected()));
		}
		return object.required(struct.properties().stream().filter(Property::expected).map(Property::name).toList());
	}

	private JsonSchemaElement element(Slot slot, String propertyDescription, boolean optional) {
		List<String> notes = ValueNotes.of(slot, propertyDescription);
		String description = notes.isEmpty() ? null : String.join("; ", notes);
		JsonSchemaElement element = element(slot.shape(), description);
		// OpenAI's strict mode requires every property, so its client adds null to the
		// type of an optional one. That does not work for an enum, a reference or an
		// anyOf. Those get a null branch here, or the model would have to invent a value.
		boolean clientAddsNull = optional && !(element instanceof JsonEnumSchema
				|| element instanceof JsonReferenceSchema || element instanceof JsonAnyOfSchema);
		boolean needsNoNullBranch = !slot.nullable() || clientAddsNull;
		this.unions += (needsNoNullBranch && !(element instanceof JsonAnyOfSchema)) ? 0 : 1;
		if (needsNoNullBranch) {
			return element;
		}
		List<JsonSchemaElement> alternatives = new ArrayList<>(
				(element instanceof JsonAnyOfSchema anyOf) ? anyOf.anyOf() : List.of(element));
		alternatives.add(new JsonNullSchema());
		return JsonAnyOfSchema.builder().description(description).anyOf(alternatives).build();
	}

	private JsonSchemaElement element(Shape shape, @Nullable String description) {
		if (shape instanceof Shape.Scalar scalar) {
			return scalar(scalar, description);
		}
		if (shape instanceof Shape.Sequence sequence) {
			return JsonArraySchema.builder()
				.description(description)
				.items(element(sequence.element(), "", false))
				.build();
		}
		if (shape instanceof Shape.Choice choice) {
			return JsonAnyOfSchema.builder()
				.description(description)
				.anyOf(choice.children().stream().map((variant) -> element(Slot.of(variant), "", false)).toList())
				.build();
		}
		Struct struct = (Struct) shape;
		return this.recursive.computeIfAbsent(struct, Struct::isRecursive) ? reference(struct)
				: object(struct, description).build();
	}

	private JsonSchemaElement reference(Struct struct) {
		String name = this.definitionNames.get(struct);
		if (name == null) {
			name = identifier(struct.name());
			name = this.definitionNames.containsValue(name) ? name + "_" + this.definitionNames.size() : name;
			this.definitionNames.put(struct, name);
			this.definitions.put(name,
					object(struct, struct.description().isEmpty() ? null : struct.description()).build());
		}
		return JsonReferenceSchema.builder().reference(name).build();
	}

	private static JsonSchemaElement scalar(Shape.Scalar scalar, @Nullable String description) {
		return switch (scalar.jsonType()) {
			case STRING -> scalar.constants().isEmpty() ? JsonStringSchema.builder().description(description).build()
					: JsonEnumSchema.builder().description(description).enumValues(scalar.constants()).build();
			case INTEGER -> JsonIntegerSchema.builder().description(description).build();
			case NUMBER -> JsonNumberSchema.builder().description(description).build();
			case BOOLEAN -> JsonBooleanSchema.builder().description(description).build();
		};
	}

}
