package io.github.jsonguardrail.internal.guard;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.ShapeVisitor;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Edits the JSON that Jackson has written for a value into the form from which that value
 * is read. It is walked through the JSON's text, and changes a tree of the same JSON.
 */
final class ShapeFitter implements ShapeVisitor {

	/** The array gives the whole value a container, in which it can be replaced. */
	private final ArrayNode root = JsonNodeFactory.instance.arrayNode();

	/** The objects that had a member under a name that their class does not read. */
	private final Set<JsonPath> withUnreadMembers = new HashSet<>();

	private @Nullable String lostProperty;

	ShapeFitter(JsonNode written) {
		this.root.add(written);
	}

	JsonNode result() {
		return this.root.get(0);
	}

	/** Names a property whose value is missing from the result, if there is one. */
	@Nullable String lostProperty() {
		return this.lostProperty;
	}

	@Override
	public boolean visit(Node node) {
		Node owner = node.parent();
		String key = node.path().key();
		if (owner != null && key != null && owner.shape() instanceof Struct struct) {
			Property property = node.property();
			if (property == null) {
				return fitUndeclared(key, owner.path(), struct);
			}
			if (isUnwantedNull(node, property)) {
				((ObjectNode) at(owner.path())).remove(key);
				return false;
			}
		}
		if (node.shape() instanceof Shape.Scalar && node.token() == JsonToken.START_OBJECT) {
			unwrap(node.path());
			return false;
		}
		return true;
	}

	/**
	 * A setter {@code setName} that keeps its value in the field {@code n} is written
	 * under the wrong name, which has just been removed.
	 */
	@Override
	public void visitAbsent(Node node) {
		Node owner = node.parent();
		Property property = node.property();
		if (owner != null && property != null && !property.isSynthetic() && property.accessor() == null
				&& this.withUnreadMembers.contains(owner.path())) {
			this.lostProperty = property.name();
		}
	}

	/**
	 * Fits a member that is no property. One that a getter derives is removed. The map
	 * behind a {@code @JsonAnySetter} is replaced by its entries.
	 * @return whether the member stays
	 */
	private boolean fitUndeclared(String key, JsonPath owner, Struct struct) {
		ObjectNode object = (ObjectNode) at(owner);
		if (struct.isOpen() && hasField(struct.type(), key) && object.get(key) instanceof ObjectNode entries) {
			object.remove(key);
			object.setAll(entries);
			return false;
		}
		// The id of @JsonIdentityInfo is no property, but references need it.
		if (struct.isOpen() || (struct.isReferable() && struct.accepts(key))) {
			return true;
		}
		object.remove(key);
		this.withUnreadMembers.add(owner);
		return false;
	}

	private static boolean hasField(@Nullable Class<?> type, String name) {
		return type != null && ClassUtil.findSuperClasses(type, null, true)
			.stream()
			.flatMap((declaring) -> Arrays.stream(declaring.getDeclaredFields()))
			.anyMatch((field) -> field.getName().equals(name));
	}

	/** Where a schema allows no null, a model would leave the property out. */
	private static boolean isUnwantedNull(Node node, Property property) {
		return node.token() == JsonToken.VALUE_NULL && property.expectedBySchema() != null
				&& !property.slot().nullable();
	}

	/**
	 * Turns <code>{"code": "A-17"}</code> into {@code "A-17"}, for a class that is made
	 * from a scalar and has no {@code @JsonValue}.
	 */
	private void unwrap(JsonPath path) {
		JsonNode object = at(path);
		if (object.size() != 1) {
			return;
		}
		JsonNode container = at(path.parent());
		if (container instanceof ArrayNode array) {
			array.set(Math.max(path.index(), 0), object.iterator().next());
		}
		else {
			((ObjectNode) container).set(path.key(), object.iterator().next());
		}
	}

	/** Returns the node at a path, or for null the array around the whole value. */
	private JsonNode at(@Nullable JsonPath path) {
		if (path == null) {
			return this.root;
		}
		JsonNode container = at(path.parent());
		return (path.key() != null) ? container.path(path.key()) : container.path(Math.max(path.index(), 0));
	}

}
