package io.github.jsonguardrail.internal.shape.schema;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * Tells a model of the keywords that a shape has no form for. A simple one gets words,
 * and any other is quoted as JSON Schema, with the definitions that it refers to.
 */
record SchemaNotes(ExpansionLimit limit) {

	/**
	 * These keywords demand nothing by themselves, or {@link MergedSchema} has applied
	 * them.
	 */
	private static final Set<String> SILENT = Set.of("$ref", "allOf", "anyOf", "oneOf", "$defs", "definitions", "$id",
			"$anchor", "$dynamicAnchor", "nullable", Subschema.VERBATIM);

	/**
	 * Returns the notes on a value.
	 * @param shown the keywords that the value's shape stands for
	 * @param unions the unions that the shape does not stand for
	 */
	List<String> of(MergedSchema schema, Set<String> shown, List<MergedSchema.Union> unions) {
		Set<String> notes = new LinkedHashSet<>();
		for (Subschema part : schema.parts()) {
			List<String> quoted = new ArrayList<>();
			for (String keyword : part.keywords()) {
				if (SchemaWording.hasPlainWords(keyword) && !shown.contains(keyword) && !isIdle(part, keyword)) {
					notes.add(SchemaWording.requirement(part, keyword));
				}
				else if (!SchemaWording.hasPlainWords(keyword) && !shown.contains(keyword)
						&& !SILENT.contains(keyword)) {
					quoted.add(keyword);
				}
			}
			unions.stream()
				.filter((union) -> union.owner().equals(part))
				.forEach((union) -> quoted.add(union.keyword()));
			if (!quoted.isEmpty()) {
				notes.add(quote(part, quoted));
			}
		}
		notes.forEach((note) -> this.limit.takeCharacters(schema.place(), note.length()));
		return List.copyOf(notes);
	}

	private static boolean isIdle(Subschema part, String keyword) {
		return keyword.equals("uniqueItems") && !part.get(keyword).booleanValue();
	}

	private String quote(Subschema part, List<String> keywords) {
		ObjectNode excerpt = JsonNodeFactory.instance.objectNode();
		Queue<Subschema> pending = new ArrayDeque<>();
		for (String keyword : keywords) {
			excerpt.set(keyword, part.get(keyword));
			pending.addAll(part.children(keyword).values());
		}
		StringBuilder note = new StringBuilder("follows the JSON Schema ").append(excerpt);
		Set<Subschema> defined = new HashSet<>();
		while (!pending.isEmpty()) {
			Subschema inner = pending.remove();
			this.limit.take(inner, 1);
			if (inner.get(Subschema.VERBATIM).booleanValue()) {
				throw InvalidSchemaException.at(inner.pointer() + "/" + Subschema.VERBATIM,
						"this would not be checked, since it is reached through #" + part.pointer() + " by "
								+ String.join(", ", keywords) + "; put it on a schema under properties or items");
			}
			inner.keywords()
				.stream()
				.filter((keyword) -> !keyword.equals("$defs") && !keyword.equals("definitions"))
				.forEach((keyword) -> pending.addAll(inner.children(keyword).values()));
			Subschema target = inner.target();
			if (target != null && defined.add(target)) {
				String definition = target.json().toString();
				this.limit.takeCharacters(target, definition.length());
				note.append(", where ").append(inner.get("$ref")).append(" is ").append(definition);
				pending.add(target);
			}
		}
		return note.toString();
	}

}
