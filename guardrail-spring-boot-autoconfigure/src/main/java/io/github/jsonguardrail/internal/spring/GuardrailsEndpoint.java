package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

import io.github.jsonguardrail.internal.service.GuardedMethod;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/**
 * Lists each output's type, settings and guarded methods, and the checked tools.
 *
 * @param settings the settings in effect for each output
 * @param methods the guarded methods
 * @param tools the names of the services that have each checked tool
 */
@Endpoint(id = "guardrails")
public record GuardrailsEndpoint(Supplier<Map<Declaration, Map<String, @Nullable Object>>> settings,
		Supplier<List<GuardedMethod>> methods, Supplier<Map<String, Set<String>>> tools) {

	@ReadOperation
	public Map<String, Map<String, ?>> guardrails() {
		Map<String, ToolDescriptor> checked = new TreeMap<>();
		this.tools.get()
			.forEach((tool, services) -> checked.put(tool, new ToolDescriptor(services.stream().sorted().toList())));
		return checked.isEmpty() ? Map.of("outputs", outputs())
				: new TreeMap<>(Map.of("outputs", outputs(), "tools", checked));
	}

	private Map<String, OutputDescriptor> outputs() {
		List<GuardedMethod> guarded = this.methods.get();
		Map<String, OutputDescriptor> outputs = new TreeMap<>();
		this.settings.get().forEach((output, values) -> {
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
