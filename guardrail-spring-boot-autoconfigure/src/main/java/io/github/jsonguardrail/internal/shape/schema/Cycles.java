package io.github.jsonguardrail.internal.shape.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reports a schema on which a validator would never finish with even one value. That is a
 * cycle such as {@code {"$ref": "#"}}, or references that double at each of many levels.
 * Recursion through a property or an element is fine, since the answer ends it.
 */
final class Cycles {

	private static final int MAX_CHAIN = 100;

	private static final int MAX_APPLIED = 10_000;

	private final Map<Subschema, Extent> extents = new HashMap<>();

	private final Set<Subschema> chain = new HashSet<>();

	private Cycles() {
	}

	static void requireNone(Collection<Subschema> schemas) {
		schemas.forEach(new Cycles()::measure);
	}

	private Extent measure(Subschema schema) {
		if (this.extents.containsKey(schema)) {
			return this.extents.get(schema);
		}
		if (!this.chain.add(schema)) {
			throw InvalidSchemaException.at(schema.pointer(),
					"this schema leads back to itself with no property or element in between");
		}
		requireShort(schema, this.chain.size());
		List<Subschema> applied = new ArrayList<>(schema.describers());
		applied.addAll(schema.children("if").values());
		applied.addAll(schema.children("not").values());
		int count = 1;
		int length = 1;
		for (Subschema next : applied) {
			Extent extent = measure(next);
			count += extent.count();
			length = Math.max(length, extent.length() + 1);
		}
		requireShort(schema, length);
		if (count > MAX_APPLIED) {
			throw InvalidSchemaException.at(schema.pointer(),
					"this applies more than " + MAX_APPLIED + " schemas to one value");
		}
		this.chain.remove(schema);
		Extent extent = new Extent(count, length);
		this.extents.put(schema, extent);
		return extent;
	}

	private static void requireShort(Subschema schema, int length) {
		if (length > MAX_CHAIN) {
			throw InvalidSchemaException.at(schema.pointer(),
					"more than " + MAX_CHAIN + " schemas for one value lead from one to the next here");
		}
	}

	/**
	 * What a schema applies to one value.
	 *
	 * @param count the schemas, each as often as it is reached
	 * @param length the longest chain of them
	 */
	private record Extent(int count, int length) {
	}

}
