package io.github.jsonguardrail.observation;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationConvention;

/**
 * Gives the observation of a guarded call its name and tags. A bean of this type replaces
 * the {@link DefaultGuardrailObservationConvention}, and any global convention. It is
 * asked when the call starts and again when it ends, and must give the same keys for
 * every call.
 * <p>
 * Two such beans stop start-up, unless one is {@code @Primary}. If it throws, that is
 * logged and the default is used. The counters keep their names and tags: change those
 * with a {@code MeterFilter}.
 */
public interface GuardrailObservationConvention extends ObservationConvention<GuardrailObservationContext> {

	@Override
	default boolean supportsContext(Observation.Context context) {
		return context instanceof GuardrailObservationContext;
	}

}
