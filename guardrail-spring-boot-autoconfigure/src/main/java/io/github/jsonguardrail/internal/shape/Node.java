package io.github.jsonguardrail.internal.shape;

import java.io.IOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.RandomAccess;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.Meaning;
import org.jspecify.annotations.Nullable;

/**
 * The value that a {@link ShapeWalker} is at: its shape, its JSON, and what it was bound
 * to. The methods that read the JSON work only while the node is being visited.
 */
public final class Node {

	/** Stands for a bound value that cannot be matched with its JSON. */
	private static final Object UNKNOWN = new Object();

	private final ShapeWalker walker;

	private final @Nullable Node parent;

	private final Slot slot;

	private final JsonPath path;

	private final @Nullable Property property;

	private final boolean repeated;

	/** The index of an object or array in the document, and -1 for any other value. */
	private final int start;

	private Shape shape;

	/** The tags that were looked up in this object, so that it is searched only once. */
	private @Nullable Map<String, @Nullable String> tags;

	private boolean filled;

	Node(ShapeWalker walker, @Nullable Node parent, Slot slot, JsonPath path, @Nullable Property property,
			boolean repeated) {
		this.walker = walker;
		this.parent = parent;
		this.slot = slot;
		this.shape = slot.shape();
		this.path = path;
		this.property = property;
		this.repeated = repeated;
		this.start = token().isStructStart() ? offset() : -1;
	}

	void markFilled() {
		this.filled = true;
	}

	/**
	 * Returns whether the walk has met a value in this object that its class keeps. A
	 * variant's tag does not count.
	 */
	public boolean isFilled() {
		return this.filled;
	}

	int start() {
		return this.start;
	}

	void narrowTo(Shape variant) {
		this.shape = variant;
	}

	/** Returns the object or array around this value, or null for the whole answer. */
	public @Nullable Node parent() {
		return this.parent;
	}

	public Slot slot() {
		return this.slot;
	}

	/**
	 * Returns the slot's shape, or the variant that this value has chosen. It is a
	 * {@link Shape.Choice} only where the value chooses none.
	 */
	public Shape shape() {
		return this.shape;
	}

	public JsonPath path() {
		return this.path;
	}

	/** Returns the property that this value is, if it is one. */
	public @Nullable Property property() {
		return this.property;
	}

	/** Returns whether the object has had this key, or an alias of it, already. */
	public boolean isRepeated() {
		return this.repeated;
	}

	/**
	 * Returns the value's first token. For an absent value, it is the end of the object.
	 */
	public JsonToken token() {
		return parser().currentToken();
	}

	/** Returns whether the JSON is a string, a number or a boolean. */
	public boolean isScalar() {
		return token().isScalarValue() && token() != JsonToken.VALUE_NULL;
	}

	/** Returns a string's content, or any other token as it is written. */
	public String text() throws IOException {
		return parser().getText();
	}

	/** Returns the index of {@link #token()} in the document. */
	public int offset() {
		return (int) parser().currentTokenLocation().getCharOffset();
	}

	/** Returns the value's JSON and passes over it, so that nothing in it is visited. */
	public JsonSlice cut() throws IOException {
		return JsonSlice.cut(parser(), this.walker.json());
	}

	/**
	 * Returns whether the JSON is an array, an object or a scalar, as its shape needs.
	 */
	public boolean fitsShape() {
		if (this.shape instanceof Shape.Any) {
			return true;
		}
		if (token().isScalarValue()) {
			return this.shape instanceof Shape.Scalar || this.shape.isReferable();
		}
		return !(this.shape instanceof Shape.Scalar) && this.shape.isArray() == (token() == JsonToken.START_ARRAY);
	}

	/**
	 * Returns the name by which this object or array chooses its variant, or null where
	 * it has none.
	 */
	public @Nullable String tag() throws IOException {
		Shape declared = (this.slot.shape() instanceof Shape.Tuple tuple) ? tuple.fields() : this.slot.shape();
		if (!(declared instanceof Shape.Choice choice) || choice.tag() == null) {
			return null;
		}
		return (choice.external() && this.parent != null) ? this.parent.peekOnce(choice.tag())
				: this.walker.peek(this.start, choice.tag());
	}

