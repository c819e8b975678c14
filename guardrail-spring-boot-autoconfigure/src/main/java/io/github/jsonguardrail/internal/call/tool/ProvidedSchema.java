package io.github.jsonguardrail.internal.call.tool;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

import dev.langchain4j.model.chat.request.json.JsonAnyOfSchema;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonReferenceSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * Loosens the specification of a provided tool, so that it demands only what the tool's
 * server surely demands. LangChain4j's MCP client drops most keywords, and reads
 * {@code oneOf}, {@code {}} and a map all as an object with no property. A specification
 * does not show whether it came from that client, so these rules hold for all:
 * <ul>
 * <li>A nested object with no property is any value.</li>
 * <li>A root with no property takes any argument.</li>
 * <li>A reference may point to any part of the schema. One that leads nowhere is any
 * value.</li>
 * </ul>
 * A {@code JsonRawSchema} has lost nothing, and stays as it is.
 */
final class ProvidedSchema {

	private static final JsonSchemaElement ANY = JsonRawSchema.from("{}");

	/** Keeps the stack short. A deeper schema is reported as an error when it is read. */
	private static final int MAX_DEPTH = 200;

	private final JsonObjectSchema root;

	/** Any object may hold definitions, and a reference finds them by name alone. */
	private final Map<String, JsonSchemaElement> definitions = new LinkedHashMap<>();

	private final Set<String> references = new LinkedHashSet<>();

	private ProvidedSchema(JsonObjectSchema root) {
		this.root = root;
	}

	static JsonObjectSchema certainPartOf(JsonObjectSchema root) {
		return root.properties().isEmpty()
				? JsonObjectSchema.builder().required(root.required()).additionalProperties(true).build()
				: new ProvidedSchema(root).write();
	}

	private JsonObjectSchema write() {
		JsonObjectSchema.Builder written = object(this.root, 0);
		Map<String, JsonSchemaElement> targets = new LinkedHashMap<>();
		// Writing a target can bring further references and definitions to light.
		for (List<String> open = unwritten(targets); !open.isEmpty(); open = unwritten(targets)) {
			open.forEach((name) -> targets.put(name, element(targetOf(name), 0)));
		}
		return written.definitions(targets).build();
	}

	private List<String> unwritten(Map<String, JsonSchemaElement> targets) {
		Stream<String> names = targets.keySet().containsAll(this.definitions.keySet()) ? this.references.stream()
				: this.definitions.keySet().stream();
		return names.filter((name) -> !targets.containsKey(name)).toList();
	}

	private JsonObjectSchema.Builder object(JsonObjectSchema object, int depth) {
		this.definitions.putAll(object.definitions());
		JsonObjectSchema.Builder written = JsonObjectSchema.builder()
			.description(object.description())
			.required(object.required());
		object.properties().forEach((name, property) -> written.addProperty(name, element(property, depth + 1)));
		// The client reads a schema under additionalProperties as false. That cannot have
		// been meant where an undeclared property is required.
		return object.properties().keySet().containsAll(object.required())
				? written.additionalProperties(object.additionalProperties()) : written;
	}

	private JsonSchemaElement element(JsonSchemaElement element, int depth) {
		if (depth > MAX_DEPTH) {
			return element;
		}
		if (element instanceof JsonObjectSchema object) {
			JsonObjectSchema written = object(object, depth).build();
			return object.properties().isEmpty() ? ANY : written;
		}
		if (element instanceof JsonArraySchema array && array.items() != null) {
			return JsonArraySchema.builder()
				.description(array.description())
				.items(element(array.items(), depth + 1))
				.build();
		}
		if (element instanceof JsonAnyOfSchema union) {
			List<JsonSchemaElement> branches = union.anyOf()
				.stream()
				.map((branch) -> element(branch, depth + 1))
				.toList();
			return branches.contains(ANY) ? ANY
					: JsonAnyOfSchema.builder().description(union.description()).anyOf(branches).build();
		}
		if (element instanceof JsonReferenceSchema reference && reference.reference() != null) {
			this.references.add(reference.reference());
		}
		return element;
	}

	private JsonSchemaElement targetOf(String reference) {
		JsonSchemaElement target = find(reference);
		return (target != null && !leadsBackToItself(target)) ? target : ANY;
	}

	/**
	 * A circle of references and unions with no property or element in between demands
	 * nothing.
	 */
	private boolean leadsBackToItself(JsonSchemaElement start) {
		Set<JsonSchemaElement> seen = Collections.newSetFromMap(new IdentityHashMap<>());
		Queue<JsonSchemaElement> pending = new ArrayDeque<>(List.of(start));
		while (!pending.isEmpty()) {
			alternativesOf(pending.remove()).stream().filter(seen::add).forEach(pending::add);
		}
		return seen.contains(start);
	}

	private List<JsonSchemaElement> alternativesOf(JsonSchemaElement element) {
		if (element instanceof JsonReferenceSchema reference && reference.reference() != null) {
			return Stream.ofNullable(find(reference.reference())).toList();
		}
		return (element instanceof JsonAnyOfSchema union) ? union.anyOf() : List.of();
	}

	/**
	 * Finds what a reference names. The client strips {@code #/$defs/} from it, and
	 * leaves any other, such as Zod's {@code #/properties/from}, as it is.
	 */
	private @Nullable JsonSchemaElement find(String reference) {
		if (this.definitions.containsKey(reference)) {
			return this.definitions.get(reference);
		}
		Iterator<String> steps = Stream.of(reference.split("/", -1)).map(ProvidedSchema::unescape).iterator();
		String start = steps.next();
		JsonSchemaElement place = start.equals("#") ? this.root : this.definitions.get(start);
		while (place != null && steps.hasNext()) {
			place = child(place, steps.next(), steps);
		}
		return place;
	}

	private static @Nullable JsonSchemaElement child(JsonSchemaElement parent, String keyword, Iterator<String> rest) {
		if (parent instanceof JsonArraySchema array && keyword.equals("items")) {
			return array.items();
		}
		String key = rest.hasNext() ? rest.next() : "";
		if (parent instanceof JsonObjectSchema object && keyword.equals("properties")) {
			return object.properties().get(key);
		}
		if (parent instanceof JsonAnyOfSchema union && keyword.equals("anyOf") && key.matches("\\d{1,9}")) {
			return union.anyOf().stream().skip(Integer.parseInt(key)).findFirst().orElse(null);
		}
		return null;
	}

	private static String unescape(String step) {
		return step.replace("~1", "/").replace("~0", "~");
	}

}
