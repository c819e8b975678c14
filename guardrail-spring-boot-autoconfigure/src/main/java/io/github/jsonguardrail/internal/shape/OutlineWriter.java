package io.github.jsonguardrail.internal.shape;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;

/**
 * Writes a shape as JSON with a {@code <placeholder>} for each value. Small models tend
 * to copy what they are shown. A copied JSON Schema is valid JSON and could pass for an
 * answer, but a copied outline cannot. The outline has no comments, since a model would
 * write some too.
 */
final class OutlineWriter {

	private final StringBuilder out = new StringBuilder();

	/**
	 * The path at which each object was first written. A later use refers to that path.
	 */
	private final Map<Struct, String> firstPaths = new HashMap<>();

	private final Set<String> placeholders = new HashSet<>();

	private final OptionalQuotations quotations;

	private OutlineWriter(Shape answer) {
		this.quotations = new OptionalQuotations(answer);
	}

	static OutlineWriter of(Slot slot) {
		OutlineWriter outline = new OutlineWriter(slot.shape());
		outline.writeValue(slot, "", "$", "");
		return outline;
	}

	String text() {
		return this.out + this.quotations.line();
	}

	Set<String> placeholders() {
		return Set.copyOf(this.placeholders);
	}

	private void writeValue(Slot slot, String description, String path, String indent) {
		Shape shape = slot.shape();
		List<String> notes = ValueNotes.of(slot, description);
		if (shape.isReferable()) {
			notes.add("or the id of such an object elsewhere in the answer");
		}
		if (slot.nullable()) {
			notes.add("or null");
		}
		if (shape instanceof Shape.Scalar scalar && scalar.constants().size() == 1
				&& scalar.jsonType() == JsonType.STRING) {
			this.out.append(scalar.alternatives());
		}
		else if (shape instanceof Shape.Sequence sequence && sequence.element().shape() instanceof Struct row
				&& isRow(row) && !sequence.element().nullable()) {
			writeRows(row, path + "[]", indent);
			ValueNotes.of(sequence.element(), "").forEach((note) -> notes.add("each: " + note));
			if (slot.constraints().isEmpty()) {
				notes.add(0, "any number of elements");
			}
		}
		else if (shape instanceof Shape.Sequence sequence) {
			this.out.append('[');
			writeValue(sequence.element(), "", path + "[]", indent);
			this.out.append(", ...]");
		}
		else if (shape instanceof Shape.Mapping mapping) {
			this.out.append('{').append(keyPlaceholder(mapping.key())).append(": ");
			writeValue(mapping.value(), "", path + ".*", indent);
			this.out.append(", ...}");
		}
		else if (shape instanceof Shape.Choice choice) {
			writeVariants(choice, path, indent);
		}
		else if (shape instanceof Shape.Tuple tuple) {
			writeTuples(tuple.fields(), path, indent);
		}
		else if (shape instanceof Struct struct) {
			writeObject(struct, path, path, indent);
		}
		else {
			notes.add(0, kindOf(shape));
			writePlaceholder(notes);
			return;
		}
		if (!notes.isEmpty()) {
			this.out.append(' ');
			writePlaceholder(notes);
		}
	}

	private void writeProperty(Property property, String objectPath, String indent) {
		writeValue(this.quotations.take(property), ValueNotes.descriptionOf(property),
				objectPath + "." + property.name(), indent);
	}

	/** Returns whether an object has only scalars, and so fits on one line. */
	private static boolean isRow(Struct struct) {
		return !struct.isOpen() && !struct.properties().isEmpty()
				&& struct.children().stream().allMatch(Shape.Scalar.class::isInstance);
	}

	/**
	 * Writes a list of flat objects as two elements on one line, as in {@code [{"id":
	 * <integer>}, {"id": <integer>}]}. Shown one element, a small model writes only one,
	 * and shown an ellipsis, it copies that. The second element has no notes, to save
	 * tokens.
	 */
	private void writeRows(Struct row, String path, String indent) {
		for (boolean first : new boolean[] { true, false }) {
			String separator = first ? "[{" : "}, {";
			for (Property property : row.properties()) {
				this.out.append(separator).append(JsonText.quote(property.name())).append(": ");
				if (first) {
					writeProperty(property, path, indent);
				}
				else {
					writePlaceholder(List.of(kindOf(property.slot().shape())));
				}
				separator = ", ";
			}
		}
		this.out.append("}]");
	}

