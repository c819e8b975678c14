package io.github.jsonguardrail.internal.guard.schema;

import java.util.List;
import java.util.Set;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import io.github.jsonguardrail.internal.guard.Check;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.schema.MergedSchema;
import io.github.jsonguardrail.internal.shape.schema.SchemaShapes;
import io.github.jsonguardrail.internal.shape.schema.Subschema;
import org.jspecify.annotations.Nullable;

/**
 * A schema, and how it bears on the answer of one output type.
 *
 * @param schema the schema
 * @param levels how many lists and maps are around each value that it describes
 * @param envelope the key under which it expects the answer, if it does
 * @param keepsDigits whether a decimal that has no Java type of its own is bound as a
 * {@code BigDecimal}
 */
public record AppliedSchema(AnswerSchema schema, int levels, @Nullable String envelope, boolean keepsDigits) {

	/** Applies the schema that a guardrail was built with. */
	public static AppliedSchema of(AnswerSchema schema) {
		return new AppliedSchema(schema, 0, null, true);
	}

	/**
	 * Applies the schema in a request's own response format. A {@code Map} keeps its
	 * {@code Double}s there, since its caller has not asked for anything else.
	 */
	public static AppliedSchema ofRequest(JsonSchema requested, BoundType bound) {
		AnswerSchema schema = AnswerSchema.of(requested.rootElement(), AnswerSchema.Option.OPTIONAL_IS_NULLABLE);
		return new AppliedSchema(schema, 0, envelopeOf(schema, bound.shape()),
				bound.content().isTypeOrSubTypeOf(JsonNode.class));
	}

	/**
	 * Providers want an object at the root, so the response format for a list may be
	 * {@code {"values": [..]}}. The reader takes the answer out of such an envelope.
	 */
	private static @Nullable String envelopeOf(AnswerSchema schema, Shape declared) {
		Set<String> names = MergedSchema.of(List.of(schema.root())).properties().keySet();
		String name = (names.size() == 1) ? names.iterator().next() : null;
		List<Shape> forms = (declared instanceof Shape.Choice) ? declared.children() : List.of(declared);
		return (name != null && forms.stream().noneMatch((form) -> hasKey(form, name))) ? name : null;
	}

	private static boolean hasKey(Shape form, String key) {
		return form instanceof Shape.Any || form instanceof Shape.Mapping
				|| (form instanceof Struct struct && struct.accepts(key));
	}

	/** Returns this schema for an answer that has more lists or maps around it. */
	public AppliedSchema inside(int containers) {
		return new AppliedSchema(this.schema, this.levels + containers, this.envelope, this.keepsDigits);
	}

	/** Returns the slot of an answer as this schema narrows it. */
	Slot narrow(Slot answer) {
		Subschema root = this.schema.root();
		List<Subschema> schemas = (this.envelope != null)
				? MergedSchema.of(List.of(root)).properties().getOrDefault(this.envelope, List.of()) : List.of(root);
		// Only an Optional can say that there is none, whatever the schema allows.
		return SchemaShapes.of(answer, schemas, this.levels).withNullable(answer.nullable());
	}

	Check check(ObjectReader trees) {
		return new SchemaCheck(this.schema.validator(), trees, this.levels, this.envelope);
	}

}
