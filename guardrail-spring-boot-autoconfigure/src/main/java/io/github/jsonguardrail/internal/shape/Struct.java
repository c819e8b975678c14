package io.github.jsonguardrail.internal.shape;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

import org.jspecify.annotations.Nullable;

/**
 * An object with known properties. Structs can refer to themselves, so they are compared
 * by identity, and are filled in after they are created.
 */
public final class Struct implements Shape {

	private final String name;

	private final @Nullable Class<?> type;

	private final String description;

	private final Predicate<String> tolerated;

	private final boolean open;

	private final List<Property> properties = new ArrayList<>();

	private final Map<String, Property> byKey = new HashMap<>();

	public Struct(String name, @Nullable Class<?> type, String description, Predicate<String> tolerated, boolean open) {
		this.name = name;
		this.type = type;
		this.description = description;
		this.tolerated = tolerated;
		this.open = open;
	}

	/**
	 * Returns an object that holds one value under one key.
	 */
	public static Struct wrapping(String key, Slot slot) {
		Struct wrapper = new Struct(key, null, "", (other) -> false, false);
		wrapper.add(Property.synthetic(key, slot, true));
		return wrapper;
	}

	public Struct withoutProperties() {
		return new Struct(this.name, this.type, this.description, this.tolerated, this.open);
	}

	public void add(Property property) {
		if (this.byKey.putIfAbsent(property.name(), property) == null) {
			this.properties.add(property);
			property.aliases().forEach((alias) -> this.byKey.putIfAbsent(alias, property));
		}
	}

	public String name() {
		return this.name;
	}

	/**
	 * Returns the class that is bound, or null for a mere wrapper.
	 */
	public @Nullable Class<?> type() {
		return this.type;
	}

	@Override
	public String description() {
		return this.description;
	}

	@Override
	public List<Property> properties() {
		return Collections.unmodifiableList(this.properties);
	}

	/**
	 * Returns the names and aliases of the properties.
	 */
	public Set<String> keys() {
		return Collections.unmodifiableSet(this.byKey.keySet());
	}

	public @Nullable Property property(String key) {
		return this.byKey.get(key);
	}

	/**
	 * Returns whether a key is a property's, or is accepted all the same.
	 */
	public boolean accepts(String key) {
		return this.byKey.containsKey(key) || this.open || this.tolerated.test(key);
	}

	/**
	 * Returns whether keys other than the properties are kept, as with
	 * {@code @JsonAnySetter}.
	 */
	public boolean isOpen() {
		return this.open;
	}

	public boolean isRecursive() {
		return descendants(Shape::children).contains(this);
	}

	@Override
	public List<Shape> children() {
		return shapesOf((property) -> true);
	}

}
