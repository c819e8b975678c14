package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

import io.github.jsonguardrail.internal.service.GuardedMethod;
import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.annotation.RegisterReflectionForBinding;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/**
 * Lists each output's type, settings and guarded methods, and the checked tools.
 */
@Endpoint(id = "guardrails")
public final class GuardrailsEndpoint {

	private final OutputRegistry registry;

	/** There is none where the application cannot have AI services. */
	private final ObjectProvider<ServiceAttacher> attacher;

	public GuardrailsEndpoint(OutputRegistry registry, ObjectProvider<ServiceAttacher> attacher) {
		this.registry = registry;
		this.attacher = attacher;
	}

	@ReadOperation
	@RegisterReflectionForBinding({ OutputDescriptor.class, ToolDescriptor.class })
	public Map<String, Map<String, ?>> guardrails() {
		Map<String, ToolDescriptor> checked = new TreeMap<>();
		this.attacher.ifAvailable((attached) -> attached.checkedTools()
			.forEach((tool, services) -> checked.put(tool, new ToolDescriptor(services.stream().sorted().toList()))));
		return checked.isEmpty() ? Map.of("outputs", outputs())
				: new TreeMap<>(Map.of("outputs", outputs(), "tools", checked));
	}

	private Map<String, OutputDescriptor> outputs() {
		List<GuardedMethod> guarded = this.attacher.stream().flatMap(ServiceAttacher::guardedMethods).toList();
		Map<String, OutputDescriptor> outputs = new TreeMap<>();
		this.registry.settings().forEach((output, values) -> {
			List<String> names = guarded.stream()
				.filter((method) -> method.guard().name().equals(output.name()))
				.map((method) -> method.service().getName() + "." + method.method().getName())
				.distinct()
				.sorted()
				.toList();
			outputs.put(output.name(),
					new OutputDescriptor(output.type().getTypeName(), OutputNames.bean(output.name()), values, names));
		});
		return outputs;
	}

	public record ToolDescriptor(List<String> services) {
	}

	public record OutputDescriptor(String type, String bean, Map<String, @Nullable Object> settings,
			List<String> methods) {
	}

}
