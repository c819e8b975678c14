package io.github.jsonguardrail.internal.jackson;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Takes out of a shape the constraints that validation does not reach, for want of
 * {@code @Valid}. A class that is used both with and without it becomes two structs.
 */
final class Cascades {

	private final Set<Struct> constrained;

	private final Warnings warnings;

	private final Map<Struct, Struct> reached = new HashMap<>();

	private final Map<Struct, Struct> unreached = new HashMap<>();

	/**
	 * Creates a pruner.
	 * @param constrained the structs that have constraints of their own
	 */
	Cascades(Set<Struct> constrained, Warnings warnings) {
		this.constrained = constrained;
		this.warnings = warnings;
	}

	/**
	 * Copies the slot of an answer, or of a member of an object that is validated.
	 */
	Slot prune(Slot slot, String member) {
		return this.constrained.isEmpty() ? slot : prune(slot, true, member);
	}

	/**
	 * Copies a slot.
	 * @param checked whether the object that has the slot is validated
	 * @param member the member that the slot is, or is inside of
	 */
	private Slot prune(Slot slot, boolean checked, String member) {
		Slot content = slot.content();
		Shape shape = slot.shape();
		if (content != null) {
			shape = slot.holding(prune(content, checked, member));
		}
		else if (shape.selfAndDescendants()
			.anyMatch((inner) -> inner instanceof Struct struct && this.constrained.contains(struct))) {
			if (checked && !slot.cascaded()) {
				this.warnings.missingCascade(member);
			}
			shape = copy(shape, checked && slot.cascaded());
		}
		return slot.with(shape, checked ? slot.constraints() : List.of());
	}

	private Shape copy(Shape shape, boolean checked) {
		if (shape instanceof Shape.Choice choice) {
			Map<String, Struct> variants = new LinkedHashMap<>();
			choice.variants().forEach((name, variant) -> variants.put(name, copyStruct(variant, checked)));
			Struct fallback = choice.fallback();
			return new Shape.Choice(choice.tag(), variants, (fallback != null) ? copyStruct(fallback, checked) : null,
					choice.description(), choice.external());
		}
		if (shape instanceof Shape.Tuple tuple) {
			return new Shape.Tuple(copy(tuple.fields(), checked));
		}
		return copyStruct((Struct) shape, checked);
	}

	private Struct copyStruct(Struct struct, boolean checked) {
		Map<Struct, Struct> copies = checked ? this.reached : this.unreached;
		Struct copy = copies.get(struct);
		if (copy == null) {
			copy = struct.withoutProperties();
			copies.put(struct, copy);
			Class<?> type = struct.type();
			String owner = (type != null) ? type.getName() : struct.name();
			for (Property property : struct.properties()) {
				copy.add(property.with(prune(property.slot(), checked, owner + "." + property.javaName())));
			}
			Slot others = struct.others();
			if (others != null) {
				copy.keepOthers(prune(others, checked, "The @JsonAnySetter of " + owner));
			}
		}
		return copy;
	}

}
