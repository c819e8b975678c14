package io.github.jsonguardrail.internal.reply.preview;

import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * What the output type expects of one value in a block.
 *
 * @param shape the JSON, or null where the type has no such value
 * @param text whether it is declared as a string
 */
record ExpectedValue(@Nullable Shape shape, boolean text) {

	static final ExpectedValue FOREIGN = new ExpectedValue(null, false);

	static final ExpectedValue OPAQUE = of(new Shape.Any());

	ExpectedValue {
		// A preview follows neither positions in an array nor a tag outside its object.
		if (shape instanceof Shape.Tuple || (shape instanceof Shape.Choice choice && choice.external())) {
			shape = new Shape.Any();
		}
	}

	static ExpectedValue of(Shape shape) {
		return new ExpectedValue(shape, false);
	}

	/**
	 * Returns the place of the value under a key, or of an element.
	 */
	ExpectedValue inner(String key) {
		Slot slot = (this.shape != null) ? this.shape.slotAt(key) : null;
		return (slot != null) ? new ExpectedValue(slot.shape(), slot.text())
				: (this.shape instanceof Shape.Any) ? OPAQUE : FOREIGN;
	}

	/**
	 * Returns whether a plain string stands here, so that a part of it can be shown. Half
	 * of a date or a constant would be another value.
	 */
	boolean isFreeText() {
		return this.text && this.shape instanceof Shape.Scalar scalar && scalar.isFreeText();
	}

	boolean hasKey(String key) {
		if (this.shape instanceof Shape.Choice choice) {
			return choice.variants().values().stream().anyMatch((variant) -> of(variant).hasKey(key));
		}
		return (this.shape instanceof Struct struct) ? struct.isOpen() || struct.property(key) != null : takes('{');
	}

	/**
	 * Returns whether a value that starts with a character is of the expected kind.
	 */
	boolean takes(char first) {
		if (this.shape instanceof Shape.Scalar scalar) {
			return switch (scalar.jsonType()) {
				case STRING -> first == '"';
				case BOOLEAN -> first == 't' || first == 'f';
				case INTEGER, NUMBER -> first == '-' || Character.isDigit(first);
			};
		}
		return this.shape instanceof Shape.Any
				|| (this.shape != null && first == ((this.shape instanceof Shape.Sequence) ? '[' : '{'));
	}

}
