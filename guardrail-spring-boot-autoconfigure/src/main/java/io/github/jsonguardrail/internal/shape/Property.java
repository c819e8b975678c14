package io.github.jsonguardrail.internal.shape;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BooleanSupplier;

import com.fasterxml.jackson.annotation.JsonProperty;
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
 * @param expectedBySchema whether a JSON Schema requires the property, or null where no
 * schema describes it. Unlike a Java type, a schema can let a property be absent and yet
 * forbid null.
 * @param defaults tells whether the property has a default, which is worked out only once
 * a reply leaves it out
 */
public record Property(String name, List<String> aliases, String javaName, Slot slot, boolean required,
		String description, @Nullable Member accessor, @Nullable Boolean expectedBySchema, BooleanSupplier defaults) {

	public Property(String name, List<String> aliases, String javaName, Slot slot, boolean required, String description,
			@Nullable Member accessor) {
		this(name, aliases, javaName, slot, required, description, accessor, null, () -> false);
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
	public @Nullable Object readFrom(Object owner, Object fallback) {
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

	/**
	 * Returns whether a tool's specification requires this argument, or member of one.
	 * LangChain4j takes a member for optional where it has a {@code @JsonProperty}
	 * without {@code required = true}. A type that forbids null, such as a primitive,
	 * stays required all the same.
	 */
	public boolean isRequiredArgument() {
		boolean optionalToLangChain4j = !this.slot.forbidsNull() && this.accessor instanceof Field field
				&& field.isAnnotationPresent(JsonProperty.class);
		return this.required || (expected() && !optionalToLangChain4j && !defaulted());
	}

	/**
	 * Returns whether the class gives this property a value where a reply does not: a
	 * default of Kotlin's, or an initial value other than 0 or {@code false}.
	 */
	public boolean defaulted() {
		return this.defaults.getAsBoolean();
	}

	/**
	 * Returns whether a value that no reply gave is a default of the class's own, and not
	 * Java's null, zero or {@code false}.
	 */
	public static boolean isDefault(@Nullable Object value) {
		return value != null
				&& !(value instanceof Number number && !(value instanceof BigDecimal) && number.doubleValue() == 0)
				&& !value.equals(false) && !value.equals('\0');
	}

	public Property withDefault(BooleanSupplier exists) {
		return new Property(this.name, this.aliases, this.javaName, this.slot, this.required, this.description,
				this.accessor, this.expectedBySchema, exists);
	}

	/** Returns whether this belongs to no Java member, as a variant's tag does. */
	public boolean isSynthetic() {
		return this.javaName.isEmpty();
	}

	/** Returns whether the property may be absent, but not null. */
	boolean isAbsentOrGiven() {
		return !expected() && !this.slot.nullable();
	}

	/** Returns this property as a JSON Schema asks for it. */
	public Property askedFor(boolean expected, String newDescription) {
		return new Property(this.name, this.aliases, this.javaName, this.slot, this.required, newDescription,
				this.accessor, expected, this.defaults);
	}

	/**
	 * Returns this property as {@code @JsonUnwrapped} has it, which keeps its aliases.
	 */
	public Property renamed(String newName) {
		return new Property(newName, this.aliases, this.javaName, this.slot, this.required, this.description,
				this.accessor, this.expectedBySchema, this.defaults);
	}

	public Property with(Slot newSlot) {
		return new Property(this.name, this.aliases, this.javaName, newSlot, this.required, this.description,
				this.accessor, this.expectedBySchema, this.defaults);
	}

}
