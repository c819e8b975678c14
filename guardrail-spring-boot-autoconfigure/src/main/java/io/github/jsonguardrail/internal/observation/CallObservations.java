package io.github.jsonguardrail.internal.observation;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

import io.github.jsonguardrail.internal.call.CallObserver;
import io.github.jsonguardrail.internal.call.CallSite;
import io.github.jsonguardrail.observation.DefaultGuardrailObservationConvention;
import io.github.jsonguardrail.observation.GuardrailObservationContext;
import io.github.jsonguardrail.observation.GuardrailObservationConvention;
import io.github.jsonguardrail.observation.GuardrailObservationDocumentation;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.util.function.SingletonSupplier;

/**
 * Makes each guarded call an {@link Observation}. Its scope is open during each model
 * call, so that the client's spans are its children.
 */
public final class CallObservations implements CallObserver, SmartInitializingSingleton {

	private static final GuardrailObservationConvention DEFAULT = new DefaultGuardrailObservationConvention();

	private final Supplier<ObservationRegistry> registry;

	private final SingletonSupplier<Optional<GuardrailObservationConvention>> convention;

	public CallObservations(ObjectProvider<ObservationRegistry> registry,
			ObjectProvider<GuardrailObservationConvention> convention) {
		this.registry = SingletonSupplier.of(() -> registry.getIfUnique(() -> ObservationRegistry.NOOP));
		this.convention = SingletonSupplier.of(() -> Optional.ofNullable(convention.getIfAvailable()));
	}

	/**
	 * Two conventions must stop the start-up, and not the first call.
	 */
	@Override
	public void afterSingletonsInstantiated() {
		this.convention.obtain();
	}

	@Override
	public Watch start(CallSite site) {
		if (this.registry.get().isNoop()) {
			return Watch.NONE;
		}
		GuardrailObservationContext context = new GuardrailObservationContext(site.output(), site.service(),
				site.method());
		Observation observation = GuardrailObservationDocumentation.CALL.start(this.convention.obtain().orElse(null),
				DEFAULT, () -> context, this.registry.get());
		return new Watch() {

			@Override
			public <R> Supplier<R> aroundModel(Supplier<R> modelCall) {
				return () -> {
					Observation.Scope scope = observation.openScope();
					try (scope) {
						return modelCall.get();
					}
				};
			}

			@Override
			public void ended(Outcome outcome, @Nullable Throwable error) {
				if (error != null) {
					observation.error(error);
				}
				context.setOutcome(outcome.name().toLowerCase(Locale.ROOT));
				observation.stop();
			}

		};
	}

}
