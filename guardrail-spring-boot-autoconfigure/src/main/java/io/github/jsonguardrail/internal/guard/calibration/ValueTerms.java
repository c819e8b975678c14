package io.github.jsonguardrail.internal.guard.calibration;

import java.util.Set;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.IgnoredPaths;
import io.github.jsonguardrail.internal.guard.ValueWriter;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;

/**
 * How the answers of one output are compared with their truths.
 *
 * @param writer gives the JSON of an answer and of a truth
 * @param ignored the values that make no difference
 * @param declaredKeys the keys that come from the type, and so may stand in a report
 */
record ValueTerms(ValueWriter writer, IgnoredPaths ignored, Set<String> declaredKeys) {

	/** Returns the terms of the output that gave an answer. */
	static ValueTerms of(Guard guard) {
		return new ValueTerms(guard.writer(), IgnoredPaths.of(guard), guard.bound().shape().declaredKeys());
	}

	/** Returns the terms for an answer that was made by hand, or read back from JSON. */
	static ValueTerms of(Class<?> type) {
		BoundType bound = BoundType.of(ClassUtil.isJDKClass(type) ? Object.class : type, ObjectMapper.findModules(),
				StreamReadConstraints.DEFAULT_MAX_DEPTH);
		return new ValueTerms(new ValueWriter(bound), IgnoredPaths.NONE, bound.shape().declaredKeys());
	}

}
