package io.github.jsonguardrail.internal.shape;

import java.util.ArrayList;
import java.util.List;

import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;

/**
 * Lists what a model is told about a value in words, such as its description and its
 * constraints. The outline and the response schema give the same notes.
 */
final class ValueNotes {

	private ValueNotes() {
	}

	/** Returns a property's description, and how to say that it has no value. */
	static String descriptionOf(Property property) {
		if (!property.isAbsentOrGiven()) {
			return property.description();
		}
		String description = property.description().isEmpty() ? property.slot().shape().description()
				: property.description();
		return (description.isEmpty() ? "" : description + "; ") + "optional: leave it out where there is no value";
	}

	/**
	 * Returns the notes on a value, in a list that the caller may add to.
	 * @param description that of the value's property, which replaces that of its type
	 */
	static List<String> of(Slot slot, String description) {
		List<String> notes = new ArrayList<>();
		if (slot.shape() instanceof Shape.Scalar scalar) {
			notes.add(scalar.hint());
			notes.add((scalar.jsonType() == JsonType.STRING) ? "" : scalar.alternatives());
		}
		notes.add(description.isEmpty() ? slot.shape().description() : description);

		if (slot.shape() instanceof Shape.Scalar scalar) {
			notes.addAll(scalar.descriptions());
		}
		if (slot.verbatim()) {
			// A number or a date keeps the form that the type needs, however the input
			// spells it.
			boolean isText = !(slot.shape() instanceof Shape.Scalar scalar)
					|| scalar.meaning() == Shape.Scalar.Meaning.TEXT;
			notes.add(isText ? "copied word for word from the input" : "stated in the input, not computed");
		}
		notes.addAll(slot.constraints());
		notes.removeIf(String::isEmpty);
		return notes;
	}

}
