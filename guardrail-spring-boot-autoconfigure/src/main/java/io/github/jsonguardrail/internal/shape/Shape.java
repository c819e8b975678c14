package io.github.jsonguardrail.internal.shape;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.json.JsonText;
import org.jspecify.annotations.Nullable;

/**
 * The JSON that is expected for a Java type or a JSON Schema.
 */
public sealed interface Shape permits Shape.Scalar, Shape.Sequence, Shape.Mapping, Struct, Shape.Tuple, Shape.Choice,
		Shape.Any, Shape.Unbindable {

	/**
	 * Returns the shapes directly inside this one.
	 */
	default List<Shape> children() {
		return slots().stream().map(Slot::shape).toList();
	}

	/**
	 * Returns the places for a value directly inside this shape.
	 */
	default List<Slot> slots() {
		return List.of();
	}

	/**
	 * Returns the properties of an object, and none for any other shape.
	 */
	default List<Property> properties() {
		return List.of();
	}

	/**
	 * Returns whether the JSON is an array.
	 */
	default boolean isArray() {
		return this instanceof Sequence || this instanceof Tuple;
	}

	/**
	 * Returns whether an id may stand in place of an object that the answer has
	 * elsewhere.
	 */
	default boolean isReferable() {
		return false;
	}

	default List<Shape> shapesOf(Predicate<Property> filter) {
		return properties().stream().filter(filter).map((property) -> property.slot().shape()).toList();
	}

	/**
	 * Returns the slot under a key. A list or a map has the same slot for every key.
	 */
	default @Nullable Slot slotAt(String key) {
		return Slot.of(this).content();
	}

	/**
	 * Returns what the developer says of an object's type, or else nothing.
	 */
	default String description() {
		return "";
	}

	/**
	 * Returns every shape that some links lead to from this one, at any depth. The result
	 * has this shape itself only where it is recursive.
	 */
	default List<Shape> descendants(Function<Shape, List<Shape>> links) {
		Set<Shape> seen = Collections.newSetFromMap(new IdentityHashMap<>());
		List<Shape> found = new ArrayList<>();
		Queue<Shape> pending = new ArrayDeque<>(links.apply(this));
		while (!pending.isEmpty()) {
			Shape shape = pending.remove();
			if (seen.add(shape)) {
				found.add(shape);
				pending.addAll(links.apply(shape));
			}
		}
		return found;
	}

	default Stream<Shape> selfAndDescendants() {
		return Stream.concat(Stream.of(this), descendants(Shape::children).stream());
	}

	/**
	 * Returns the keys of all properties at any depth. They come from the type, so unlike
	 * the keys of a map they may stand in a log or a report.
	 */
	default Set<String> declaredKeys() {
		return selfAndDescendants()
			.flatMap((shape) -> (shape instanceof Struct struct) ? struct.keys().stream() : Stream.empty())
			.collect(Collectors.toSet());
	}

	/**
	 * A string, number or boolean.
	 *
	 * @param jsonType the JSON type
	 * @param hint how the value is written, or empty
	 * @param constants the allowed values, or empty where any will do
	 * @param descriptions what the developer says of an enum and its constants
	 * @param meaning what the value stands for
	 * @param binder what turns the token into the value
	 */
	record Scalar(JsonType jsonType, String hint, List<String> constants, List<String> descriptions, Meaning meaning,
			ScalarBinder binder) implements Shape {

		/** Returns any value of a JSON type, taken as it is written. */
		public static Scalar of(JsonType jsonType) {
			Meaning meaning = switch (jsonType) {
				case STRING -> Meaning.TEXT;
				case INTEGER, NUMBER -> Meaning.NUMBER;
				case BOOLEAN -> Meaning.OTHER;
			};
			return new Scalar(jsonType, "", List.of(), List.of(), meaning, PlainBinder.INSTANCE);
		}

		/** Returns one of some values, taken as it is written. */
		public static Scalar oneOf(JsonType jsonType, List<String> constants) {
			return new Scalar(jsonType, "", constants, List.of(), Meaning.OTHER, PlainBinder.INSTANCE);
		}

		/** Returns whether this is a string that is kept just as it is written. */
		public boolean isFreeText() {
			return this.meaning == Meaning.TEXT && this.binder.equals(PlainBinder.INSTANCE);
		}

		/**
		 * Returns the allowed values as JSON.
		 */
		public List<String> literals() {
			return (this.jsonType == JsonType.STRING) ? this.constants.stream().map(JsonText::quote).toList()
					: this.constants;
		}

		/** Names the values that fit, for a sentence such as "expected an integer". */
		public String expected() {
			if (!this.constants.isEmpty()) {
				return alternatives();
			}
			String kind = switch (this.jsonType) {
				case STRING -> "a string";
				case INTEGER -> "an integer";
				case NUMBER -> "a number";
				case BOOLEAN -> "true or false";
			};
			return this.hint.isEmpty() ? kind : kind + " (" + this.hint + ")";
		}

		String alternatives() {
			return String.join(" or ", literals());
		}

		/**
		 * Returns whether a model may give the value without any JSON around it: an enum,
		 * a boolean, a number or a {@code java.time} type.
		 */
		public boolean canStandAlone() {
			return this.jsonType != JsonType.STRING || !this.constants.isEmpty() || this.binder.bindsJavaTime();
		}

		/** What a scalar stands for, which says how to look for it in an input. */
		public enum Meaning {

			/** Any string. */
			TEXT,

			/** An integer or a decimal. */
			NUMBER,

			/** A day, with or without a time. */
			DATE,

			/** Anything else, such as an enum, a boolean, a UUID or a time of day. */
			OTHER

		}

		public enum JsonType {

			STRING, INTEGER, NUMBER, BOOLEAN

		}

	}

	/**
	 * A collection or array.
	 */
	record Sequence(Slot element) implements Shape {

		@Override
		public List<Slot> slots() {
			return List.of(this.element);
		}

	}

	/**
	 * A map.
	 */
	record Mapping(Shape key, Slot value) implements Shape {

		@Override
		public List<Slot> slots() {
			return List.of(this.value);
		}

	}

	/**
	 * An object that is written as the array of its values, as {@code [3, 4]} is for a
	 * point.
	 *
	 * @param fields a {@link Struct}, or a {@link Choice} whose tag is the first value
	 */
	record Tuple(Shape fields) implements Shape {

		@Override
		public List<Shape> children() {
			return List.of(this.fields);
		}

		@Override
		public String description() {
			return this.fields.description();
		}

		@Override
		public boolean isReferable() {
			return this.fields.isReferable();
		}

	}

	/**
	 * A polymorphic type.
	 *
	 * @param tag the property that names the variant, or null where the keys tell
	 * @param variants the variants by name, each with the tag among its properties
	 * @param fallback the variant for a missing or unknown tag
	 * @param description what the developer says of the base type, or empty
	 * @param external whether the tag is in the object around the variant instead
	 */
	record Choice(@Nullable String tag, Map<String, Struct> variants, @Nullable Struct fallback, String description,
			boolean external) implements Shape {

		public Choice(@Nullable String tag, Map<String, Struct> variants, @Nullable Struct fallback,
				String description) {
			this(tag, variants, fallback, description, false);
		}

		@Override
		public boolean isReferable() {
			return this.variants.values().stream().anyMatch(Struct::isReferable);
		}

		@Override
		public List<Shape> children() {
			return List.copyOf(this.variants.values());
		}

		/** Returns the variant that a tag's value stands for, if there is one. */
		public @Nullable Struct named(@Nullable String name) {
			return (name != null) ? this.variants.getOrDefault(name, this.fallback) : this.fallback;
		}

		/**
		 * Returns the variant that an object's keys stand for, if there is one. Like
		 * Jackson, it takes the fallback where the keys fit several.
		 */
		public @Nullable Struct deduce(Set<String> keys) {
			boolean ambiguous = this.variants.values()
				.stream()
				.filter((variant) -> variant.keys().containsAll(keys))
				.count() > 1;
			Struct closest = (ambiguous && this.fallback != null) ? null
					: closest(keys::contains, (variant) -> keys.stream().allMatch(variant::accepts));
			return (closest != null) ? closest : this.fallback;
		}

		/**
		 * Returns the allowed variant that has most of an object's keys, and of those the
		 * smallest.
		 */
		@Nullable Struct closest(Predicate<String> hasKey, Predicate<Struct> allowed) {
			return this.variants.values()
				.stream()
				.filter(allowed)
				.min(Comparator.<Struct>comparingLong((variant) -> -variant.keys().stream().filter(hasKey).count())
					.thenComparingInt((variant) -> variant.properties().size()))
				.orElse(null);
		}

	}

	/**
	 * JSON whose form is not known: {@code Object}, {@code JsonNode}, or what a custom
	 * deserializer reads.
	 *
	 * @param obstacle why no shape can describe a type that Jackson itself binds, or null
	 * where the type takes any JSON or has a deserializer of its own
	 */
	record Any(@Nullable String obstacle) implements Shape {

		public Any() {
			this(null);
		}

	}

	/**
	 * A type that no JSON binds to.
	 *
	 * @param reason why, with the remedy
	 * @param types the classes that lack a creator or subtypes, where that is why
	 */
	record Unbindable(String reason, List<Class<?>> types) implements Shape {

		public Unbindable(String reason) {
			this(reason, List.of());
		}

	}

}
