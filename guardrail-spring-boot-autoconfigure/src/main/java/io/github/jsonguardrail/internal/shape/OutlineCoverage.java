package io.github.jsonguardrail.internal.shape;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;

/**
 * Tells whether some example answers show all that an outline would say, so that its
 * tokens can be saved. They must have each property and each constant. They can show no
 * description, constraint or format. That a value may be null, or is copied from the
 * text, counts as shown.
 */
public final class OutlineCoverage {

	private OutlineCoverage() {
	}

	/**
	 * Returns whether the outline would add nothing. That of an {@code Optional} always
	 * does, since it says how to answer that there is none.
	 * @param answers the examples' answers as JSON, in no envelope
	 */
	public static boolean isComplete(ObjectMapper mapper, Slot answer, List<String> answers) {
		return !answer.nullable() && isShown(answer, "", answers.stream().map((json) -> parse(mapper, json)).toList());
	}

	private static JsonNode parse(ObjectMapper mapper, String json) {
		try {
			return mapper.readTree(json);
		}
		catch (JsonProcessingException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	/**
	 * Returns whether a place is shown.
	 * @param written what the examples have there, nulls included
	 */
	private static boolean isShown(Slot slot, String description, List<JsonNode> written) {
		Shape shape = slot.shape();
		if (written.isEmpty() || shape.isReferable()
				|| !ValueNotes.of(slot.withVerbatim(false), description).isEmpty()) {
			return false;
		}
		List<JsonNode> values = written.stream().filter((value) -> !value.isNull()).toList();
		if (shape instanceof Shape.Scalar scalar) {
			// A model takes a value that it has seen only as null for a text.
			return (scalar.jsonType() == JsonType.STRING || !values.isEmpty()) && values.stream()
				.map(JsonNode::asText)
				.collect(Collectors.toSet())
				.containsAll(scalar.constants());
		}
		if (shape instanceof Shape.Sequence list) {
			return isShown(list.element(), "", contentsOf(values));
		}
		if (shape instanceof Shape.Mapping map) {
			return isShown(Slot.of(map.key()), "", values.stream().<JsonNode>flatMap(OutlineCoverage::keysOf).toList())
					&& isShown(map.value(), "", contentsOf(values));
		}
		return (shape instanceof Struct struct) ? isShown(struct, values) : shape instanceof Shape.Any;
	}

	private static boolean isShown(Struct struct, List<JsonNode> objects) {
		Slot others = struct.others();
		return (others == null || others.shape() instanceof Shape.Any) && struct.properties()
			.stream()
			.allMatch((property) -> isShown(property.slot(), property.description(),
					objects.stream()
						.map((object) -> object.path(property.name()))
						.filter((value) -> !value.isMissingNode())
						.toList()));
	}

	private static List<JsonNode> contentsOf(List<JsonNode> containers) {
		return containers.stream()
			.flatMap((container) -> StreamSupport.stream(container.spliterator(), false))
			.toList();
	}

	private static Stream<JsonNode> keysOf(JsonNode object) {
		return object.properties().stream().map((member) -> TextNode.valueOf(member.getKey()));
	}

}
