package io.github.jsonguardrail.internal.shape.schema;

import java.net.URI;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Function;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.jsonguardrail.internal.json.Excerpts;
import org.jspecify.annotations.Nullable;

/**
 * A schema that has been read and found sound: each keyword has its form, each pattern
 * compiles, and each reference leads to a place within the document.
 */
public final class SchemaDocument {

	private final Map<String, Subschema> byPointer = new LinkedHashMap<>();

	private final Map<String, SchemaPattern> patterns = new HashMap<>();

	private final References references = new References();

	private final Queue<Reference> unresolved = new ArrayDeque<>();

	private final Subschema root;

	/**
	 * Reads a document, whose tree it takes over and rewrites.
	 * @param closed whether to forbid the properties that the schema does not declare
	 */
	public SchemaDocument(JsonNode tree, boolean closed) {
		SchemaText.requireWithinLimits(tree);
		Scope scope = new Scope(References.DEFAULT_BASE, false);
		this.root = read(tree, "", null, scope);
		while (!this.unresolved.isEmpty()) {
			resolve(this.unresolved.remove());
		}
		Cycles.requireNone(this.byPointer.values());
		for (Subschema open : closed ? OpenObjects.of(this.root) : List.<Subschema>of()) {
			open.json().put("unevaluatedProperties", false);
			readChildren(open, "unevaluatedProperties", KeywordForm.SCHEMA, scope);
		}
		markEqualReferences();
	}

	/**
	 * Generators repeat a reference with the same keywords beside it, such as
	 * {@code {"$ref": "#/$defs/Node", "unevaluatedProperties": false}} in each variant of
	 * a union. One with a further reference inside is left out, since the same text can
	 * name another place under another {@code $id}.
	 */
	private void markEqualReferences() {
		Map<Demands, Subschema> firsts = new HashMap<>();
		for (Subschema schema : this.byPointer.values()) {
			Subschema target = schema.target();
			if (target != null && schema.keywords()
				.stream()
				.noneMatch((keyword) -> schema.get(keyword).findValue("$ref") != null)) {
				Demands demands = new Demands(target,
						schema.keywords().stream().collect(Collectors.toMap(Function.identity(), schema::get)));
				schema.markEqualTo(firsts.computeIfAbsent(demands, (absent) -> schema));
			}
		}
	}

	public Subschema root() {
		return this.root;
	}

	/**
	 * Returns whether references can apply a subschema to one value many times, each time
	 * with the same result. That does not hold for a {@code $dynamicRef} in a document
	 * with several ids: its target depends on the references that led to it.
	 */
	public boolean mayRepeatWork() {
		Collection<Subschema> all = this.byPointer.values();
		if (all.stream().anyMatch((schema) -> schema.has("$dynamicRef"))) {
			return all.stream().noneMatch((schema) -> schema.has("$id") && !schema.equals(this.root));
		}
		return all.stream().anyMatch((schema) -> schema.target() != null);
	}

	/** Returns the schema at a JSON pointer, or null where no schema stands there. */
	public @Nullable Subschema at(String pointer) {
		return this.byPointer.get(pointer);
	}

	/** Returns one of the document's patterns, compiled. */
	public SchemaPattern pattern(String source) {
		return Objects.requireNonNull(this.patterns.get(source));
	}

	private Subschema read(JsonNode value, String pointer, @Nullable Subschema parent, Scope outer) {
		if (this.byPointer.containsKey(pointer)) {
			return this.byPointer.get(pointer);
		}
		KeywordForm.SCHEMA.require(value, pointer);
		ObjectNode json = Drafts.asObject(value);
		boolean oldDraft = Drafts.takeOldDraft(json, pointer, outer.oldDraft());
		Drafts.modernize(json, pointer);
		Map<String, KeywordForm> forms = formsOf(json, pointer);
		Subschema schema = new Subschema(json, pointer, parent, oldDraft && json.has("$ref"));
		this.byPointer.put(pointer, schema);
		Scope scope = new Scope(this.references.register(schema, outer.base()), oldDraft);
		forms.forEach((keyword, form) -> {
			if (form.holdsSchemas()) {
				readChildren(schema, keyword, form, scope);
			}
			else if (keyword.equals("$ref") || keyword.equals("$dynamicRef")) {
				this.unresolved.add(new Reference(schema, keyword, scope));
			}
		});
		if (json.has("pattern")) {
			compile(json.get("pattern").textValue(), pointer + "/pattern");
		}
		schema.children("patternProperties").forEach((source, child) -> compile(source, child.pointer()));
		return schema;
	}

