package io.github.jsonguardrail.internal.guard.schema;

import java.util.List;

/**
 * What the check of one value against one subschema found.
 *
 * @param valid whether the value passed
 * @param failures the failures that a model can act on
 */
record Outcome(boolean valid, List<Failure> failures) {

	static final Outcome VALID = new Outcome(true, List.of());

}
