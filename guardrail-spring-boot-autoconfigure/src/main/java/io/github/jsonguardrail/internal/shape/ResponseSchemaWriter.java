package io.github.jsonguardrail.internal.shape;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
 * converts. It writes both a response schema and a tool's parameters.
 */
public final class ResponseSchemaWriter {

	private final Predicate<Property> required;

	private final NullBranches nullBranches;

	private final Map<Struct, String> definitionNames = new HashMap<>();

	private final Map<String, JsonSchemaElement> definitions = new LinkedHashMap<>();

	private final Map<Struct, Boolean> recursive = new HashMap<>();

	private int optionalProperties;

	private int unions;

	private boolean forbidsNullForOptional;

	private boolean hasQuoteInEnum;

	private SchemaSize size = SchemaSize.ZERO;

	ResponseSchemaWriter() {
		this(Property::expected, NullBranches.WHERE_NULLABLE);
	}

	private ResponseSchemaWriter(Predicate<Property> required, NullBranches nullBranches) {
		this.required = required;
		this.nullBranches = nullBranches;
	}

	/**
	 * Writes a tool's parameters. A tool has no outline to fall back on, so what no
	 * schema can describe becomes an open object, with its outline in the description.
	 * @param required which properties the model must give
	 * @param requiresAll whether the client may make the model give every property, so
	 * that null is its only way to give none
	 */
	public static JsonObjectSchema parameters(Struct arguments, Predicate<Property> required, boolean requiresAll) {
		ResponseSchemaWriter writer = new ResponseSchemaWriter(required,
				requiresAll ? NullBranches.WHERE_NULLABLE_OR_OPTIONAL : NullBranches.NONE);
		return writer.object(arguments, null).definitions(writer.definitions).build();
	}

	/**
	 * Returns whether a schema can say all that the shape allows. OpenAI's strict mode
	 * would force a free-form object to be empty.
	 */
	static boolean canDescribe(Shape shape) {
		return shape.selfAndDescendants()
			.noneMatch((inner) -> hasNoElement(inner) || inner.isReferable()
					|| (inner instanceof Struct struct && struct.isOpen()));
	}

	private static boolean hasNoElement(Shape shape) {
		return shape instanceof Shape.Mapping || shape instanceof Shape.Any || shape instanceof Shape.Unbindable
				|| shape instanceof Shape.Tuple || (shape instanceof Shape.Choice choice && choice.external());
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
				this.optionalProperties, this.unions, this.forbidsNullForOptional, this.hasQuoteInEnum, this.size);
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
			this.forbidsNullForOptional |= property.isAbsentOrGiven();
			this.optionalProperties += this.required.test(property) ? 0 : 1;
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
		this.unions += (needsNoNullBranch && !(element instanceof JsonAnyOfSchema)) ? 0 : 1;
		if (needsNoNullBranch) {
			return element;
		}
		List<JsonSchemaElement> alternatives = new ArrayList<>(
				(element instanceof JsonAnyOfSchema anyOf) ? anyOf.anyOf() : List.of(element));
		alternatives.add(new JsonNullSchema());
		return JsonAnyOfSchema.builder().anyOf(alternatives).build();
	}

	private JsonSchemaElement element(Shape shape, List<String> notes) {
		String description = notes.isEmpty() ? null : String.join("; ", notes);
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

	private JsonSchemaElement scalar(Shape.Scalar scalar, @Nullable String description) {
		this.hasQuoteInEnum |= scalar.constants()
			.stream()
			.anyMatch((value) -> value.contains("\"") || value.contains("\n") || value.contains("\r"));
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

		/** Ollama's template for Gemma drops the constants of a union. */
		NONE,

		WHERE_NULLABLE, WHERE_NULLABLE_OR_OPTIONAL

	}

}
