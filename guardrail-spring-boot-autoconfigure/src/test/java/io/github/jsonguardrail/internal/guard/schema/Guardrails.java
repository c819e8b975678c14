package io.github.jsonguardrail.internal.guard.schema;

import java.util.List;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Replies;

/**
 * Guardrails of a schema, for tests. In each schema and reply, a backtick stands for a
 * quote.
 */
final class Guardrails {

	private Guardrails() {
	}

	static JsonExtractorOutputGuardrail<JsonNode> of(String schema) {
		return JsonExtractorOutputGuardrail.builder(JsonNode.class).schema(Replies.json(schema)).build();
	}

	/** Returns the schema of an object whose property {@code a} has a schema. */
	static String holding(String schema) {
		return "{`type`:`object`,`properties`:{`a`:" + schema + "}}";
	}

	static boolean accepts(String schema, String reply) {
		return Replies.read(of(schema), Replies.json(reply)) != null;
	}

	/** Returns each problem as its kind, path and sentence. */
	static List<String> problems(JsonExtractorOutputGuardrail<?> guardrail, String reply) {
		return Replies.problems(guardrail, Replies.json(reply))
			.stream()
			.map((problem) -> (problem.kind() + " " + problem.path() + ": " + problem.message()).replace('"', '`'))
			.toList();
	}

}
