package io.github.jsonguardrail.internal.shape;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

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
import org.jspecify.annotations.Nullable;

/**
 * Writes a shape as a tree of LangChain4j's schema elements, which each provider's client
 * converts. It writes both a response schema and a tool's parameters. Constraints go into
 * the descriptions, since Claude's strict mode refuses numeric keywords.
 */
public final class SchemaWriter {

	private final Predicate<Property> required;

	private final NullBranches nullBranches;

	private final Map<Struct, String> definitionNames = new HashMap<>();

	private final Map<String, JsonSchemaElement> definitions = new LinkedHashMap<>();

	private final Map<Struct, Boolean> recursive = new HashMap<>();

	private SchemaWriter(Predicate<Property> required, NullBranches nullBranches) {
		this.required = required;
		this.nullBranches = nullBranches;
	}

	/**
	 * Writes a response schema, or returns null where no schema can say all that an
	 * object allows.
	 * @param constraints those of the whole object, in words
	 */
	static @Nullable JsonSchema response(String name, Struct root, List<String> constraints) {
		if (!canDescribe(root)) {
			return null;
		}
		SchemaWriter writer = new SchemaWriter(Property::expected, NullBranches.WHERE_NULLABLE);
		List<String> notes = ValueNotes.of(Slot.of(root).with(root, constraints), "");
		JsonObjectSchema element = writer.object(root, join(notes)).definitions(writer.definitions).build();
		return JsonSchema.builder().name(identifier(name)).rootElement(element).build();
	}

	/**
	 * Writes a tool's parameters. A tool has no outline to fall back on, so what no
	 * schema can describe becomes an open object, with its outline in the description.
	 * @param original LangChain4j's schema, which is kept for a parameter of no known
	 * form, such as one with a deserializer of its own
	 * @param requiresAll whether the client may make the model give every property, so
	 * that null is its only way to give none
	 */
	public static JsonObjectSchema parameters(Struct parameters, JsonObjectSchema original, boolean requiresAll) {
		SchemaWriter writer = new SchemaWriter(Property::isRequiredArgument,
				requiresAll ? NullBranches.WHERE_NULLABLE_OR_OPTIONAL : NullBranches.NONE);
		JsonObjectSchema.Builder schema = writer.object(parameters, null);
		for (Property parameter : parameters.properties()) {
			if (parameter.slot().shape() instanceof Shape.Any) {
				schema.addProperty(parameter.name(), original.properties().get(parameter.name()));
				writer.definitions.putAll(original.definitions());
			}
		}
		return schema.definitions(writer.definitions).build();
	}

	/**
	 * A free-form object has no schema, since OpenAI's strict mode would force it to be
	 * empty.
	 */
	private static boolean canDescribe(Shape shape) {
		return shape.selfAndDescendants()
			.noneMatch((inner) -> hasNoElement(inner) || inner.isReferable()
					|| (inner instanceof Struct struct && struct.isOpen()));
	}

	private static boolean hasNoElement(Shape shape) {
		return shape instanceof Shape.Mapping || shape instanceof Shape.Any || shape instanceof Shape.Unbindable
				|| shape instanceof Shape.Tuple || (shape instanceof Shape.Choice choice && choice.external());
	}

	private static @Nullable String join(List<String> notes) {
		return notes.isEmpty() ? null : String.join("; ", notes);
	}

	/** Providers take only letters, digits and underscores in a name, and up to 64. */
	private static String identifier(String name) {
		String plain = name.replaceAll("[^a-zA-Z0-9]+", "_");
		return plain.substring(0, Math.min(plain.length(), 60));
	}

	private JsonObjectSchema.Builder object(Struct struct, @Nullable String description) {
		JsonObjectSchema.Builder object = JsonObjectSchema.builder()
			.description(description)
			.additionalProperties(struct.isOpen() ? null : false);
		for (Property property : struct.properties()) {

			object.addProperty(property.name(),
					element(property.slot(), ValueNotes.descriptionOf(property), !this.required.test(property)));
		}
		return object.required(struct.properties().stream().filter(this.required).map(Property::name).toList());
	}

	private JsonSchemaElement element(Slot slot, String propertyDescription, boolean optional) {
		List<String> notes = ValueNotes.of(slot, propertyDescription);
		JsonSchemaElement element = element(slot.shape(), notes);
		// OpenAI's strict mode requires every property, so its client adds null to the
		// type of an optional one. That does not work for an enum, a reference or an
		// anyOf. Those get a null branch here, or the model would have to invent a value.
		boolean clientAddsNull = optional && !(element instanceof JsonEnumSchema
				|| element instanceof JsonReferenceSchema || element instanceof JsonAnyOfSchema);
		boolean needsNoNullBranch = clientAddsNull || switch (this.nullBranches) {
			case NONE -> true;
			case WHERE_NULLABLE -> !slot.nullable();
			case WHERE_NULLABLE_OR_OPTIONAL -> !slot.nullable() && !optional;
		};

		if (needsNoNullBranch) {
			return element;
		}
		List<JsonSchemaElement> alternatives = new ArrayList<>(
				(element instanceof JsonAnyOfSchema anyOf) ? anyOf.anyOf() : List.of(element));
		alternatives.add(new JsonNullSchema());
		return JsonAnyOfSchema.builder().anyOf(alternatives).build();
	}

	private JsonSchemaElement element(Shape shape, List<String> notes) {
		String description = join(notes);
		if (hasNoElement(shape)) {
			String form = "in the form " + OutlineWriter.of(Slot.of(shape)).text();
			return JsonObjectSchema.builder()
				.description((description != null) ? description + "; " + form : form)
				.build();
		}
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
			// Vertex AI refuses a key beside anyOf, so each variant repeats the notes.
			return JsonAnyOfSchema.builder()
				.anyOf(choice.children().stream().map((variant) -> variant(variant, notes)).toList())
				.build();
		}
		Struct struct = (Struct) shape;
		return this.recursive.computeIfAbsent(struct, Struct::isRecursive) ? reference(struct)
				: object(struct, description).build();
	}

	private JsonSchemaElement variant(Shape variant, List<String> notesOfUnion) {
		return element(variant,
				Stream.concat(notesOfUnion.stream(), ValueNotes.of(Slot.of(variant), "").stream()).distinct().toList());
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

	/** Where a value is written as a union with null. */
	private enum NullBranches {

		/** Nowhere, since Ollama's template for Gemma drops the constants of a union. */
		NONE,

		WHERE_NULLABLE, WHERE_NULLABLE_OR_OPTIONAL

	}

}
