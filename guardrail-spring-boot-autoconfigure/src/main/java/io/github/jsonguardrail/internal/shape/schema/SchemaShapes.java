package io.github.jsonguardrail.internal.shape.schema;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Combines a schema with the shape of a Java type. Where the type takes any JSON, the
 * schema gives the shape. Elsewhere the type's shape stays, and gains the schema's
 * constraints. The result only guides the model and the reading, and never decides what
 * is valid.
 */
public final class SchemaShapes {

	/**
	 * Each of these sets has the keywords that one kind of shape stands for, which need
	 * no note.
	 */
	private static final Set<String> OF_SCALAR = Set.of("type", "const", "enum");

	private static final Set<String> OF_LIST = Set.of("type", "items");

	private static final Set<String> OF_OBJECT = Set.of("type", "properties", "required", "additionalProperties",
			"unevaluatedProperties");

	private static final Set<String> OF_PROPERTIES = Set.of("type", "properties", "required");

	private final ExpansionLimit limit = new ExpansionLimit();

	private final SchemaNotes notes = new SchemaNotes(this.limit);

	private final Map<ObjectKey, Struct> structs = new HashMap<>();

	/**
	 * Objects are filled in one after another, so that a chain of them needs no stack.
	 */
	private final Queue<Runnable> unfilled = new ArrayDeque<>();

	/**
	 * The lists and maps around the current value. A list that is its own element has no
	 * shape, and is quoted instead.
	 */
	private final Set<MergedSchema> containers = new HashSet<>();

	private SchemaShapes() {
	}

	/**
	 * Returns a type's slot as a schema narrows it.
	 * @param levels how many lists and maps are around each value that it describes
	 */
	public static Slot of(Slot declared, List<Subschema> schemas, int levels) {
		Slot content = declared.content();
		if (levels > 0) {
			return (content != null)
					? declared.with(declared.holding(of(content, schemas, levels - 1)), declared.constraints())
					: declared;
		}
		SchemaShapes shapes = new SchemaShapes();
		Slot slot = shapes.slot(declared, schemas, false);
		while (!shapes.unfilled.isEmpty()) {
			shapes.unfilled.remove().run();
		}
		WrittenSizeLimit.requireWithinLimits(slot, schemas.get(0));
		return slot;
	}

	/** Returns whether a type says nothing of an object's keys or values. */
	private static boolean isFreeObject(Shape declared) {
		return declared instanceof Shape.Any
				|| (declared instanceof Shape.Mapping map && map.value().shape() instanceof Shape.Any);
	}

	private Slot slot(Slot declared, List<Subschema> schemas, boolean inVerbatimContainer) {
		if (schemas.isEmpty()) {
			return declared.withVerbatim(declared.verbatim() || inVerbatimContainer);
		}
		MergedSchema schema = merge(MergedSchema.of(schemas));
		boolean verbatim = inVerbatimContainer || schema.isVerbatim();
		Described described = describe(declared.shape(), schema, verbatim);
		Shape shape = described.shape();
		boolean nullable = declared.nullable()
				&& schemas.stream().allMatch((each) -> MergedSchema.allowsNull(each, this.limit));
		boolean text = declared.text() || (declared.shape() instanceof Shape.Any && shape instanceof Shape.Scalar string
				&& string.isFreeText());
		Slot slot = new Slot(shape, nullable,
				Stream.concat(declared.constraints().stream(), described.notes().stream()).distinct().toList(),
				declared.cascaded(), text, declared.verbatim());
		if (!verbatim || slot.content() != null) {
			return slot;
		}
		if (!(shape instanceof Shape.Any)
				&& !(shape instanceof Shape.Scalar scalar && scalar.meaning() != Shape.Scalar.Meaning.OTHER)) {
			throw InvalidSchemaException.at(schema.place().pointer(),
					Subschema.VERBATIM + " applies only to a string, a number or a date, or to a list of them");
		}
		return slot.withVerbatim(true);
	}

	private MergedSchema merge(MergedSchema schema) {
		schema.parts().forEach((part) -> this.limit.take(part, 1 + part.get("enum").size() / 4));
		return schema;
	}

	private Described describe(Shape declared, MergedSchema schema, boolean verbatim) {
		Described described = null;
		if (declared instanceof Shape.Any) {
			described = schema.unions().isEmpty() ? null : ofUnion(schema);
			described = (described != null) ? described : ofType(schema, verbatim);
		}
		else if (declared instanceof Shape.Sequence list) {
			described = ofList(list.element(), schema, verbatim);
		}
		else if (declared instanceof Struct || declared instanceof Shape.Mapping) {
			described = ofObject(declared, schema, verbatim);
		}
		else if (declared instanceof Shape.Scalar && schema.constants() == null) {
			described = described(declared, schema, OF_SCALAR);
		}
		return (described != null) ? described : described(declared, schema, Set.of());
	}

