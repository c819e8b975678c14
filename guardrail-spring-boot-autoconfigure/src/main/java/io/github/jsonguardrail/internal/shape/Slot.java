package io.github.jsonguardrail.internal.shape;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * A place for a value: a property, an element or a map's value.
 *
 * @param shape what goes there
 * @param nullable whether the type marks the value as optional
 * @param constraints its constraints, in words
 * @param cascaded whether validation goes on into an object that stands here
 * @param text whether it is declared as a string. The shape alone does not tell one from
 * a class whose creator or converter parses one.
 * @param verbatim whether it is a text, number or date that must occur in the input
 * @param nulls what becomes of null, where the value is not marked as optional
 */
public record Slot(Shape shape, boolean nullable, List<String> constraints, boolean cascaded, boolean text,
		boolean verbatim, Nulls nulls) {

	public static final Slot ANYTHING = of(new Shape.Any()).withNullable(true);

	public Slot(Shape shape, boolean nullable, List<String> constraints, boolean cascaded, boolean text,
			boolean verbatim) {
		this(shape, nullable, constraints, cascaded, text, verbatim, Nulls.CHECKED_LATER);
	}

	public static Slot of(Shape shape) {
		return new Slot(shape, false, List.of(), true, false, false);
	}

	public Slot withNullable(boolean newNullable) {
		return new Slot(this.shape, newNullable, this.constraints, this.cascaded, this.text, this.verbatim, this.nulls);
	}

	public Slot withVerbatim(boolean newVerbatim) {
		return new Slot(this.shape, this.nullable, this.constraints, this.cascaded, this.text, newVerbatim, this.nulls);
	}

	public Slot withNulls(Nulls newNulls) {
		return new Slot(this.shape, this.nullable, this.constraints, this.cascaded, this.text, this.verbatim, newNulls);
	}

	/** Returns whether null is known to pass, unless {@code strict} is on. */
	public boolean acceptsNull() {
		return this.nullable || this.nulls == Nulls.ACCEPTED;
	}

	/** Returns whether the type itself forbids null. */
	public boolean forbidsNull() {
		return !this.nullable && this.nulls == Nulls.FORBIDDEN;
	}

	public Slot with(Shape newShape, List<String> newConstraints) {
		return new Slot(newShape, this.nullable, newConstraints, this.cascaded, this.text, this.verbatim, this.nulls);
	}

	/**
	 * Returns this slot, and those of its elements or map values at any depth.
	 */
	public Stream<Slot> selfAndContents() {
		return Stream.iterate(this, Objects::nonNull, Slot::content);
	}

	/**
	 * Returns this slot, and each one inside it: elements, map values and properties.
	 */
	public Stream<Slot> selfAndInner() {
		Stream<Shape> shapes = Stream.concat(Stream.of(this.shape),
				this.shape.descendants(Slot::withFallback).stream());
		return Stream.concat(Stream.of(this), shapes.flatMap((inner) -> inner.slots().stream()));
	}

	/** A model is not told of the variant for an unknown tag, but a reply can have it. */
	private static List<Shape> withFallback(Shape shape) {
		Struct fallback = (shape instanceof Shape.Choice choice) ? choice.fallback() : null;
		return Stream.concat(shape.children().stream(), Stream.<Shape>ofNullable(fallback)).toList();
	}

	/** Returns whether this is a {@code @Verbatim} text that may be null. */
	public boolean isOptionalQuotation() {
		return this.verbatim && this.nullable && this.text;
	}

	public @Nullable Slot content() {
		if (this.shape instanceof Shape.Sequence sequence) {
			return sequence.element();
		}
		return (this.shape instanceof Shape.Mapping mapping) ? mapping.value() : null;
	}

	/**
	 * Returns this container's shape with other content.
	 */
	public Shape holding(Slot content) {
		return (this.shape instanceof Shape.Mapping mapping) ? new Shape.Mapping(mapping.key(), content)
				: new Shape.Sequence(content);
	}

	/** What becomes of null in a slot that is not marked as optional. */
	public enum Nulls {

		/** It passes, as for a reference with no annotation. */
		ACCEPTED,

		/** A constraint such as {@code @NotNull}, or a JSON Schema, decides. */
		CHECKED_LATER,

		/**
		 * The type forbids it: a primitive, {@code @NonNull}, {@code @NullMarked} code or
		 * a Kotlin type without a question mark.
		 */
		FORBIDDEN

	}

}
