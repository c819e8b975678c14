package io.github.jsonguardrail.internal.shape;

import java.util.List;
import java.util.Set;

import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import org.jspecify.annotations.Nullable;

/**
 * What a model is told about the form of one output type: an outline for the prompt, and
 * a response schema for a provider that takes one.
 *
 * @param typeName the type's name, without packages
 * @param outline the type as JSON with placeholders, such as {@code {"id": <integer>}}
 * @param envelope the key under which the answer is asked for where a provider wants an
 * object at the root, as in {@code {"values": [..]}}. It is null where the answer is an
 * object already.
 * @param objectOutline the outline, in the envelope if there is one
 * @param prefersEnvelope whether to ask for the envelope also where no provider needs it
 * @param schema the response schema, in the envelope if there is one, or null where no
 * schema can describe the type
 * @param complexity the measures of the response schema that providers limit
 * @param placeholders those of the outline, so that a reply which copies one is rejected
 */
public record Format(String typeName, String outline, @Nullable String envelope, String objectOutline,
		boolean prefersEnvelope, @Nullable JsonSchema schema, SchemaComplexity complexity, Set<String> placeholders) {

	private static final String WHERE_THERE_IS_NONE = "\nWhere there is none, answer ";

	/**
	 * Describes an answer.
	 * @param answer the answer's shape, with any constraints of the method that returns
	 * it. It is nullable for an {@code Optional}.
	 */
	public static Format of(String typeName, Slot answer) {
		Shape root = (answer.shape() instanceof Shape.Choice choice && choice.variants().size() == 1)
				? choice.children().get(0) : answer.shape();
		Slot slot = answer.with(root, answer.constraints());
		String envelope = envelopeKeyOf(slot);
		Shape object = (envelope != null) ? Struct.wrapping(envelope, slot) : root;
		List<String> notes = slot.nullable() ? List.of("Where there is none, the value is null")
				: (envelope != null) ? List.of() : slot.constraints();
		JsonSchema schema = (object instanceof Struct struct) ? SchemaWriter.response(typeName, struct, notes) : null;
		SchemaComplexity complexity = (schema != null)
				? SchemaComplexity.of((JsonObjectSchema) schema.rootElement(), object) : SchemaComplexity.NONE;
		OutlineWriter bare = OutlineWriter.of(slot.withNullable(false));
		OutlineWriter enveloped = (envelope != null) ? OutlineWriter.of(Slot.of(object)) : bare;
		String objectOutline = enveloped.text() + (slot.nullable() ? WHERE_THERE_IS_NONE + "{\"value\": null}." : "");
		// A scalar is always asked for in its envelope. If the model adds a sentence, the
		// reader still finds {"value": 3}, but cannot trust a bare 3.
		String outline = (root instanceof Shape.Scalar scalar && scalar.canStandAlone()) ? objectOutline
				: bare.text() + (slot.nullable() ? WHERE_THERE_IS_NONE + "null alone." : "");
		return new Format(typeName, outline, envelope, objectOutline, isListOfStrings(root), schema, complexity,
				enveloped.placeholders());
	}

	/**
	 * Shown a bare {@code [<string>, ...]}, a small model nests the list or fills it with
	 * objects, so such a list is better asked for in its envelope.
	 */
	private static boolean isListOfStrings(Shape shape) {
		return shape instanceof Shape.Sequence list && list.element().shape() instanceof Shape.Scalar element
				&& element.jsonType() == Shape.Scalar.JsonType.STRING;
	}

	private static @Nullable String envelopeKeyOf(Slot answer) {
		Shape root = answer.shape();
		if (answer.nullable() || root instanceof Shape.Choice || root instanceof Shape.Scalar) {
			return "value";
		}
		return (root instanceof Shape.Sequence) ? "values" : null;
	}

}