	private @Nullable String peekOnce(String key) throws IOException {
		this.tags = (this.tags != null) ? this.tags : new HashMap<>();
		if (!this.tags.containsKey(key)) {
			this.tags.put(key, this.walker.peek(this.start, key));
		}
		return this.tags.get(key);
	}

	/**
	 * Returns whether this value is a text, a number or a date. JSON of no known form,
	 * such as what a custom deserializer reads, counts as text.
	 */
	public Meaning meaning() {
		return (this.shape instanceof Shape.Scalar scalar) ? scalar.meaning() : Meaning.TEXT;
	}

	/**
	 * Binds this scalar by itself, before any constructor of the developer's sees it.
	 * Throws what its deserializer throws.
	 */
	public @Nullable Object bind() throws IOException {
		// Base64 is decoded as it is read, so bad Base64 would leave the parser in
		// mid-string.
		parser().finishToken();
		return ((this.shape instanceof Shape.Scalar scalar) ? scalar.binder() : PlainBinder.INSTANCE).bind(parser());
	}

	/**
	 * Returns the number that the caller gets, or null where the JSON gives no finite
	 * number.
	 */
	public @Nullable BigDecimal number() {
		try {
			Object bound = isScalar() ? unwrap(bind()) : null;
			if (bound instanceof BigDecimal decimal) {
				return decimal;
			}
			if (bound instanceof Number) {
				return new BigDecimal(bound.toString());
			}
			// For an application's class that is made from a number, take the number as
			// it is written.
			return (bound != null) ? new BigDecimal(text().strip()) : null;
		}
		catch (IOException | RuntimeException ex) {
			return null;
		}
	}

	/**
	 * Returns the day that this date names, in whatever pattern it is written, or null
	 * where it names no day that exists.
	 */
	public @Nullable LocalDate day() throws IOException {
		return (isScalar() && this.shape instanceof Shape.Scalar scalar) ? scalar.binder().day(text()) : null;
	}

	/**
	 * Returns the part of the bound value that stands here, without any Optional. It is
	 * null where the answer did not bind, and inside a set, whose order is not that of
	 * the JSON.
	 */
	public @Nullable Object value() {
		Object value = findValue();
		return (value != UNKNOWN) ? value : null;
	}

	private @Nullable Object findValue() {
		if (this.parent == null) {
			return (this.walker.value() != null) ? unwrap(this.walker.value()) : UNKNOWN;
		}
		Object owner = this.parent.findValue();
		if (owner == null || owner == UNKNOWN) {
			return UNKNOWN;
		}
		if (this.property != null) {
			return unwrap(this.property.readFrom(owner, UNKNOWN));
		}
		int index = this.path.index();
		if (owner instanceof List<?> list && owner instanceof RandomAccess && index >= 0 && index < list.size()) {
			return unwrap(list.get(index));
		}
		if (owner.getClass().isArray() && index >= 0 && index < Array.getLength(owner)) {
			return unwrap(Array.get(owner, index));
		}
		return (owner instanceof Map<?, ?> map && hasTextKey(map, this.path.key())) ? unwrap(map.get(this.path.key()))
				: UNKNOWN;
	}

	/** A sorted map throws where it is asked for a key of another class. */
	private static boolean hasTextKey(Map<?, ?> map, @Nullable String key) {
		return key != null && !map.isEmpty() && map.keySet().iterator().next() instanceof String
				&& map.containsKey(key);
	}

	public static @Nullable Object unwrap(@Nullable Object value) {
		if (value instanceof OptionalInt number) {
			return number.isPresent() ? number.getAsInt() : null;
		}
		if (value instanceof OptionalLong number) {
			return number.isPresent() ? number.getAsLong() : null;
		}
		if (value instanceof OptionalDouble number) {
			return number.isPresent() ? number.getAsDouble() : null;
		}
		return (value instanceof Optional<?> optional) ? optional.orElse(null) : value;
	}

	private JsonParser parser() {
		return this.walker.parser();
	}

}
