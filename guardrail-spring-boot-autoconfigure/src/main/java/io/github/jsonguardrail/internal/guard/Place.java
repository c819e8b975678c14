package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Objects;

import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A place in the JSON, with the shape that it has. It turns the steps through a Java
 * object into a path.
 */
record Place(JsonPath path, Shape shape) {

	/**
	 * Returns the place of an element.
	 * @param key its key, in a map
	 * @param index its index, or -1 where it has none
	 */
	Place element(@Nullable String key, int index) {
		Slot content = this.shape.slotAt(Objects.requireNonNullElse(key, ""));
		return new Place((key != null) ? this.path.key(key) : this.path.index(index),
				(content != null) ? content.shape() : this.shape);
	}

	/**
	 * Returns the place of a property, or null where the JSON has none of these names.
	 */
	@Nullable Place property(List<String> javaNames) {
		boolean asArray = this.shape instanceof Shape.Tuple;
		Shape object = asArray ? this.shape.children().get(0) : this.shape;
		for (Shape variant : (object instanceof Shape.Choice) ? object.children() : List.of(object)) {
			Place found = propertyOf(variant, asArray, javaNames);
			if (found != null) {
				return found;
			}
		}
		return null;
	}

	private @Nullable Place propertyOf(Shape variant, boolean asArray, List<String> javaNames) {
		List<Property> properties = variant.properties();
		if (asArray && variant instanceof Struct struct && struct.type() == null) {
			// In ["cat", {...}], the Java object is the second element.
			return new Place(this.path.index(1), properties.get(1).slot().shape()).property(javaNames);
		}
		for (int index = 0; index < properties.size(); index++) {
			Property property = properties.get(index);
			if (javaNames.contains(property.javaName())) {
				return new Place(asArray ? this.path.index(index) : this.path.key(property.name()),
						property.slot().shape());
			}
		}
		return null;
	}

}
