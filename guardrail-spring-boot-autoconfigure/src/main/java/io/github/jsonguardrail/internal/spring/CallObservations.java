package io.github.jsonguardrail.internal.spring;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.internal.guard.CallSite;
import io.github.jsonguardrail.observation.DefaultGuardrailObservationConvention;
import io.github.jsonguardrail.observation.GuardrailObservationContext;
import io.github.jsonguardrail.observation.GuardrailObservationConvention;
import io.github.jsonguardrail.observation.GuardrailObservationDocumentation;
import io.micrometer.common.KeyValues;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.util.function.SingletonSupplier;

/**
 * Makes each guarded call an {@link Observation}. Its scope is open during each model
 * call, so that the client's spans are its children.
 */
public final class CallObservations implements CallObserver, SmartInitializingSingleton {

	private static final Logger logger = LoggerFactory.getLogger(CallObservations.class);

	private static final GuardrailObservationConvention DEFAULT = new DefaultGuardrailObservationConvention();

	private final Supplier<ObservationRegistry> registry;

	private final SingletonSupplier<Optional<GuardrailObservationConvention>> convention;

	public CallObservations(ObjectProvider<ObservationRegistry> registry,
			ObjectProvider<GuardrailObservationConvention> convention) {
		this.registry = SingletonSupplier.of(() -> registry.getIfUnique(() -> ObservationRegistry.NOOP));
		this.convention = SingletonSupplier
			.of(() -> Optional.ofNullable(convention.getIfAvailable()).map(FailSafeConvention::new));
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
		ObservationWatch watch = new ObservationWatch(context, GuardrailObservationDocumentation.CALL
			.observation(this.convention.obtain().orElse(null), DEFAULT, () -> context, this.registry.get()));
		watch.start();
		return watch;
	}

	private record ObservationWatch(GuardrailObservationContext context, Observation observation) implements Watch {

		/** If one handler throws, those before it have started, and must be stopped. */
		void start() {
			try {
				this.observation.start();
			}
			catch (Throwable ex) {
				try {
					ended(Outcome.ERROR, ex);
				}
				catch (Throwable another) {
					logger.debug("An observation that could not start could not be stopped either", another);
				}
				throw ex;
			}
		}

		@Override
		public <R> Supplier<R> aroundModel(Supplier<R> modelCall) {
			return () -> {
				Observation.Scope scope = this.observation.openScope();
				try (scope) {
					return modelCall.get();
				}
			};
		}

		@Override
		public void ended(Outcome outcome, @Nullable Throwable error) {
			this.context.setOutcome(outcome.name().toLowerCase(Locale.ROOT));
			try {
				if (error != null) {
					this.observation.error(error);
				}
			}
			finally {
				this.observation.stop();
			}
		}

	}

	/**
	 * Falls back to the default where the user's convention throws. Micrometer asks the
	 * convention before it stops an observation, which would then stay open.
	 */
	private record FailSafeConvention(GuardrailObservationConvention own) implements GuardrailObservationConvention {

		@Override
		public boolean supportsContext(Observation.Context context) {
			return this.own.supportsContext(context);
		}

		@Override
		public @Nullable String getName() {
			return ask(GuardrailObservationConvention::getName);
		}

		@Override
		public @Nullable String getContextualName(GuardrailObservationContext context) {
			return ask((convention) -> convention.getContextualName(context));
		}

		@Override
		public KeyValues getLowCardinalityKeyValues(GuardrailObservationContext context) {
			return ask((convention) -> convention.getLowCardinalityKeyValues(context));
		}

		@Override
		public KeyValues getHighCardinalityKeyValues(GuardrailObservationContext context) {
			return ask((convention) -> convention.getHighCardinalityKeyValues(context));
		}

		private <V extends @Nullable Object> V ask(Function<GuardrailObservationConvention, V> question) {
			try {
				return question.apply(this.own);
			}
			catch (Throwable ex) {
				logger.warn("{} threw an exception, so the default convention is used", this.own.getClass().getName(),
						ex);
				return question.apply(DEFAULT);
			}
		}

	}

}
