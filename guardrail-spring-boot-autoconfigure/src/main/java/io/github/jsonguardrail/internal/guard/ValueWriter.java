package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;

/**
 * Writes a value as the JSON that a model would give for it. Jackson writes some values
 * in another form than it reads, so its JSON is then fitted to the type's shape.
 * Thread-safe, and costly to create.
 */
public final class ValueWriter {

	private final BoundType bound;

	private final ObjectMapper mapper;

	public ValueWriter(BoundType bound) {
		this.bound = bound;
		this.mapper = bound.mapper()
			.copy()
			.setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
			.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
			.configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false)
			.disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS, SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS,
					SerializationFeature.FAIL_ON_EMPTY_BEANS);
	}

	/**
	 * Returns a value's JSON.
	 * @throws IllegalStateException if Jackson cannot write the value
	 */
	public String write(Object value) {
		return toTree(value).toString();
	}

	JsonNode toTree(Object value) {
		Object content = (value instanceof Optional<?> optional) ? optional.orElse(null) : value;
		JavaType type = this.bound.content();
		// Only the declared type tells that the elements of a list need their tags.
		boolean asDeclared = type.isContainerType()
				|| (type.hasGenericTypes() && content != null && type.hasRawClass(content.getClass()));
		try {
			return fitToShape(this.mapper.writerFor(asDeclared ? type : null).writeValueAsString(content));
		}
		catch (IOException ex) {
			throw new IllegalStateException("A value of " + value.getClass().getSimpleName()
					+ " cannot be checked, since Jackson 2 cannot write it. Add a module for it", ex);
		}
	}

	/** Reads valid JSON into a tree that can be compared with those of values. */
	JsonNode parse(String json) {
		try (JsonParser parser = JsonSlice.parserOf(json)) {
			return this.mapper.readTree(parser);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private JsonNode fitToShape(String json) throws IOException {
		// The array gives the whole value a container, in which it can be replaced.
		ArrayNode root = this.mapper.createArrayNode().add(parse(json));
		try {
			ShapeWalker.walk(this.mapper, this.bound.answer(), json, null, (node) -> fit(node, root));
		}
		catch (StreamConstraintsException ex) {
			// A value past the output's limits stays as it is, for its checks to reject.
		}
		return root.get(0);
	}

	/** Returns whether to go on into the value. */
	private static boolean fit(Node node, ArrayNode root) {
		if (isSurplus(node)) {
			((ObjectNode) containerOf(node.path(), root)).remove(node.path().key());
			return false;
		}
		if (node.shape() instanceof Shape.Scalar && node.token() == JsonToken.START_OBJECT) {
			unwrap(node.path(), containerOf(node.path(), root));
			return false;
		}
		return true;
	}

	/**
	 * Returns whether a model would leave a member out: one that a getter derives, or a
	 * null where a schema asks for none.
	 */
	private static boolean isSurplus(Node node) {
		Node owner = node.parent();
		String key = node.path().key();
		if (owner == null || key == null || !(owner.shape() instanceof Struct struct)) {
			return false;
		}
		Property property = node.property();
		return (property == null) ? !struct.accepts(key) : node.token() == JsonToken.VALUE_NULL
				&& property.expectedBySchema() != null && !property.slot().nullable();
	}

	/**
	 * Turns <code>{"code": "A-17"}</code> into {@code "A-17"}, for a class that is made
	 * from a scalar and has no {@code @JsonValue}.
	 */
	private static void unwrap(JsonPath path, JsonNode container) {
		JsonNode object = child(container, path);
		if (object.size() != 1) {
			return;
		}
		if (container instanceof ArrayNode array) {
			array.set(Math.max(path.index(), 0), object.iterator().next());
		}
		else {
			((ObjectNode) container).set(path.key(), object.iterator().next());
		}
	}

	private static JsonNode containerOf(JsonPath path, ArrayNode root) {
		JsonPath parent = path.parent();
		return (parent != null) ? child(containerOf(parent, root), parent) : root;
	}

	private static JsonNode child(JsonNode container, JsonPath path) {
		return (path.key() != null) ? container.path(path.key()) : container.path(Math.max(path.index(), 0));
	}

}
