package io.github.jsonguardrail.internal.observation;

import java.util.Locale;
import java.util.function.Supplier;

import io.github.jsonguardrail.internal.loop.CallObserver;
import io.github.jsonguardrail.internal.loop.CallSite;
import io.micrometer.common.KeyValues;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;

/**
 * Makes each guarded call an {@link Observation}. Its scope is open during each model
 * call, so that the client's spans are its children.
 */
public final class CallObservations implements CallObserver {

	private final Supplier<ObservationRegistry> registry;

	public CallObservations(ObjectProvider<ObservationRegistry> registry) {
		this.registry = SingletonSupplier.of(() -> registry.getIfUnique(() -> ObservationRegistry.NOOP));
	}

	@Override
	public Watch start(CallSite site) {
		if (this.registry.get().isNoop()) {
			return Watch.NONE;
		}
		Observation observation = Observation.createNotStarted("guardrail.call", this.registry.get())
			.contextualName("guardrail " + site.output())
			.lowCardinalityKeyValues(KeyValues.of(site.tags()))
			.start();
		return new Watch() {

			@Override
			public <R> R aroundModel(Supplier<R> modelCall) {
				Observation.Scope scope = observation.openScope();
				try (scope) {
					return modelCall.get();
				}
			}

			@Override
			public void ended(Outcome outcome, @Nullable Throwable error) {
				if (error != null) {
					observation.error(error);
				}
				observation.lowCardinalityKeyValue("outcome", outcome.name().toLowerCase(Locale.ROOT)).stop();
			}

		};
	}

}
