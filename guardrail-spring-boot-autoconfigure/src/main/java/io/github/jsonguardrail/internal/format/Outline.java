package io.github.jsonguardrail.internal.format;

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
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Writes a shape as JSON with a {@code <placeholder>} for each value. Small models echo a
 * JSON Schema back; should one echo this, it is not valid JSON and is rejected. For the
 * same reason it has no comments for a model to imitate.
 */
final class Outline {

	private final StringBuilder out = new StringBuilder();

	/** Where each nested object was first written, so that it is written only once. */
	private final Map<Struct, String> written = new HashMap<>();

	private final Set<String> placeholders = new HashSet<>();

	private Outline() {
	}

	static Outline of(Slot slot) {
		Outline outline = new Outline();
		outline.value(slot, "", "$", "");
		return outline;
	}

	String text() {
		return this.out.toString();
	}

	Set<String> placeholders() {
		return Set.copyOf(this.placeholders);
	}

	private void value(Slot slot, String description, String path, String indent) {
		Shape shape = slot.shape();
		List<String> notes = Notes.of(slot, description);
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
			rows(row, path + "[]", indent);
			Notes.of(sequence.element(), "").forEach((note) -> notes.add("each: " + note));
			if (slot.constraints().isEmpty()) {
				notes.add(0, "any number of elements");
			}
		}
		else if (shape instanceof Shape.Sequence sequence) {
			this.out.append('[');
			value(sequence.element(), "", path + "[]", indent);
			this.out.append(", ...]");
		}
		else if (shape instanceof Shape.Mapping mapping) {
			this.out.append('{').append(key(mapping.key())).append(": ");
			value(mapping.value(), "", path + ".*", indent);
			this.out.append(", ...}");
		}
		else if (shape instanceof Shape.Choice choice) {
			variants(choice, path, indent);
		}
		else if (shape instanceof Shape.Tuple tuple) {
			tuples(tuple.fields(), path, indent);
		}
		else if (shape instanceof Struct struct) {
			object(struct, path, path, indent);
		}
		else {
			notes.add(0, name(shape));
			placeholder(notes);
			return;
		}
		if (!notes.isEmpty()) {
			this.out.append(' ');
			placeholder(notes);
		}
	}

	private static boolean isRow(Struct struct) {
		return !struct.isOpen() && !struct.properties().isEmpty()
				&& struct.children().stream().allMatch(Shape.Scalar.class::isInstance);
	}

	/**
	 * Writes two elements on one line. A small model copies an ellipsis, and writes only
	 * one element where it is shown only one. The second has no notes, to save tokens.
	 */
	private void rows(Struct row, String path, String indent) {
		for (boolean first : new boolean[] { true, false }) {
			String separator = first ? "[{" : "}, {";
			for (Property property : row.properties()) {
				this.out.append(separator).append(JsonText.quote(property.name())).append(": ");
				if (first) {
					value(property.slot(), Notes.descriptionOf(property), path + "." + property.name(), indent);
				}
				else {
					placeholder(List.of(name(property.slot().shape())));
				}
				separator = ", ";
			}
		}
		this.out.append("}]");
	}

	private void variants(Shape.Choice choice, String path, String indent) {
		String separator = "";
		for (Map.Entry<String, Struct> variant : choice.variants().entrySet()) {
			this.out.append(separator);
			object(variant.getValue(), path, JsonText.quote(variant.getKey()) + " at " + path, indent);
			// A variant inherits the description of its base type, which is given once.
			String description = variant.getValue().description();
			if (!description.isEmpty() && !description.equals(choice.description())) {
				this.out.append(' ');
				placeholder(List.of(description));
			}
			if (choice.external()) {
				this.out.append(' ');
				placeholder(List.of("where " + JsonText.quote(Objects.requireNonNull(choice.tag())) + " is "
						+ JsonText.quote(variant.getKey())));
			}
			separator = " or ";
		}
	}

	/** Writes an object, or each of its variants, as the array of its values. */
	private void tuples(Shape fields, String path, String indent) {
		String separator = "";
		for (Shape variant : (fields instanceof Shape.Choice) ? fields.children() : List.of(fields)) {
			this.out.append(separator);
			tuple((Struct) variant, path, indent);
			separator = " or ";
		}
	}

	private void tuple(Struct struct, String path, String indent) {
		String earlier = struct.isRecursive() ? this.written.putIfAbsent(struct, path) : null;
		if (earlier != null) {
			placeholder(List.of("an array of the same form as " + earlier));
			return;
		}
		this.out.append('[');
		for (int index = 0; index < struct.properties().size(); index++) {
			Property field = struct.properties().get(index);
			// An element has no key, so only its note can say what it stands for.
			String name = field.javaName().isEmpty() ? "" : field.name();
			this.out.append((index > 0) ? ", " : "");
			value(field.slot(), field.description().isEmpty() ? name : field.description(), path + "[" + index + "]",
					indent);
		}
		this.out.append(']');
	}

	private void object(Struct struct, String path, String label, String indent) {
		boolean flat = struct.descendants(Shape::children).stream().noneMatch(Struct.class::isInstance);
		String earlier = flat ? null : this.written.putIfAbsent(struct, label);
		if (earlier != null) {
			placeholder(List.of("an object of the same form as " + earlier));
			return;
		}
		String separator = "\n";
		this.out.append('{');
		for (Property property : struct.properties()) {
			this.out.append(separator).append(indent).append("  ").append(JsonText.quote(property.name())).append(": ");
			value(property.slot(), Notes.descriptionOf(property), path + "." + property.name(), indent + "  ");
			separator = ",\n";
		}
		Slot others = struct.others();
		if (others != null) {
			this.out.append(separator).append(indent).append("  <any other key>: ");
			value(others.withNullable(others.nullable() && !(others.shape() instanceof Shape.Any)), "", path + ".*",
					indent + "  ");
		}
		this.out.append('\n').append(indent).append('}');
	}

	private static String key(Shape key) {
		if (key instanceof Shape.Scalar scalar && (scalar.jsonType() != JsonType.STRING || !scalar.constants().isEmpty()
				|| !scalar.hint().isEmpty())) {
			return Stream
				.concat(Stream.of(scalar.hint().isEmpty() ? name(scalar) : scalar.hint()),
						scalar.descriptions().stream())
				.collect(Collectors.joining("; ", "<quoted key: ", ">"));
		}
		return "<quoted key>";
	}

	private static String name(Shape shape) {
		if (!(shape instanceof Shape.Scalar scalar)) {
			return "any JSON value";
		}
		boolean listed = scalar.jsonType() == JsonType.STRING && !scalar.constants().isEmpty();
		return listed ? scalar.alternatives() : scalar.jsonType().name().toLowerCase(Locale.ROOT);
	}

	private void placeholder(List<String> notes) {
		String placeholder = "<" + String.join("; ", notes) + ">";
		this.placeholders.add(placeholder);
		this.out.append(placeholder);
	}

}
