package io.github.jsonguardrail.observation;

import java.util.Locale;

import io.micrometer.common.docs.KeyName;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationConvention;
import io.micrometer.observation.docs.ObservationDocumentation;

/**
 * The starter's observations and their keys.
 */
public enum GuardrailObservationDocumentation implements ObservationDocumentation {

	/** A guarded call, with all its attempts. */
	CALL;

	@Override
	public Class<? extends ObservationConvention<? extends Observation.Context>> getDefaultConvention() {
		return DefaultGuardrailObservationConvention.class;
	}

	@Override
	public KeyName[] getLowCardinalityKeyNames() {
		return LowCardinalityKeyNames.values();
	}

	/**
	 * The tags of a call.
	 */
	public enum LowCardinalityKeyNames implements KeyName {

		/** The output's name. */
		OUTPUT,

		/** The name of the class whose method is called. */
		SERVICE,

		/** That method's name. */
		METHOD,

		/** How the call ended. It is absent until then. */
		OUTCOME;

		private final String key = name().toLowerCase(Locale.ROOT);

		@Override
		public String asString() {
			return this.key;
		}

	}

}
