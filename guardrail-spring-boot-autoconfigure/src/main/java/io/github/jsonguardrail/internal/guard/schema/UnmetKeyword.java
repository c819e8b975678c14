package io.github.jsonguardrail.internal.guard.schema;

import java.util.List;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.internal.shape.schema.Subschema;

/**
 * A keyword of a schema that a value does not meet.
 *
 * @param value the value
 * @param keyword the keyword
 * @param schemas the schema that has the keyword. There are several where each branch of
 * an {@code anyOf} expects another type or constant.
 * @param ofKey whether the value is an object's key
 */
record UnmetKeyword(AnswerNode value, String keyword, List<Subschema> schemas, boolean ofKey) {

	Subschema schema() {
		return this.schemas.get(0);
	}

	/** Returns whether the value is not of the type, or not among the constants. */
	boolean isMismatch() {
		return this.keyword.equals("type") || listsConstants();
	}

	boolean listsConstants() {
		return this.keyword.equals("const") || this.keyword.equals("enum");
	}

	/** Returns whether the schema is {@code false}. */
	boolean isForbidden() {
		return this.keyword.equals("not") && schema().allowsNothing();
	}

	/** Returns whether the value is a member that tells which variant an object is. */
	boolean isTagOf(AnswerNode object) {
		return this.value.isDirectlyIn(object) && listsConstants() && this.schemas.stream().allMatch((schema) -> {
			List<JsonNode> constants = schema.constants();
			return constants != null && constants.size() == 1;
		});
	}

	UnmetKeyword asOfKey() {
		return new UnmetKeyword(this.value, this.keyword, this.schemas, true);
	}

}