	private static Map<String, KeywordForm> formsOf(ObjectNode json, String pointer) {
		Map<String, KeywordForm> forms = new LinkedHashMap<>();
		json.forEachEntry((keyword, value) -> {
			KeywordForm form = KeywordForm.of(keyword);
			if (form != null) {
				form.require(value, pointer + "/" + keyword);
				forms.put(keyword, form);
			}
		});
		return forms;
	}

	/** Reads the schemas under a keyword, and puts each back as an object. */
	private void readChildren(Subschema schema, String keyword, KeywordForm form, Scope scope) {
		JsonNode value = schema.json().get(keyword);
		String pointer = schema.pointer() + "/" + keyword;
		if (value instanceof ArrayNode array) {
			for (int i = 0; i < array.size(); i++) {
				Subschema child = read(array.get(i), pointer + "/" + i, schema, scope);
				schema.add(keyword, String.valueOf(i), child);
				array.set(i, child.json());
			}
		}
		else if (form.holdsSchemasByName()) {
			for (Map.Entry<String, JsonNode> member : value.properties()) {
				if (form != KeywordForm.SCHEMA_OR_NAMES_MAP || !member.getValue().isArray()) {
					Subschema child = read(member.getValue(), Subschema.append(pointer, member.getKey()), schema,
							scope);
					schema.add(keyword, member.getKey(), child);
					member.setValue(child.json());
				}
			}
		}
		else {
			Subschema child = read(value, pointer, schema, scope);
			schema.add(keyword, "", child);
			schema.json().set(keyword, child.json());
		}
	}

	private void resolve(Reference reference) {
		String text = reference.from().json().get(reference.keyword()).textValue();
		String place = reference.from().pointer() + "/" + reference.keyword();
		String pointer = this.references.resolve(text, reference.scope().base(), place);
		JsonNode value = this.root.json().at(pointer);
		if (!this.byPointer.containsKey(pointer) && !(value.isObject() && isUnderUnknownKeyword(pointer))) {
			throw References.unresolved(text, place);
		}
		Subschema target = read(value, pointer, null, reference.scope());
		if (reference.keyword().equals("$ref")) {
			reference.from().referTo(target);
		}
	}

	/**
	 * Returns true for {@code /components/schemas/Pet}, and false for {@code /properties}
	 * or {@code /enum/0}, whose objects are no schemas.
	 */
	private boolean isUnderUnknownKeyword(String pointer) {
		int slash = pointer.lastIndexOf('/');
		String outer = pointer.substring(0, slash);
		return this.byPointer.containsKey(outer) ? KeywordForm.of(pointer.substring(slash + 1)) == null
				: isUnderUnknownKeyword(outer);
	}

	private void compile(String source, String place) {
		try {
			this.patterns.computeIfAbsent(source, SchemaPattern::new);
		}
		catch (PatternSyntaxException ex) {
			throw InvalidSchemaException.at(place,
					Excerpts.quote(source) + " is not a usable pattern: " + Excerpts.shorten(ex.getDescription(), 200));
		}
	}

	/**
	 * What a schema inherits from those around it.
	 *
	 * @param base the address against which references are resolved
	 * @param oldDraft whether the draft is 7 or older
	 */
	private record Scope(URI base, boolean oldDraft) {
	}

	/** What a reference and the keywords beside it demand of a value. */
	private record Demands(Subschema target, Map<String, JsonNode> keywords) {
	}

	private record Reference(Subschema from, String keyword, Scope scope) {
	}

}
