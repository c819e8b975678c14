package io.github.jsonguardrail.internal.guard.schema;

import java.util.List;

/**
 * What one run of the validator found, for one value and one subschema.
 *
 * @param valid whether the value passed
 * @param unmetKeywords those that a model can act on
 */
record RunResult(boolean valid, List<UnmetKeyword> unmetKeywords) {

	static final RunResult VALID = new RunResult(true, List.of());

}
