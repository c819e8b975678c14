package io.github.jsonguardrail.autoconfigure;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

import io.github.jsonguardrail.internal.service.GuardedMethod;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/**
 * Lists each output's type, settings and guarded methods.
 */
@Endpoint(id = "guardrails")
final class GuardrailsEndpoint {

	private final OutputRegistry registry;

	private final ObjectProvider<JsonGuardrailAttacher> attacher;

	GuardrailsEndpoint(OutputRegistry registry, ObjectProvider<JsonGuardrailAttacher> attacher) {
		this.registry = registry;
		this.attacher = attacher;
	}

	@ReadOperation
	public Map<String, Map<String, OutputDescriptor>> guardrails() {
		List<GuardedMethod> guarded = this.attacher.stream().flatMap(JsonGuardrailAttacher::guardedMethods).toList();
		Map<String, OutputDescriptor> outputs = new TreeMap<>();
		for (OutputBean bean : this.registry.outputs()) {
			Declaration output = bean.declaration();
			Map<String, Object> settings = Setting.inEffect(bean.guard());
			settings.replaceAll((key, value) -> (value instanceof Enum<?> constant)
					? constant.name().toLowerCase(Locale.ROOT) : value);
			settings.put("attach", output.isAttached());
			List<String> methods = guarded.stream()
				.filter((method) -> method.guard().name().equals(output.name()))
				.map((method) -> method.service().getName() + "." + method.method().getName())
				.distinct()
				.sorted()
				.toList();
			outputs.put(output.name(),
					new OutputDescriptor(output.type().getTypeName(), Names.bean(output.name()), settings, methods));
		}
		return Map.of("outputs", outputs);
	}

	record OutputDescriptor(String type, String bean, Map<String, Object> settings, List<String> methods) {
	}

}