	private Described described(Shape shape, MergedSchema schema, Set<String> shown) {
		return new Described(shape, this.notes.of(schema, shown, schema.unions()));
	}

	private @Nullable Described ofType(MergedSchema schema, boolean verbatim) {
		if (schema.constants() != null) {
			Shape constants = SchemaScalars.ofConstants(List.of(schema), List.of());
			return (constants != null) ? described(constants, schema, OF_SCALAR) : null;
		}
		List<String> types = schema.types();
		if (types.equals(List.of("array"))) {
			return ofList(Slot.ANYTHING, schema, verbatim);
		}
		if (types.equals(List.of("object"))) {
			return ofObject(new Shape.Any(), schema, verbatim);
		}
		Shape scalar = (types.size() == 1) ? SchemaScalars.ofType(types.get(0), schema.text("format")) : null;
		return (scalar != null) ? described(scalar, schema, OF_SCALAR) : null;
	}

	/** Describes a union of constants or of objects, and returns null for any other. */
	private @Nullable Described ofUnion(MergedSchema schema) {
		List<Subschema> branches = schema.unions().get(0).branches();
		List<MergedSchema> variants = branches.stream().map((branch) -> merge(schema.with(branch))).toList();
		if (variants.isEmpty()
				|| variants.stream().anyMatch((variant) -> !variant.unions().isEmpty() || variant.isVerbatim())) {
			return null;
		}
		Shape constants = SchemaScalars.ofConstants(variants, SchemaScalars.descriptionsOf(branches));
		if (constants != null) {
			return new Described(constants, this.notes.of(schema, OF_SCALAR, List.of()));
		}
		if (!branches.stream().allMatch((branch) -> MergedSchema.of(List.of(branch)).has("properties"))
				|| !variants.stream().allMatch((variant) -> variant.types().equals(List.of("object")))) {
			return null;
		}
		String tag = tagOf(variants);
		Map<String, Struct> forms = new LinkedHashMap<>();
		List<String> formNotes = new ArrayList<>();
		for (MergedSchema variant : variants) {
			String name = (tag != null) ? Objects.requireNonNull(constantOf(variant, tag))
					: "form " + (forms.size() + 1);
			forms.put(name, struct(new Shape.Any(), variant, MergedSchema.of(List.of(branches.get(forms.size())))));
			this.notes.of(variant, OF_OBJECT, List.of()).forEach((note) -> formNotes.add("for " + name + ": " + note));
		}
		return new Described(new Shape.Choice(tag, forms, null, schema.text("description")), formNotes);
	}

	/** Returns the property that has another constant in each variant, if one does. */
	private @Nullable String tagOf(List<MergedSchema> variants) {
		return variants.get(0).required().stream().filter((name) -> {
			Set<String> seen = new HashSet<>();
			return variants.stream()
				.map((variant) -> constantOf(variant, name))
				.allMatch((tag) -> tag != null && seen.add(tag));
		}).findFirst().orElse(null);
	}

	private @Nullable String constantOf(MergedSchema object, String name) {
		List<Subschema> schemas = merge(object).parts()
			.stream()
			.map((part) -> part.children("properties").get(name))
			.filter(Objects::nonNull)
			.toList();
		List<JsonNode> constants = merge(MergedSchema.of(schemas)).constants();
		return (constants != null && constants.size() == 1) ? constants.get(0).textValue() : null;
	}

	private @Nullable Described ofList(Slot element, MergedSchema schema, boolean verbatim) {
		if (schema.isTuple()) {
			return described(new Shape.Sequence(slot(element, List.of(), verbatim)), schema, Set.of("type"));
		}
		Slot content = content(element, schema, "items", verbatim);
		return (content != null) ? described(new Shape.Sequence(content), schema, OF_LIST) : null;
	}

	private @Nullable Described ofObject(Shape declared, MergedSchema schema, boolean verbatim) {
		boolean named = !schema.properties().isEmpty() || !schema.required().isEmpty();
		if (declared instanceof Struct || (isFreeObject(declared) && (named || isClosed(schema)))) {
			// Where the struct cannot describe its undeclared keys, a note quotes their
			// schema.
			boolean quotesOthers = !isClosed(schema) && (declared instanceof Struct || schema.has("patternProperties")
					|| !schema.conditionalParts().isEmpty());
			return described(struct(declared, schema, schema), schema, quotesOthers ? OF_PROPERTIES : OF_OBJECT);
		}
		if (named || schema.has("patternProperties") || isClosed(schema)) {
			return null;
		}
		Shape.Mapping map = (declared instanceof Shape.Mapping given) ? given
				: new Shape.Mapping(Shape.Scalar.of(Shape.Scalar.JsonType.STRING), Slot.ANYTHING);
		Slot content = content(map.value(), schema, "additionalProperties", verbatim);
		return (content != null) ? described(new Shape.Mapping(map.key(), content), schema,
				Set.of("type", "properties", "additionalProperties")) : null;
	}

