package io.github.jsonguardrail.internal.shape.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Reports a schema whose shape would be too long or too deep to write out as an outline
 * or a response schema, where an object that is not recursive is repeated at each use.
 */
final class WrittenSizeLimit {

	private static final int MAX_DEPTH = 200;

	private final ExpansionLimit limit = new ExpansionLimit();

	private final Map<Struct, Boolean> recursive = new HashMap<>();

	private final Subschema root;

	private int longestPath;

	private WrittenSizeLimit(Subschema root) {
		this.root = root;
	}

	static void requireWithinLimits(Slot slot, Subschema root) {
		new WrittenSizeLimit(root).measure(slot, 0, 0);
	}

	private void measure(Slot slot, int depth, int pathLength) {
		if (depth > MAX_DEPTH) {
			throw InvalidSchemaException.at(this.root.pointer(),
					"with its references written out, its values nest more than " + MAX_DEPTH + " deep");
		}
		Shape shape = slot.shape();
		this.limit.take(this.root, 1 + depth / 10);
		// An outline may name an object by the path at which it was first written.
		this.longestPath = Math.max(this.longestPath, pathLength);
		this.limit.takeCharacters(this.root, (shape instanceof Struct) ? this.longestPath : 0);
		takeTexts(slot.constraints());
		takeTexts(List.of(shape.description()));
		if (shape instanceof Shape.Scalar scalar) {
			takeTexts(scalar.constants());
			takeTexts(scalar.descriptions());
		}
		else if (shape instanceof Shape.Choice choice) {
			choice.variants()
				.forEach((name, variant) -> measure(Slot.of(variant), depth + 1, pathLength + name.length()));
		}
		else if (!(shape instanceof Struct struct && isDefinedAlready(struct))) {
			for (Property property : shape.properties()) {
				takeTexts(List.of(property.name(), property.description()));
				measure(property.slot(), depth + 1, pathLength + property.name().length());
			}
			Slot content = (shape instanceof Struct object) ? object.others() : slot.content();
			if (content != null) {
				measure(content, depth + 1, pathLength);
			}
		}
	}

	/** A recursive object is written once, and referred to from then on. */
	private boolean isDefinedAlready(Struct struct) {
		Boolean known = this.recursive.get(struct);
		if (known == null) {
			List<Shape> inside = struct.descendants(Shape::children);
			// The search costs time for each shape that it passes.
			this.limit.takeCharacters(this.root, 4L * inside.size());
			this.recursive.put(struct, inside.contains(struct));
		}
		return known != null && known;
	}

	private void takeTexts(List<String> texts) {
		texts.forEach((text) -> this.limit.takeCharacters(this.root, text.length() + 1L));
	}

}
