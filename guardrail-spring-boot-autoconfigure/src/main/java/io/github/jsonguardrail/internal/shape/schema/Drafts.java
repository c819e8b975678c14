package io.github.jsonguardrail.internal.shape.schema;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * Rewrites what older drafts and some generators write in their own way, so that the rest
 * of the code sees only draft 2020-12.
 */
final class Drafts {

	private static final Pattern DRAFT = Pattern
		.compile("https?://json-schema\\.org/(?:(?<old>draft-0[467]/)|draft/20(?:19-09|20-12)/)?schema#?");

	private Drafts() {
	}

	/**
	 * Returns the object that means the same as a schema of {@code true} or
	 * {@code false}.
	 */
	static ObjectNode asObject(JsonNode schema) {
		if (schema instanceof ObjectNode object) {
			return object;
		}
		ObjectNode object = JsonNodeFactory.instance.objectNode();
		if (!schema.booleanValue()) {
			object.putObject("not");
		}
		return object;
	}

	/**
	 * Takes {@code $schema} out of a schema, and returns whether it is of draft 7 or
	 * older.
	 * @param inherited the answer for a schema that names no draft
	 */
	static boolean takeOldDraft(ObjectNode schema, String pointer, boolean inherited) {
		JsonNode declared = schema.remove("$schema");
		if (declared == null) {
			return inherited;
		}
		Matcher draft = DRAFT.matcher(declared.asText());
		if (!draft.matches()) {
			throw InvalidSchemaException.at(pointer + "/$schema", SchemaWording.found(declared)
					+ " is not a known draft; use https://json-schema.org/draft/2020-12/schema, or leave it out");
		}
		return draft.group("old") != null;
	}

	static void modernize(ObjectNode schema, String pointer) {
		if (schema.has("$recursiveRef")) {
			throw InvalidSchemaException.at(pointer + "/$recursiveRef", "this keyword is not supported; use $ref");
		}
		// The validator would take an $id inside these values for that of a schema.
		schema.remove(List.of("examples", "default"));
		modernizeBound(schema, "exclusiveMinimum", "minimum");
		modernizeBound(schema, "exclusiveMaximum", "maximum");
		modernizeId(schema);
		// Gemini's schemas name their types in capitals.
		if (schema.path("type").isTextual() && schema.get("type").textValue().matches("[A-Z]+")) {
			schema.put("type", schema.get("type").textValue().toLowerCase(Locale.ROOT));
		}
	}

	/** Draft 4 and OpenAPI 3.0 write {@code "minimum": 0, "exclusiveMinimum": true}. */
	private static void modernizeBound(ObjectNode schema, String exclusive, String inclusive) {
		if (schema.path(exclusive).isBoolean() && schema.path(inclusive).isNumber()
				&& schema.remove(exclusive).booleanValue()) {
			schema.set(exclusive, schema.remove(inclusive));
		}
	}

	/**
	 * Draft 7 writes an anchor as {@code "$id": "#name"}, and some generators give each
	 * schema its own pointer as an id, which says nothing.
	 */
	private static void modernizeId(ObjectNode schema) {
		String id = schema.path("$id").textValue();
		if (id != null && (id.isEmpty() || id.startsWith("#"))) {
			schema.remove("$id");
			if (id.length() > 1 && id.charAt(1) != '/') {
				schema.put("$anchor", id.substring(1));
			}
		}
	}

}
