package io.github.jsonguardrail.internal.shape;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.List;

import org.jspecify.annotations.Nullable;

/**
 * A property of a {@link Struct}.
 *
 * @param name the JSON name
 * @param aliases other JSON names that are accepted
 * @param javaName the name that Jakarta Validation reports
 * @param slot its value
 * @param required whether it is {@code @JsonProperty(required = true)}
 * @param description the developer's description, or empty
 * @param accessor the field or getter that holds the bound value, where one is known
 * @param expectedBySchema whether the property must be given, where a JSON Schema has a
 * say. Unlike a Java type, a schema can let a property be absent and yet forbid null.
 */
public record Property(String name, List<String> aliases, String javaName, Slot slot, boolean required,
		String description, @Nullable Member accessor, @Nullable Boolean expectedBySchema) {

	public Property(String name, List<String> aliases, String javaName, Slot slot, boolean required, String description,
			@Nullable Member accessor) {
		this(name, aliases, javaName, slot, required, description, accessor, null);
	}

	/**
	 * Returns a property that belongs to no Java member.
	 */
	public static Property synthetic(String name, Slot slot, boolean required) {
		return synthetic(name, slot, required, "");
	}

	public static Property synthetic(String name, Slot slot, boolean required, String description) {
		return new Property(name, List.of(), "", slot, required, description, null);
	}

	/**
	 * Returns this property's value in a bound object, or else a fallback where it has no
	 * accessor that works on that object.
	 */
	@Nullable Object readFrom(Object owner, Object fallback) {
		if (!(this.accessor instanceof AccessibleObject member) || !member.trySetAccessible()) {
			return fallback;
		}
		try {
			return (member instanceof Field field) ? field.get(owner) : ((Method) member).invoke(owner);
		}
		catch (ReflectiveOperationException | IllegalArgumentException ex) {
			return fallback;
		}
	}

	/**
	 * Returns whether the model is asked to always give this property.
	 */
	public boolean expected() {
		return (this.expectedBySchema != null) ? this.expectedBySchema : (this.required || !this.slot.nullable());
	}

	/** Returns whether the property may be absent, but not null. */
	public boolean isAbsentOrGiven() {
		return !expected() && !this.slot.nullable();
	}

	/** Returns this property as a JSON Schema asks for it. */
	public Property askedFor(boolean expected, String newDescription) {
		return new Property(this.name, this.aliases, this.javaName, this.slot, this.required, newDescription,
				this.accessor, expected);
	}

	/**
	 * Returns this property as {@code @JsonUnwrapped} has it, which keeps its aliases.
	 */
	public Property renamed(String newName) {
		return new Property(newName, this.aliases, this.javaName, this.slot, this.required, this.description,
				this.accessor, this.expectedBySchema);
	}

	public Property with(Slot newSlot) {
		return new Property(this.name, this.aliases, this.javaName, newSlot, this.required, this.description,
				this.accessor, this.expectedBySchema);
	}

}
