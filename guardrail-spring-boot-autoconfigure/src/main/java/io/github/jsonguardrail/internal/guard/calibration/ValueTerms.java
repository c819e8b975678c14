package io.github.jsonguardrail.internal.guard.calibration;

import java.util.Set;
import java.util.stream.Collectors;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.IgnoredPaths;
import io.github.jsonguardrail.internal.guard.ValueWriter;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;

/**
 * The terms on which an answer is compared with its truth.
 *
 * @param writer what gives the JSON of both
 * @param ignored the values that make no difference
 * @param declaredKeys the keys that come from the type, and so may stand in a report
 */
record ValueTerms(ValueWriter writer, IgnoredPaths ignored, Set<String> declaredKeys) {

	/** Returns the terms of the output that gave an answer. */
	static ValueTerms of(Guard guard) {
		return new ValueTerms(guard.writer(), IgnoredPaths.of(guard), keysOf(guard.bound()));
	}

	/** Returns the terms for an answer that was made by hand, or read back from JSON. */
	static ValueTerms of(Class<?> type) {
		BoundType bound = BoundType.of(ClassUtil.isJDKClass(type) ? Object.class : type, ObjectMapper.findModules(),
				StreamReadConstraints.DEFAULT_MAX_DEPTH);
		return new ValueTerms(new ValueWriter(bound), IgnoredPaths.NONE, keysOf(bound));
	}

	private static Set<String> keysOf(BoundType bound) {
		return bound.shape()
			.selfAndDescendants()
			.filter(Struct.class::isInstance)
			.flatMap((struct) -> ((Struct) struct).keys().stream())
			.collect(Collectors.toSet());
	}

}
