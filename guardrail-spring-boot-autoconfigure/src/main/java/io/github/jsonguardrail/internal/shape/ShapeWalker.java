package io.github.jsonguardrail.internal.shape;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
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
 * The walker judges nothing. Where the JSON does not fit and the visitor goes on, it
 * reads as the most lenient mapper would, so that no value that binds goes unseen.
 */
public final class ShapeWalker {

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
		JsonToken token = this.parser.currentToken();
		if (token == JsonToken.START_OBJECT && node.shape() instanceof Shape.Choice choice) {
			node.narrowTo(Objects.requireNonNullElse(variant(choice), choice));
		}
		if (!this.visitor.visit(node) || this.parser.currentToken() != token) {
			this.parser.skipChildren();
		}
		else if (token == JsonToken.START_ARRAY) {
			visitElements(node);
		}
		else if (node.shape() instanceof Shape.Sequence sequence && token != JsonToken.VALUE_NULL) {
			// @JsonFormat can let one value stand for an array.
			visit(new Node(this, node, sequence.element(), node.path(), null, false));
		}
		else if (token == JsonToken.START_OBJECT) {
			visitMembers(node);
		}
	}

	private void visitElements(Node array) throws IOException {
		Slot element = (array.shape() instanceof Shape.Sequence sequence) ? sequence.element() : unknownInside(array);
		for (int index = 0; hasNext(JsonToken.END_ARRAY); index++) {
			visit(new Node(this, array, element, array.path().index(index), null, false));
		}
	}

	private void visitMembers(Node object) throws IOException {
		if (object.shape() instanceof Shape.Choice choice) {
			object.narrowTo(Objects
				.requireNonNullElse(choice.closest(peekMembers(null)::containsKey, (variant) -> true), choice));
		}
		Shape shape = object.shape();
		Set<String> seen = new HashSet<>();
		while (hasNext(JsonToken.END_OBJECT)) {
			String key = this.parser.currentName();
			Property property = (shape instanceof Struct struct) ? struct.property(key) : null;
			boolean repeated = !seen.add((property != null) ? property.name() : key);
			Slot slot = (property != null) ? property.slot() : shape.slotAt(key);
			this.parser.nextToken();
			visit(new Node(this, object, (slot != null) ? slot : unknownInside(object), object.path().key(key),
					property, repeated));
		}
		for (Property property : shape.properties()) {
			if (!seen.contains(property.name()) && !this.visitor.isDone()) {
				this.visitor.visitAbsent(
						new Node(this, object, property.slot(), object.path().key(property.name()), property, false));
			}
		}
	}

	/**
	 * A custom deserializer can make a {@code @Verbatim} text out of an object or an
	 * array, so each value in there is a quotation too.
	 */
	private static Slot unknownInside(Node container) {
		return container.slot().verbatim() ? Slot.ANYTHING.withVerbatim(true) : Slot.ANYTHING;
	}

	private @Nullable Shape variant(Shape.Choice choice) throws IOException {
		String tag = choice.tag();
		Map<String, String> members = peekMembers(tag);
		Struct variant = (tag != null) ? choice.variants().get(members.getOrDefault(tag, ""))
				: choice.closest(members::containsKey, (form) -> members.keySet().stream().allMatch(form::accepts));
		return (variant != null) ? variant : choice.fallback();
	}

	/**
	 * Reads the keys of the current object, each with the first token of its value,
	 * without moving the parser.
	 * @param wanted the only key that is of interest, or null for all
	 */
	Map<String, String> peekMembers(@Nullable String wanted) throws IOException {
		int start = (int) this.parser.currentTokenLocation().getCharOffset();
		Map<String, String> members = new HashMap<>();
		try (JsonParser ahead = this.mapper.createParser(this.characters, start, this.characters.length - start)) {
			ahead.nextToken();
			while (!members.containsKey(wanted) && ahead.nextToken() == JsonToken.FIELD_NAME) {
				String key = ahead.currentName();
				ahead.nextToken();
				if (wanted == null || wanted.equals(key)) {
					members.putIfAbsent(key, ahead.getText());
				}
				ahead.skipChildren();
			}
		}
		return members;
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
