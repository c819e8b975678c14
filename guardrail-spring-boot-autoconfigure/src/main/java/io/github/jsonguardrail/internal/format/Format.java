package io.github.jsonguardrail.internal.format;

import java.util.List;
import java.util.Set;

import dev.langchain4j.model.chat.request.json.JsonSchema;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * The ways of asking a model for one output type.
 *
 * @param typeName the type's name, without packages
 * @param outline the type as an outline
 * @param envelope the key that the value travels under where a provider wants an object
 * at the root, or null if it is one
 * @param objectOutline the outline, in the envelope if there is one
 * @param schema the response schema, in the envelope if there is one, or null where no
 * schema can describe the type
 * @param complexity what providers limit in a schema
 * @param placeholders what stands for the values in the outline
 */
public record Format(String typeName, String outline, @Nullable String envelope, String objectOutline,
		@Nullable JsonSchema schema, SchemaComplexity complexity, Set<String> placeholders) {

	private static final String NONE = "\nWhere there is none, answer ";

	/**
	 * Describes an answer. It can have constraints of its own, as a method's does, and is
	 * nullable where the model may say that there is none.
	 */
	public static Format of(String typeName, Slot answer) {
		Shape root = (answer.shape() instanceof Shape.Choice choice && choice.variants().size() == 1)
				? choice.children().get(0) : answer.shape();
		Slot slot = answer.with(root, answer.constraints());
		String envelope = envelope(slot);
		Shape object = (envelope != null) ? Struct.wrapping(envelope, slot) : root;
		List<String> notes = slot.nullable() ? List.of("Where there is none, the value is null")
				: (envelope != null) ? List.of() : slot.constraints();
		Schemas schemas = new Schemas();
		JsonSchema schema = (object instanceof Struct struct && Schemas.canDescribe(struct))
				? schemas.write(typeName, struct, notes) : null;
		Outline bare = Outline.of(slot.withNullable(false));
		Outline enveloped = (envelope != null) ? Outline.of(Slot.of(object)) : bare;
		String objectOutline = enveloped.text() + (slot.nullable() ? NONE + "{\"value\": null}." : "");
		// Unlike a value alone, an envelope is still found beside a sentence.
		String outline = (root instanceof Shape.Scalar scalar && scalar.canStandAlone()) ? objectOutline
				: bare.text() + (slot.nullable() ? NONE + "null alone." : "");
		return new Format(typeName, outline, envelope, objectOutline, schema, schemas.complexity(),
				enveloped.placeholders());
	}

	private static @Nullable String envelope(Slot answer) {
		Shape root = answer.shape();
		if (answer.nullable() || root instanceof Shape.Choice || root instanceof Shape.Scalar) {
			return "value";
		}
		return (root instanceof Shape.Sequence) ? "values" : null;
	}

}
