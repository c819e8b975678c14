package io.github.jsonguardrail.internal.reply.preview;

import java.util.function.Predicate;
import java.util.stream.Collectors;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.Annotations;

/**
 * Fills in the required properties that a stream has not reached yet, without which
 * Jackson would not bind a preview. They are null, which Jackson binds as zero for a
 * primitive. A Kotlin class forbids null, so it gets an empty text, container or object
 * instead.
 */
final class MissingProperties {

	private MissingProperties() {
	}

	/**
	 * Returns the members that the object in a place lacks, joined by commas.
	 */
	static String members(ExpectedValue place, Predicate<Property> given) {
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

	private static String empty(ExpectedValue place) {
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
