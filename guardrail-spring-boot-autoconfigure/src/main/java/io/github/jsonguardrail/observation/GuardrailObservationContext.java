package io.github.jsonguardrail.observation;

import io.micrometer.observation.Observation;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a guarded call. It holds none of the call's arguments or messages.
 */
public final class GuardrailObservationContext extends Observation.Context {

	private final String output;

	private final Class<?> service;

	private final String method;

	private volatile @Nullable String outcome;

	/**
	 * Creates the context of a call that has not ended.
	 * @param output the output's name
	 * @param service the class whose method is called
	 * @param method that method's name
	 */
	public GuardrailObservationContext(String output, Class<?> service, String method) {
		this.output = output;
		this.service = service;
		this.method = method;
	}

	/**
	 * Returns the name of the output that guards the call.
	 * @return a name such as {@code line-item}
	 */
	public String getOutput() {
		return this.output;
	}

	/**
	 * Returns the class whose method is called.
	 * @return the service's interface, or {@code JsonExtractorOutputGuardrail} for a call
	 * on a plain model
	 */
	public Class<?> getService() {
		return this.service;
	}

	/**
	 * Returns the method that is called.
	 * @return its name
	 */
	public String getMethod() {
		return this.method;
	}

	/**
	 * Returns how the call ended.
	 * @return {@code success}, {@code invalid}, {@code error} or {@code cancelled}, or
	 * null while it runs
	 */
	public @Nullable String getOutcome() {
		return this.outcome;
	}

	/**
	 * Records how the call ended.
	 * @param outcome one of the values of {@link #getOutcome()}
	 */
	public void setOutcome(String outcome) {
		this.outcome = outcome;
	}

}
