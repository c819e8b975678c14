package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.problem.Problem;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;

/**
 * Counts checked tool calls. No tag holds an argument, or a name that the model invented.
 */
public final class ToolMeters implements CallObserver {

	private final Supplier<Optional<MeterRegistry>> registry;

	public ToolMeters(ObjectProvider<MeterRegistry> registry) {
		this.registry = SingletonSupplier.of(() -> Optional.ofNullable(registry.getIfUnique()));
	}

	@Override
	public void toolCallHeld(String service, String method, String tool) {
		count(Tags.of("service", service, "method", method, "tool", tool), "held", List.of());
	}

	@Override
	public void toolCallChecked(String service, String method, String tool, List<Problem.Kind> kinds) {
		count(Tags.of("service", service, "method", method, "tool", tool), kinds.isEmpty() ? "accepted" : "rejected",
				kinds);
	}

	private void count(Tags tags, String outcome, List<Problem.Kind> kinds) {
		this.registry.get().ifPresent((meters) -> {
			Counter.builder("guardrail.tool.calls")
				.description("Tool calls checked")
				.tags(tags.and("outcome", outcome))
				.register(meters)
				.increment();
			kinds.forEach((kind) -> Counter.builder("guardrail.tool.problems")
				.description("Rejected tool calls that had a kind of problem")
				.tags(tags.and("kind", kind.name().toLowerCase(Locale.ROOT)))
				.register(meters)
				.increment());
		});
	}

}
