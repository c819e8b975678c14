package io.github.jsonguardrail.observation;

import io.github.jsonguardrail.observation.GuardrailObservationDocumentation.LowCardinalityKeyNames;
import io.micrometer.common.KeyValues;

/**
 * Names the observation {@code guardrail.call}, and gives it the
 * {@link LowCardinalityKeyNames}. Extend it to add a tag.
 * <p>
 * For example, override {@link #getLowCardinalityKeyValues} to return
 * {@code super.getLowCardinalityKeyValues(context).and("team", "billing")}, and make the
 * subclass a bean.
 */
public class DefaultGuardrailObservationConvention implements GuardrailObservationConvention {

	/**
	 * Creates the convention.
	 */
	public DefaultGuardrailObservationConvention() {
	}

	@Override
	public String getName() {
		return "guardrail.call";
	}

	@Override
	public String getContextualName(GuardrailObservationContext context) {
		return "guardrail " + context.getOutput();
	}

	@Override
	public KeyValues getLowCardinalityKeyValues(GuardrailObservationContext context) {
		KeyValues site = KeyValues.of(LowCardinalityKeyNames.METHOD.withValue(context.getMethod()),
				LowCardinalityKeyNames.OUTPUT.withValue(context.getOutput()),
				LowCardinalityKeyNames.SERVICE.withValue(context.getService().getName()));
		// The long-task timer takes its tags at the start, and the timer at the end. So
		// each has one set of keys, as Prometheus demands.
		String outcome = context.getOutcome();
		return (outcome != null) ? site.and(LowCardinalityKeyNames.OUTCOME.withValue(outcome)) : site;
	}

}
