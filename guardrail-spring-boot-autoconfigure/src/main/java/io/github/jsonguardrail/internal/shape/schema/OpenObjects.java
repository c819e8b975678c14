package io.github.jsonguardrail.internal.shape.schema;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the objects that allow undeclared properties only because their schema has no
 * keyword such as {@code additionalProperties}. A nested object that declares none, as
 * {@code {"type": "object"}} does, is meant to be free, and is not among them.
 */
final class OpenObjects {

	private OpenObjects() {
	}

	static List<Subschema> of(Subschema root) {
		List<Subschema> open = new ArrayList<>();
		Set<Subschema> seen = new HashSet<>();
		ExpansionLimit limit = new ExpansionLimit();
		for (Queue<Subschema> pending = new ArrayDeque<>(List.of(root)); !pending.isEmpty();) {
			Subschema place = pending.remove();
			if (seen.add(place)) {
				Set<Subschema> parts = place.selfAndDescribers();
				parts.forEach((part) -> limit.take(part, 1 + part.children("properties").size()));
				Map<String, List<Subschema>> properties = MergedSchema.propertiesOf(parts);
				if ((place.equals(root) || !properties.isEmpty()) && isSilentOnOthers(parts, properties.keySet())) {
					open.add(place);
				}
				// A value that several schemas describe is left open. Closing one of them
				// would forbid the properties of the others.
				List<Subschema> items = parts.stream()
					.map((part) -> part.child("items"))
					.filter(Objects::nonNull)
					.toList();
				Stream.concat(properties.values().stream(), Stream.of(items))
					.filter((schemas) -> schemas.size() == 1)
					.forEach(pending::addAll);
			}
		}
		return open;
	}

	private static boolean isSilentOnOthers(Set<Subschema> parts, Set<String> declared) {
		return parts.stream()
			.noneMatch((part) -> part.has("additionalProperties") || part.has("unevaluatedProperties")
					|| part.get("required").valueStream().anyMatch((name) -> !declared.contains(name.textValue())));
	}

}
