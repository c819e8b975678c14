package io.github.jsonguardrail.internal.shape;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.json.JsonPath;
import org.jspecify.annotations.Nullable;

/**
 * Walks through valid JSON beside its {@link Shape} and its bound value, and shows each
 * {@link Node} to a {@link ShapeVisitor}. It streams, and builds no tree.
 * <p>
 * The walker judges nothing. Where the JSON does not fit its shape and the visitor goes
 * on, the values in it are visited all the same, since a lenient mapper may bind them.
 */
public final class ShapeWalker {

	private static final Slot QUOTATION = Slot.ANYTHING.withVerbatim(true);

	private final ObjectMapper mapper;

	private final String json;

	private final char[] characters;

	private final JsonParser parser;

	private final @Nullable Object value;

	private final ShapeVisitor visitor;

	private ShapeWalker(ObjectMapper mapper, String json, @Nullable Object value, ShapeVisitor visitor)
			throws IOException {
		this.mapper = mapper;
		this.json = json;
		this.characters = json.toCharArray();
		this.parser = mapper.createParser(this.characters);
		this.value = value;
		this.visitor = visitor;
	}

	/**
	 * Walks through one document.
	 * @param mapper the mapper whose limits hold for the JSON
	 * @param root the slot that the whole document fills
	 * @param value what the document was bound to, or null where that is not known
	 * @throws IOException where the JSON is past a limit, or the visitor throws
	 */
	public static void walk(ObjectMapper mapper, Slot root, String json, @Nullable Object value, ShapeVisitor visitor)
			throws IOException {
		ShapeWalker walker = new ShapeWalker(mapper, json, value, visitor);
		try (JsonParser parser = walker.parser) {
			parser.nextToken();
			walker.visit(new Node(walker, null, root, JsonPath.ROOT, null, false));
		}
	}

	private void visit(Node node) throws IOException {
		Node owner = node.parent();
		Property property = node.property();
		if (owner != null && ((property != null) ? !property.isSynthetic()
				: owner.shape() instanceof Struct struct && struct.isOpen())) {
			owner.markFilled();
		}
		JsonToken token = this.parser.currentToken();
		chooseVariant(node, token);
		if (!this.visitor.visit(node) || this.parser.currentToken() != token || token == JsonToken.VALUE_NULL) {
			this.parser.skipChildren();
		}
		else if (token == JsonToken.START_ARRAY) {
			visitElements(node);
		}
		else if (node.shape() instanceof Shape.Sequence sequence) {
			// @JsonFormat can let one value stand for an array.
			visit(new Node(this, node, sequence.element(), node.path(), null, false));
		}
		else if (token == JsonToken.START_OBJECT) {
			visitMembers(node);
		}
		else if (!node.fitsShape() && !node.slot().verbatim() && slotOfUnknown(node).verbatim()) {
			visit(new Node(this, node, QUOTATION, node.path(), null, false));
		}
	}

	private void chooseVariant(Node node, JsonToken token) throws IOException {
		if (token == JsonToken.START_OBJECT && node.shape() instanceof Shape.Choice choice) {
			Struct variant = (choice.tag() != null) ? choice.named(node.tag()) : choice.deduce(peekKeys(node));
			node.narrowTo((variant != null) ? variant : choice);
		}
		else if (token == JsonToken.START_ARRAY && node.shape() instanceof Shape.Tuple tuple
				&& tuple.fields() instanceof Shape.Choice choice) {
			Struct variant = choice.named(node.tag());
			node.narrowTo((variant != null) ? new Shape.Tuple(variant) : tuple);
		}
	}

	private void visitElements(Node array) throws IOException {
		Slot element = (array.shape() instanceof Shape.Sequence sequence) ? sequence.element() : slotOfUnknown(array);
		List<Property> fields = (array.shape() instanceof Shape.Tuple tuple) ? tuple.fields().properties() : List.of();
		int index = 0;
		for (; hasNext(JsonToken.END_ARRAY); index++) {
			Property field = (index < fields.size()) ? fields.get(index) : null;
			visit(new Node(this, array, (field != null) ? field.slot() : element, array.path().index(index), field,
					false));
		}
		for (; index < fields.size(); index++) {
			visitAbsent(array, fields.get(index), array.path().index(index));
		}
	}

	private void visitMembers(Node object) throws IOException {
		if (object.shape() instanceof Shape.Choice choice) {
			// A type id resolver of the developer's may know names that the shape lacks.
			Struct closest = choice.closest(peekKeys(object)::contains, (variant) -> true);
			object.narrowTo((closest != null) ? closest : choice);
		}
		Shape shape = object.shape();
		Slot unknown = slotOfUnknown(object);
		Set<String> seen = new HashSet<>();
		while (hasNext(JsonToken.END_OBJECT)) {
			String key = this.parser.currentName();
			Property property = (shape instanceof Struct struct) ? struct.property(key) : null;
			boolean repeated = !seen.add((property != null) ? property.name() : key);
			Slot slot = (property != null) ? property.slot() : shape.slotAt(key);
			this.parser.nextToken();
			visit(new Node(this, object, (slot != null) ? slot : unknown, object.path().key(key), property, repeated));
		}
		for (Property property : shape.properties()) {
			if (!seen.contains(property.name())) {
				visitAbsent(object, property, object.path().key(property.name()));
			}
		}
	}

	private void visitAbsent(Node owner, Property property, JsonPath path) throws IOException {
		if (!this.visitor.isDone()) {
			this.visitor.visitAbsent(new Node(this, owner, property.slot(), path, property, false));
		}
	}

	/**
	 * Returns the slot for the parts of a value that its shape does not describe. They
	 * count as {@code @Verbatim} where the application's code may turn them into such a
	 * text: a custom deserializer, or a second creator that takes a string in place of
	 * the object.
	 */
	private Slot slotOfUnknown(Node node) {
		boolean bindsWithoutFitting = this.value != null && !node.fitsShape();
		return (node.slot().verbatim() || (bindsWithoutFitting && node.slot().selfAndInner().anyMatch(Slot::verbatim)))
				? QUOTATION : Slot.ANYTHING;
	}

	private Set<String> peekKeys(Node object) throws IOException {
		Set<String> keys = new HashSet<>();
		try (JsonParser ahead = parserAt(object.start())) {
			while (ahead.nextToken() == JsonToken.FIELD_NAME) {
				keys.add(ahead.currentName());
				ahead.nextToken();
				ahead.skipChildren();
			}
		}
		return keys;
	}

	/**
	 * Returns the first token under a key of an object, or the first one in an array.
	 * @param start the index of the object or array
	 */
	@Nullable String peek(int start, String key) throws IOException {
		try (JsonParser ahead = parserAt(start)) {
			boolean isArray = ahead.isExpectedStartArrayToken();
			while (!ahead.nextValue().isStructEnd()) {
				if (isArray || key.equals(ahead.currentName())) {
					return ahead.getText();
				}
				ahead.skipChildren();
			}
			return null;
		}
	}

	/** Returns a second parser, to read ahead with. It is at the token at an index. */
	private JsonParser parserAt(int start) throws IOException {
		JsonParser ahead = this.mapper.createParser(this.characters, start, this.characters.length - start);
		ahead.nextToken();
		return ahead;
	}

	private boolean hasNext(JsonToken closer) throws IOException {
		return !this.visitor.isDone() && this.parser.nextToken() != closer;
	}

	JsonParser parser() {
		return this.parser;
	}

	String json() {
		return this.json;
	}

	@Nullable Object value() {
		return this.value;
	}

}