	private void writeVariants(Shape.Choice choice, String path, String indent) {
		String separator = "";
		for (Map.Entry<String, Struct> variant : choice.variants().entrySet()) {
			this.out.append(separator);
			writeObject(variant.getValue(), path, JsonText.quote(variant.getKey()) + " at " + path, indent);
			// A variant inherits the description of its base type, which is given once.
			String description = variant.getValue().description();
			if (!description.isEmpty() && !description.equals(choice.description())) {
				this.out.append(' ');
				writePlaceholder(List.of(description));
			}
			if (choice.external()) {
				this.out.append(' ');
				writePlaceholder(List.of("where " + JsonText.quote(Objects.requireNonNull(choice.tag())) + " is "
						+ JsonText.quote(variant.getKey())));
			}
			separator = " or ";
		}
	}

	/** Writes an object, or each of its variants, as the array of its values. */
	private void writeTuples(Shape fields, String path, String indent) {
		String separator = "";
		for (Shape variant : (fields instanceof Shape.Choice) ? fields.children() : List.of(fields)) {
			this.out.append(separator);
			writeTuple((Struct) variant, path, indent);
			separator = " or ";
		}
	}

	private void writeTuple(Struct struct, String path, String indent) {
		String earlier = struct.isRecursive() ? this.firstPaths.putIfAbsent(struct, path) : null;
		if (earlier != null) {
			writePlaceholder(List.of("an array of the same form as " + earlier));
			return;
		}
		this.out.append('[');
		for (int index = 0; index < struct.properties().size(); index++) {
			Property field = struct.properties().get(index);
			// An element has no key, so only its note can say what it stands for.
			String name = field.javaName().isEmpty() ? "" : field.name();
			this.out.append((index > 0) ? ", " : "");
			writeValue(field.slot(), field.description().isEmpty() ? name : field.description(),
					path + "[" + index + "]", indent);
		}
		this.out.append(']');
	}

	private void writeObject(Struct struct, String path, String label, String indent) {
		String earlier = this.firstPaths.get(struct);
		if (earlier != null) {
			writePlaceholder(List.of("an object of the same form as " + earlier));
			return;
		}
		// An object with no object inside is short, so it is repeated at each use.
		if (struct.descendants(Shape::children).stream().anyMatch(Struct.class::isInstance)) {
			this.firstPaths.put(struct, label);
		}
		String separator = "\n";
		this.out.append('{');
		for (Property property : struct.properties()) {
			this.out.append(separator).append(indent).append("  ").append(JsonText.quote(property.name())).append(": ");
			writeProperty(property, path, indent + "  ");
			separator = ",\n";
		}
		Slot others = struct.others();
		if (others != null) {
			this.out.append(separator).append(indent).append("  <any other key>: ");
			writeValue(others.withNullable(others.nullable() && !(others.shape() instanceof Shape.Any)), "",
					path + ".*", indent + "  ");
		}
		this.out.append('\n').append(indent).append('}');
	}

	private static String keyPlaceholder(Shape key) {
		if (key instanceof Shape.Scalar scalar && (scalar.jsonType() != JsonType.STRING || !scalar.constants().isEmpty()
				|| !scalar.hint().isEmpty())) {
			return Stream
				.concat(Stream.of(scalar.hint().isEmpty() ? kindOf(scalar) : scalar.hint()),
						scalar.descriptions().stream())
				.collect(Collectors.joining("; ", "<quoted key: ", ">"));
		}
		return "<quoted key>";
	}

	private static String kindOf(Shape shape) {
		if (!(shape instanceof Shape.Scalar scalar)) {
			return "any JSON value";
		}
		boolean listed = scalar.jsonType() == JsonType.STRING && !scalar.constants().isEmpty();
		return listed ? scalar.alternatives() : scalar.jsonType().name().toLowerCase(Locale.ROOT);
	}

	private void writePlaceholder(List<String> notes) {
		String placeholder = "<" + String.join("; ", notes) + ">";
		this.placeholders.add(placeholder);
		this.out.append(placeholder);
	}

}
