package io.github.jsonguardrail.internal.preview;

import java.util.function.Predicate;
import java.util.stream.Collectors;

import io.github.jsonguardrail.internal.jackson.Annotations;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Stands in for required properties that are still to come. Jackson takes a null for one,
 * and binds it as zero for a primitive. Kotlin takes no null, so its texts, containers
 * and objects are empty instead.
 */
final class Blanks {

	private Blanks() {
	}

	/**
	 * Returns the members that the object in a place lacks, joined by commas.
	 */
	static String members(Place place, Predicate<Property> given) {
		if (!(place.shape() instanceof Struct struct)) {
			return "";
		}
		return struct.properties()
			.stream()
			.filter((property) -> property.required() && !given.test(property))
			.map((property) -> JsonText.quote(property.name()) + ":"
					+ ((property.slot().nullable() || !Annotations.isKotlin(struct.type())) ? "null"
							: empty(place.inner(property.name()))))
			.collect(Collectors.joining(","));
	}

	private static String empty(Place place) {
		if (place.shape() instanceof Struct || place.shape() instanceof Shape.Mapping) {
			// A slot that leads back to its owner is nullable, so the recursion ends.
			return "{" + members(place, (property) -> false) + "}";
		}
		if (place.shape() instanceof Shape.Sequence) {
			return "[]";
		}
		return place.isFreeText() ? "\"\"" : "null";
	}

}
