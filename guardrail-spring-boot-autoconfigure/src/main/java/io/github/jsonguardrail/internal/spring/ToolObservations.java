package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.problem.Problem;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;

/** Marks each rejected tool call in a trace, with an {@link Observation} of no length. */
public final class ToolObservations implements CallObserver {

	private final Supplier<ObservationRegistry> registry;

	public ToolObservations(ObjectProvider<ObservationRegistry> registry) {
		this.registry = SingletonSupplier.of(() -> registry.getIfUnique(() -> ObservationRegistry.NOOP));
	}

	@Override
	public void toolCallChecked(String service, String method, String tool, List<Problem.Kind> kinds) {
		if (!kinds.isEmpty()) {
			Observation.createNotStarted("guardrail.tool.rejection", this.registry.get())
				.lowCardinalityKeyValue("service", service)
				.lowCardinalityKeyValue("method", method)
				.lowCardinalityKeyValue("tool", tool)
				.lowCardinalityKeyValue("kind", kinds.get(0).name().toLowerCase(Locale.ROOT))
				.start()
				.stop();
		}
	}

}
