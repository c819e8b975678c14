package io.github.jsonguardrail.internal.shape.jackson;

import java.io.IOException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * The JSON that a good reply has in one slot: a value of the slot's own JSON type, which
 * binds unchanged if it binds at all. A {@link UsualFormParser} compares a reply with it
 * while Jackson binds, so that such a reply needs no second pass.
 * <p>
 * This rejects nothing. What is unusual, such as {@code "3"} for an {@code int} or a
 * polymorphic type, is merely left to the full check.
 */
public final class UsualForm {

	/** An object's properties are noted in the bits of one {@code long}. */
	private static final int MAX_PROPERTIES = Long.SIZE;

	private final Shape shape;

	/** A bit for each kind of token that starts a usual value, whatever its text. */
	private final int starts;

	private final boolean isStruct;

	private final boolean freeText;

	/** The names of a struct's properties, interned as Jackson's parser has them. */
	private final String[] names;

	/** The forms of those properties, or else the one form of a container's content. */
	private final UsualForm[] inner;

	/** The properties that a good reply does not leave out. */
	private long needed;

	private UsualForm(Slot slot, Map<Slot, UsualForm> known) {
		known.put(slot, this);
		this.shape = slot.shape();
		this.starts = Stream.of(JsonToken.values())
			.filter((kind) -> alwaysStarts(slot, kind))
			.mapToInt((kind) -> 1 << kind.id())
			.sum();
		this.isStruct = this.shape instanceof Struct;
		this.freeText = takesAnyText(this.shape);
		List<Property> properties = this.shape.properties();
		List<Slot> slots = (this.shape instanceof Shape.Any) ? List.of(Slot.ANYTHING) : this.shape.slots();
		this.names = properties.stream().map((property) -> property.name().intern()).toArray(String[]::new);
		this.inner = new UsualForm[slots.size()];
		for (int i = 0; i < slots.size(); i++) {
			UsualForm form = known.get(slots.get(i));
			this.inner[i] = (form != null) ? form : new UsualForm(slots.get(i), known);
		}
		for (int i = 0; i < properties.size(); i++) {
			Property property = properties.get(i);
			this.needed |= (property.required() || !property.slot().acceptsNull()) ? 1L << i : 0;
		}
	}

	public static UsualForm of(Slot answer) {
		return new UsualForm(answer, new IdentityHashMap<>());
	}

	private static boolean alwaysStarts(Slot slot, JsonToken kind) {
		Shape shape = slot.shape();
		if (kind == JsonToken.VALUE_NULL) {
			return slot.acceptsNull();
		}
		if (shape instanceof Shape.Scalar scalar) {
			return scalar.constants().isEmpty() && scalar.binder().bindsUnchanged(kind);
		}
		if (shape instanceof Struct) {
			return kind == JsonToken.START_OBJECT && shape.properties().size() <= MAX_PROPERTIES;
		}
		if (shape instanceof Shape.Mapping mapping) {
			return kind == JsonToken.START_OBJECT && takesAnyText(mapping.key());
		}
		return (shape instanceof Shape.Sequence) ? kind == JsonToken.START_ARRAY
				: shape instanceof Shape.Any && kind != JsonToken.VALUE_STRING;
	}

	private static boolean takesAnyText(Shape shape) {
		return shape instanceof Shape.Any || (shape instanceof Shape.Scalar scalar && scalar.isFreeText());
	}

	/** Returns whether a value may start with the token that a parser is at. */
	boolean startsWith(JsonToken token, JsonParser parser) throws IOException {
		if ((this.starts & (1 << token.id())) != 0) {
			return true;
		}
		if (this.freeText) {
			return token == JsonToken.VALUE_STRING && !parser.getText().equals("null");
		}
		if (!(this.shape instanceof Shape.Scalar scalar)) {
			return false;
		}
		return scalar.constants().isEmpty() ? scalar.binder().bindsUnchanged(parser)
				: token == JsonToken.VALUE_STRING && scalar.constants().contains(parser.getText());
	}

	boolean isStruct() {
		return this.isStruct;
	}

	/**
	 * Returns the index of a property, or -1.
	 * @param likely where the search starts, since most replies keep the order
	 */
	int indexOf(String name, int likely) {
		return (likely < this.names.length && this.names[likely].equals(name)) ? likely
				: Arrays.asList(this.names).indexOf(name);
	}

	/**
	 * Returns the form of a struct's property, or at index 0 of a container's content.
	 */
	UsualForm inner(int index) {
		return this.inner[index];
	}

	/** Returns whether a struct is complete with the properties whose bits are set. */
	boolean isComplete(long given) {
		return given != 0 && (given & this.needed) == this.needed;
	}

}
