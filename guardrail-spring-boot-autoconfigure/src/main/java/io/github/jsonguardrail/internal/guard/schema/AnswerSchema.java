package io.github.jsonguardrail.internal.guard.schema;

import java.util.List;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import io.github.jsonguardrail.internal.shape.schema.InvalidSchemaException;
import io.github.jsonguardrail.internal.shape.schema.SchemaDocument;
import io.github.jsonguardrail.internal.shape.schema.SchemaElements;
import io.github.jsonguardrail.internal.shape.schema.SchemaText;
import io.github.jsonguardrail.internal.shape.schema.Subschema;

/**
 * A JSON Schema that is ready to check answers with. Immutable and thread-safe. Each way
 * of making one throws an {@link InvalidSchemaException} for a schema that cannot be
 * used.
 */
public final class AnswerSchema {

	private static final boolean VALIDATOR_PRESENT = AnswerSchema.class
		.getResource("/dev/harrel/jsonschema/Validator.class") != null;

	private final Subschema root;

	private final SchemaValidator validator;

	private AnswerSchema(JsonNode tree, boolean closed) {
		if (!VALIDATOR_PRESENT) {
			throw new IllegalStateException(
					"A JSON Schema needs dev.harrel:json-schema, which is not on the class path: remove its exclusion from the build, or do without the schema");
		}
		SchemaDocument document = new SchemaDocument(tree, closed);
		this.root = document.root();
		this.validator = new SchemaValidator(document);
	}

	/** Reads the text of a schema. */
	public static AnswerSchema of(String text) {
		return new AnswerSchema(SchemaText.parse(text), false);
	}

	/** Reads LangChain4j's form of a schema, which may be a {@code JsonRawSchema}. */
	public static AnswerSchema of(JsonSchemaElement element, Option... options) {
		List<Option> chosen = List.of(options);
		return new AnswerSchema(SchemaElements.toJson(element, chosen.contains(Option.OPTIONAL_IS_NULLABLE)),
				chosen.contains(Option.CLOSED));
	}

	Subschema root() {
		return this.root;
	}

	SchemaValidator validator() {
		return this.validator;
	}

	/** A way to settle what a schema leaves unsaid. */
	public enum Option {

		/** Rejects an undeclared property, unless the schema expressly allows others. */
		CLOSED,

		/**
		 * Allows null for an optional property of a {@code JsonObjectSchema}. A client in
		 * strict mode requires every property, and has the model write null for those.
		 */
		OPTIONAL_IS_NULLABLE

	}

}
