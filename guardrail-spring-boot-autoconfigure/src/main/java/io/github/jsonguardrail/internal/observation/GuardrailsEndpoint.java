package io.github.jsonguardrail.internal.observation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.aiservice.GuardedMethod;
import io.github.jsonguardrail.internal.declaration.Declaration;
import io.github.jsonguardrail.internal.declaration.OutputNames;
import io.github.jsonguardrail.internal.loop.Guard;
import io.github.jsonguardrail.internal.output.Setting;

import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/**
 * Lists each output's type, settings and guarded methods.
 */
@Endpoint(id = "guardrails")
public final class GuardrailsEndpoint {

	private final Supplier<Map<Declaration, Guard>> guards;

	private final Supplier<List<GuardedMethod>> methods;

	public GuardrailsEndpoint(Supplier<Map<Declaration, Guard>> guards, Supplier<List<GuardedMethod>> methods) {
		this.guards = guards;
		this.methods = methods;
	}

	@ReadOperation
	public Map<String, Map<String, OutputDescriptor>> guardrails() {
		List<GuardedMethod> guarded = this.methods.get();
		Map<String, OutputDescriptor> outputs = new TreeMap<>();
		this.guards.get().forEach((output, guard) -> {
			Map<String, Object> settings = new LinkedHashMap<>();
			Stream.of(Setting.values())
				.forEach((setting) -> settings.put(setting.key(), guard.settings().get(setting)));
			settings.put("attach", output.isAttached());
			List<String> names = guarded.stream()
				.filter((method) -> method.guard().name().equals(output.name()))
				.map((method) -> method.service().getName() + "." + method.method().getName())
				.distinct()
				.sorted()
				.toList();
			outputs.put(output.name(), new OutputDescriptor(output.type().getTypeName(),
					OutputNames.bean(output.name()), settings, names));
		});
		return Map.of("outputs", outputs);
	}

	public record OutputDescriptor(String type, String bean, Map<String, Object> settings, List<String> methods) {
	}

}
