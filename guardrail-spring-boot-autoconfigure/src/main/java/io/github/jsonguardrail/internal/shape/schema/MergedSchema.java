package io.github.jsonguardrail.internal.shape.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * All that a document says of one value: the schemas that hold for it together, through
 * {@code $ref}, {@code allOf}, and an {@code anyOf} whose other branches allow only null.
 *
 * @param parts those schemas, from the outermost
 * @param unions the choices among several branches that are left
 */
public record MergedSchema(Set<Subschema> parts, List<Union> unions) {

	public static MergedSchema of(Collection<Subschema> schemas) {
		MergedSchema merged = new MergedSchema(new LinkedHashSet<>(), new ArrayList<>());
		schemas.forEach(merged::include);
		return merged;
	}

	private void include(Subschema schema) {
		if (!this.parts.add(schema)) {
			return;
		}
		Optional.ofNullable(schema.target()).ifPresent(this::include);
		schema.children("allOf").values().forEach(this::include);
		for (String keyword : List.of("anyOf", "oneOf")) {
			List<Subschema> branches = schema.children(keyword)
				.values()
				.stream()
				.filter((branch) -> !branch.allowsNothing() && !branch.types().equals(List.of("null")))
				.toList();
			if (branches.size() == 1) {
				include(branches.get(0));
			}
			else if (schema.has(keyword)) {
				this.unions.add(new Union(schema, keyword, branches));
			}
		}
	}

	/** Returns the schemas that some parts give for each property. */
	public static Map<String, List<Subschema>> propertiesOf(Collection<Subschema> parts) {
		Map<String, List<Subschema>> properties = new LinkedHashMap<>();
		for (Subschema part : parts) {
			part.children("properties")
				.forEach((name, schema) -> properties.computeIfAbsent(name, (absent) -> new ArrayList<>()).add(schema));
		}
		return properties;
	}

	/** Returns whether a schema allows null, as far as its types and constants tell. */
	static boolean allowsNull(Subschema schema, ExpansionLimit limit) {
		limit.take(schema, 1);
		if (schema.isMarkedNullable()) {
			return true;
		}
		List<JsonNode> constants = schema.constants();
		Predicate<Subschema> allows = (other) -> allowsNull(other, limit);
		return (schema.types().isEmpty() || schema.types().contains("null"))
				&& (constants == null || constants.stream().anyMatch(JsonNode::isNull))
				&& Stream.ofNullable(schema.target()).allMatch(allows)
				&& schema.children("allOf").values().stream().allMatch(allows)
				&& schema.children("not").values().stream().noneMatch(allows)
				&& Stream.of("anyOf", "oneOf")
					.allMatch((keyword) -> !schema.has(keyword)
							|| schema.children(keyword).values().stream().anyMatch(allows));
	}

	/** Returns this schema where one branch of its first union is taken. */
	MergedSchema with(Subschema branch) {
		MergedSchema variant = new MergedSchema(new LinkedHashSet<>(this.parts),
				new ArrayList<>(this.unions.subList(1, this.unions.size())));
		variant.include(branch);
		return variant;
	}

	/** Returns the outermost part, whose place stands for all in an error. */
	Subschema place() {
		return this.parts.iterator().next();
	}

	public Map<String, List<Subschema>> properties() {
		return propertiesOf(this.parts);
	}

	Set<String> required() {
		return this.parts.stream()
			.flatMap((part) -> part.get("required").valueStream())
			.map(JsonNode::textValue)
			.collect(Collectors.toCollection(LinkedHashSet::new));
	}

	/** Returns the schemas that describe the value only in some cases. */
	List<Subschema> conditionalParts() {
		Stream<Subschema> consequences = this.parts.stream()
			.flatMap((part) -> Stream.of("then", "else", "dependentSchemas", "dependencies")
				.flatMap((keyword) -> part.children(keyword).values().stream()));
		return Stream.concat(consequences, this.unions.stream().flatMap((union) -> union.branches().stream())).toList();
	}

	/**
	 * Returns the schemas that are the whole value of a keyword such as {@code items}.
	 */
	List<Subschema> under(String keyword) {
		return this.parts.stream().map((part) -> part.child(keyword)).filter(Objects::nonNull).toList();
	}

	boolean has(String keyword) {
		return this.parts.stream().anyMatch((part) -> part.has(keyword));
	}

	/**
	 * Returns the first string under a keyword such as {@code description}, or else "".
	 */
	String text(String keyword) {
		return this.parts.stream()
			.map((part) -> part.get(keyword).textValue())
			.filter(Objects::nonNull)
			.findFirst()
			.orElse("");
	}

	boolean isVerbatim() {
		return this.parts.stream().anyMatch((part) -> part.get(Subschema.VERBATIM).booleanValue());
	}

	boolean allowsNothing() {
		return this.parts.stream().anyMatch(Subschema::allowsNothing);
	}

	/**
	 * Returns whether the value is a list whose first elements have schemas of their own.
	 */
	boolean isTuple() {
		return this.parts.stream().anyMatch((part) -> part.has("prefixItems") || part.get("items").isArray());
	}

	/**
	 * Returns the types other than null that each part allows. Where none names a type,
	 * {@code properties} suggests an object and {@code items} an array.
	 */
	List<String> types() {
		List<List<String>> declared = this.parts.stream()
			.map(Subschema::types)
			.filter((types) -> !types.isEmpty())
			.toList();
		if (declared.isEmpty()) {
			return has("properties") ? List.of("object") : (has("items") ? List.of("array") : List.of());
		}
		return declared.stream()
			.flatMap(List::stream)
			.distinct()
			.filter((type) -> !type.equals("null") && declared.stream()
				.allMatch((types) -> types.contains(type) || (type.equals("integer") && types.contains("number"))))
			.toList();
	}

	/**
	 * Returns the shortest list of allowed values, without null, or null for any value.
	 */
	@Nullable List<JsonNode> constants() {
		return this.parts.stream()
			.map(Subschema::constants)
			.filter(Objects::nonNull)
			.min(Comparator.comparingInt(List::size))
			.map((values) -> values.stream().filter((value) -> !value.isNull()).toList())
			.orElse(null);
	}

	/**
	 * An {@code anyOf} or a {@code oneOf}.
	 *
	 * @param owner the schema that has the keyword
	 * @param keyword the keyword
	 * @param branches its branches, without those that allow at most null
	 */
	record Union(Subschema owner, String keyword, List<Subschema> branches) {
	}

}
