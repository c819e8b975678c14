package io.github.jsonguardrail.internal.shape.schema;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/**
 * One schema within a document, with the schemas inside it and the one that it refers to.
 * It is compared by identity, and does not change once its document has been read.
 */
public final class Subschema {

	static final String VERBATIM = "x-verbatim";

	/** The keywords whose schemas describe the same value as the schema around them. */
	private static final List<String> DESCRIBING = List.of("allOf", "anyOf", "oneOf", "then", "else",
			"dependentSchemas", "dependencies");

	/**
	 * Draft 7 ignores the keywords beside a {@code $ref}. These are not from that draft,
	 * and so they count.
	 */
	private static final Set<String> BESIDE_OLD_REFERENCE = Set.of("$ref", "nullable", VERBATIM,
			"unevaluatedProperties");

	private final ObjectNode json;

	private final String pointer;

	private final @Nullable Subschema parent;

	private final boolean onlyRefers;

	/** By keyword, and then by name or index. A keyword's only schema is under "". */
	private final Map<String, Map<String, Subschema>> children = new LinkedHashMap<>();

	private @Nullable Subschema target;

	/** The first subschema of the document that demands just the same. */
	private Subschema firstEqual = this;

	/**
	 * Creates a subschema.
	 * @param onlyRefers whether the keywords beside {@code $ref} are ignored, as in draft
	 * 7
	 */
	Subschema(ObjectNode json, String pointer, @Nullable Subschema parent, boolean onlyRefers) {
		this.json = json;
		this.pointer = pointer;
		this.parent = parent;
		this.onlyRefers = onlyRefers;
	}

	/** Returns the JSON pointer of a key in the object at another pointer. */
	static String append(String pointer, String key) {
		return pointer + "/" + key.replace("~", "~0").replace("/", "~1");
	}

	void add(String keyword, String name, Subschema child) {
		this.children.computeIfAbsent(keyword, (absent) -> new LinkedHashMap<>()).put(name, child);
	}

	void referTo(Subschema resolved) {
		this.target = resolved;
	}

	void markEqualTo(Subschema first) {
		this.firstEqual = first;
	}

	public ObjectNode json() {
		return this.json;
	}

	public String pointer() {
		return this.pointer;
	}

	public @Nullable Subschema parent() {
		return this.parent;
	}

	/** Returns the schema that {@code $ref} names, if there is that keyword. */
	public @Nullable Subschema target() {
		return this.target;
	}

	/**
	 * Returns one schema for all that are known to demand the same, so that a value is
	 * checked against them once. A schema with only a {@code $ref} demands what its
	 * target does.
	 */
	public Subschema representative() {
		Subschema schema = this;
		while (schema.target != null && schema.keywords().size() == 1) {
			schema = schema.target;
		}
		return schema.firstEqual;
	}

	/** Returns a keyword's value, or a missing node where it is absent or ignored. */
	public JsonNode get(String keyword) {
		return isIgnored(keyword) ? MissingNode.getInstance() : this.json.path(keyword);
	}

	public boolean has(String keyword) {
		return !get(keyword).isMissingNode();
	}

	/** Returns the keywords that bear on what is valid, in the order of the text. */
	List<String> keywords() {
		return this.json.propertyStream()
			.map(Map.Entry::getKey)
			.filter((keyword) -> KeywordForm.of(keyword) != null && !isIgnored(keyword))
			.toList();
	}

	private boolean isIgnored(String keyword) {
		return this.onlyRefers && KeywordForm.of(keyword) != null && !BESIDE_OLD_REFERENCE.contains(keyword);
	}

	/** Returns the schemas under a keyword, by name or index. */
	public Map<String, Subschema> children(String keyword) {
		return isIgnored(keyword) ? Map.of() : this.children.getOrDefault(keyword, Map.of());
	}

	/** Returns the schema that is a keyword's whole value, if there is one. */
	public @Nullable Subschema child(String keyword) {
		return children(keyword).get("");
	}

	/**
	 * Returns the other schemas that describe this one's value, always or in some cases.
	 */
	List<Subschema> describers() {
		return Stream
			.concat(Stream.ofNullable(this.target),
					DESCRIBING.stream().flatMap((keyword) -> children(keyword).values().stream()))
			.toList();
	}

	/** Returns this schema, its {@link #describers()}, theirs, and so on. */
	public Set<Subschema> selfAndDescribers() {
		Set<Subschema> found = new LinkedHashSet<>();
		for (Queue<Subschema> pending = new ArrayDeque<>(List.of(this)); !pending.isEmpty();) {
			Subschema next = pending.remove();
			if (found.add(next)) {
				pending.addAll(next.describers());
			}
		}
		return found;
	}

	/** Returns the values that {@code const} or {@code enum} lists, or else null. */
	public @Nullable List<JsonNode> constants() {
		if (has("const")) {
			return List.of(get("const"));
		}
		return has("enum") ? get("enum").valueStream().toList() : null;
	}

	/** Returns the names under {@code type}, or none where any type will do. */
	List<String> types() {
		JsonNode type = get("type");
		return type.isTextual() ? List.of(type.textValue()) : type.valueStream().map(JsonNode::textValue).toList();
	}

	/** Returns whether OpenAPI's {@code nullable} allows null, whatever else is said. */
	public boolean isMarkedNullable() {
		return get("nullable").booleanValue();
	}

	/** Returns whether this is {@code false}, which is held as {@code {"not": {}}}. */
	public boolean allowsNothing() {
		return get("not").isObject() && get("not").isEmpty();
	}

}
