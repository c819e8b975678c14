package io.github.jsonguardrail.internal.shape;

import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * An object with known properties. Structs can refer to themselves, so they are compared
 * by identity, and are filled in after they are created.
 */
public final class Struct implements Shape {

	private final String name;

	private final @Nullable Class<?> type;

	private final String description;

	private final List<Property> properties = new ArrayList<>();

	private final Map<String, Property> byKey = new HashMap<>();

	private final Map<String, Parameter> constrainedParameters = new HashMap<>();

	private Predicate<String> tolerated = (key) -> false;

	private @Nullable Slot others;

	private boolean ignoresCase;

	private boolean referable;

	/**
	 * Creates an object that has no properties yet, and accepts no other key.
	 * @param type the class that is bound, if there is one
	 * @param description what the developer says of it, or empty
	 */
	public Struct(String name, @Nullable Class<?> type, String description) {
		this.name = name;
		this.type = type;
		this.description = description;
	}

	/**
	 * Returns an object that holds one value under one key.
	 */
	public static Struct wrapping(String key, Slot slot) {
		Struct wrapper = new Struct(key, null, "");
		wrapper.add(Property.synthetic(key, slot, true));
		return wrapper;
	}

	/** Returns a copy without the properties, for the caller to fill in. */
	public Struct withoutProperties() {
		Struct copy = new Struct(this.name, this.type, this.description);
		copy.tolerated = this.tolerated;
		copy.others = this.others;
		copy.ignoresCase = this.ignoresCase;
		copy.referable = this.referable;
		return copy;
	}

	public void add(Property property) {
		if (this.byKey.putIfAbsent(property.name(), property) == null) {
			this.properties.add(property);
			property.aliases().forEach((alias) -> this.byKey.putIfAbsent(alias, property));
		}
	}

	/**
	 * Notes the parameter of a constructor or a setter that has a property's constraints.
	 */
	public void constrainBy(String property, Parameter parameter) {
		this.constrainedParameters.put(property, parameter);
	}

	/**
	 * Returns that parameter, or null where the field and the getter have all the
	 * constraints.
	 */
	public @Nullable Parameter constrainedParameter(String property) {
		return this.constrainedParameters.get(property);
	}

	/** Accepts some other keys, which are dropped and which no model is told of. */
	public void tolerate(Predicate<String> keys) {
		this.tolerated = keys;
	}

	/** Keeps the value of any other key, as {@code @JsonAnySetter} does. */
	public void keepOthers(Slot values) {
		this.others = values;
	}

	/** Lets a property's key have any letter case, as {@code @JsonFormat} can. */
	public void ignoreCase() {
		this.ignoresCase = true;
	}

	/** Lets an id stand for the object, as {@code @JsonIdentityInfo} does. */
	public void allowReferences() {
		this.referable = true;
	}

	@Override
	public boolean isReferable() {
		return this.referable;
	}

	public String name() {
		return this.name;
	}

	/**
	 * Returns the class that is bound, or null where there is none.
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
		Property exact = this.byKey.get(key);
		return (exact != null || !this.ignoresCase) ? exact
				: this.byKey.keySet()
					.stream()
					.filter(key::equalsIgnoreCase)
					.findFirst()
					.map(this.byKey::get)
					.orElse(null);
	}

	@Override
	public @Nullable Slot slotAt(String key) {
		Property property = property(key);
		return (property != null) ? property.slot() : this.others;
	}

	/**
	 * Returns whether a key is a property's, or is accepted all the same.
	 */
	public boolean accepts(String key) {
		return slotAt(key) != null || this.tolerated.test(key);
	}

	/**
	 * Returns whether keys other than the properties are kept.
	 */
	public boolean isOpen() {
		return this.others != null;
	}

	/** Returns the slot under each key that is no property, where those are kept. */
	public @Nullable Slot others() {
		return this.others;
	}

	boolean isRecursive() {
		return descendants(Shape::children).contains(this);
	}

	@Override
	public List<Slot> slots() {
		return Stream.concat(this.properties.stream().map(Property::slot), Stream.ofNullable(this.others)).toList();
	}

}
