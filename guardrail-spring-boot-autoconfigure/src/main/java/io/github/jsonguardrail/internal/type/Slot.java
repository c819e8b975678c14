package io.github.jsonguardrail.internal.type;

import java.util.List;

/**
 * A place for a value: a property, an element or a map's value.
 *
 * @param shape what goes there
 * @param nullable whether the type marks the value as optional
 * @param constraints its constraints, in words
 */
public record Slot(Shape shape, boolean nullable, List<String> constraints) {

	public static Slot of(Shape shape) {
		return new Slot(shape, false, List.of());
	}

}