	private static boolean isClosed(MergedSchema schema) {
		return !schema.has("patternProperties") && othersOf(schema).stream().anyMatch(Subschema::allowsNothing);
	}

	private static List<Subschema> othersOf(MergedSchema schema) {
		return schema.under(schema.has("additionalProperties") ? "additionalProperties" : "unevaluatedProperties");
	}

	/** Returns the slot in a list or a map, or null where that container holds itself. */
	private @Nullable Slot content(Slot declared, MergedSchema container, String keyword, boolean verbatim) {
		if (this.containers.size() >= SchemaText.MAX_DEPTH || !this.containers.add(container)) {
			return null;
		}
		Slot content = slot(declared, container.under(keyword), verbatim);
		this.containers.remove(container);
		return content;
	}

	/**
	 * Returns the struct of an object, which may not have its properties yet.
	 * @param titled the schema that gives the struct its name and description
	 */
	private Struct struct(Shape declared, MergedSchema schema, MergedSchema titled) {
		// Two references to one definition share a struct, whatever else they say.
		List<Subschema> defining = schema.parts().stream().filter(SchemaShapes::describesMembers).toList();
		Struct typed = (declared instanceof Struct given) ? given : null;
		return this.structs.computeIfAbsent(new ObjectKey(typed, defining, isClosed(schema)), (key) -> {
			Struct struct = (typed != null) ? typed.withoutProperties()
					: new Struct(nameOf(titled), null, descriptionOf(titled));
			this.unfilled.add(() -> fill(struct, typed, schema));
			return struct;
		});
	}

	private static boolean describesMembers(Subschema part) {
		return Stream.of("properties", "required", "patternProperties").anyMatch(part::has)
				|| Stream.of("additionalProperties", "unevaluatedProperties")
					.map(part::child)
					.anyMatch((others) -> others != null && !others.allowsNothing());
	}

	private static String descriptionOf(MergedSchema object) {
		return new MergedSchema(object.parts()
			.stream()
			.filter((part) -> part.has("properties"))
			.collect(Collectors.toCollection(LinkedHashSet::new)), List.of()).text("description");
	}

	private static String nameOf(MergedSchema object) {
		String pointer = object.parts().stream().reduce((outer, inner) -> inner).orElseThrow().pointer();
		String name = object.text("title").isBlank() ? pointer.substring(pointer.lastIndexOf('/') + 1)
				: object.text("title");
		return name.isEmpty() ? "Answer" : name;
	}

	private void fill(Struct struct, @Nullable Struct typed, MergedSchema schema) {
		Map<String, List<Subschema>> properties = schema.properties();
		Set<String> required = schema.required();
		this.limit.take(schema.place(), properties.size() + required.size());
		if (typed != null) {
			for (Property property : typed.properties()) {
				List<Subschema> schemas = properties.getOrDefault(property.name(), List.of());
				struct.add(narrow(property, schemas, required.contains(property.name()) || property.expected()));
			}
		}
		if (typed == null || typed.isOpen()) {
			required.forEach((name) -> properties.putIfAbsent(name, List.of()));
			properties.forEach((name, schemas) -> {
				if (!MergedSchema.of(schemas).allowsNothing()) {
					struct
						.add(narrow(Property.synthetic(name, Slot.ANYTHING, false), schemas, required.contains(name)));
				}
			});
		}
		if (typed == null) {
			allowOthers(struct, schema);
		}
	}

	/**
	 * Accepts undeclared keys unless the schema forbids them. The outline offers them to
	 * a model only where the schema describes them.
	 */
	private void allowOthers(Struct struct, MergedSchema schema) {
		if (!isClosed(schema)) {
			struct.tolerate((key) -> true);
		}
		if (schema.has("patternProperties")
				|| schema.conditionalParts().stream().anyMatch((part) -> namesOthers(part, struct))) {
			struct.keepOthers(Slot.ANYTHING);
		}
		else if (!isClosed(schema) && !othersOf(schema).isEmpty()) {
			struct.keepOthers(slot(Slot.ANYTHING, othersOf(schema), false));
		}
	}

	private boolean namesOthers(Subschema conditional, Struct struct) {
		MergedSchema all = merge(new MergedSchema(conditional.selfAndDescribers(), List.of()));
		return !struct.keys().containsAll(all.properties().keySet()) || !struct.keys().containsAll(all.required());
	}

	private Property narrow(Property property, List<Subschema> schemas, boolean required) {
		String description = property.description().isEmpty() ? MergedSchema.of(schemas).text("description")
				: property.description();
		return property.with(slot(property.slot(), schemas, false)).askedFor(required, description);
	}

	/** A value's shape, and what that leaves to be said in words. */
	private record Described(Shape shape, List<String> notes) {
	}

	/**
	 * What makes two objects the same: the type's struct, the schemas of their members,
	 * and whether they may have others.
	 */
	private record ObjectKey(@Nullable Struct typed, List<Subschema> defining, boolean closed) {
	}

}
