package io.github.jsonguardrail.internal.shape;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

import io.github.jsonguardrail.internal.json.JsonText;

/**
 * Asks for an outline's optional {@code @Verbatim} texts in a line after it. Told in the
 * placeholder itself to copy from the input, a small model copies any passage where the
 * input has no such value.
 */
final class OptionalQuotations {

	/**
	 * The keys of all other properties. The line names only keys, so it leaves out one
	 * that another property has too.
	 */
	private final Set<String> otherKeys;

	private final Set<String> keys = new LinkedHashSet<>();

	OptionalQuotations(Shape answer) {
		this.otherKeys = answer.selfAndDescendants()
			.flatMap((shape) -> shape.properties().stream())
			.filter((property) -> !property.slot().isOptionalQuotation())
			.map(Property::name)
			.collect(Collectors.toSet());
	}

	/**
	 * Takes a property into the line if it belongs there.
	 * @return its slot, with what is left for its placeholder to say
	 */
	Slot take(Property property) {
		if (!property.slot().isOptionalQuotation() || this.otherKeys.contains(property.name())) {
			return property.slot();
		}
		this.keys.add(property.name());
		return property.slot().withVerbatim(false);
	}

	/** Returns the line, with a line break before it, or "" where no key was taken. */
	String line() {
		if (this.keys.isEmpty()) {
			return "";
		}
		return "\nCopy " + this.keys.stream().map(JsonText::quote).collect(Collectors.joining(", "))
				+ " word for word from the input. Where the input has no such value, write null, without quotes.";
	}

}
