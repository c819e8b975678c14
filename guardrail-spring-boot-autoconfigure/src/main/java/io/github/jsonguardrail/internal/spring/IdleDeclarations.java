package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.internal.guard.TypedRule;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import io.github.jsonguardrail.internal.spring.OutputResolver.Claim;
import org.jspecify.annotations.Nullable;

import org.springframework.util.ClassUtils;

/**
 * Reports, once the application has started, what was declared and guards nothing. Where
 * a service may still be built and attached later, that is only a warning.
 *
 * @param context the application
 * @param outputs all its outputs
 * @param claims the guarded methods, each with its output
 * @param tools its tools, or null where it cannot have AI services
 */
record IdleDeclarations(OutputContext context, Set<Declaration> outputs, Set<Claim> claims,
		@Nullable ToolRegistry tools) {

	void report() {
		List<Method> methods = beanMethods().toList();
		Set<JavaType> ofTools = methods.stream()
			.filter(BeanMethods::isTool)
			.flatMap((tool) -> Layers.of(tool.getGenericReturnType()).stream())
			.collect(Collectors.toSet());
		methods.stream()
			.filter((method) -> method.isAnnotationPresent(JsonGuardrail.class))
			.forEach(this::reportIfIdle);
		this.outputs.stream()
			.filter((output) -> output.isAttached() && output.isExplicit()
					&& (output.needsMethods() || ofTools.contains(output.resolvedType())))
			.filter((output) -> this.claims.stream().noneMatch((claim) -> claim.output() == output))
			.filter((output) -> !isInjected(output))
			.forEach(this::report);
		reportIdleRules();
		if (this.tools != null) {
			this.tools.started();
		}
	}

	private void reportIfIdle(Method annotated) {
		String name = annotated.getDeclaringClass().getName() + "." + annotated.getName();
		if (BeanMethods.isTool(annotated) && (this.tools == null || !this.tools.isChecked(annotated))) {
			this.context.warn(
					"@JsonGuardrail on %s guards nothing so far, since no AI service or agent has been built with that tool."
						.formatted(name));
		}
		else if (!BeanMethods.isTool(annotated) && !annotated.getDeclaringClass().isInterface()) {
			throw new InvalidDeclarationException("@JsonGuardrail on " + name,
					"it guards nothing, since no model answers that method",
					"Put it on a method of an AI service or on a tool, or remove it.");
		}
	}

	private void reportIdleRules() {
		Set<JavaType> checked = new HashSet<>();
		this.claims.forEach((claim) -> checked.addAll(claim.method().layers()));
		this.outputs.forEach((output) -> checked.addAll(Layers.of(output.type())));
		if (this.tools != null) {
			this.tools.checks().argumentTypes().forEach(checked::add);
		}
		this.context.rules().types().forEach((name, type) -> {
			if (checked.stream().noneMatch((layer) -> TypedRule.reaches(type, layer))) {
				this.context.warn(
						"The rule bean '%s' checks nothing, since no output or checked tool's argument is or holds a %s so far."
							.formatted(name, type.toCanonical()));
			}
		});
	}

	private void report(Declaration output) {
		if (output.needsMethods()) {
			this.context.warn(
					"The output %s guards nothing: a boolean, number or date guards only the methods that name it. Set guardrail.outputs.%s.methods, or put @JsonGuardrail on the method."
						.formatted(output, output.name()));
		}
		else {
			this.context.warn(
					"The output %s guards nothing: a tool returns its type, but no AI service does, and only a model's answer is checked."
						.formatted(output));
		}
	}

	private boolean isInjected(Declaration output) {
		return this.context.beanFactory().getDependentBeans(OutputNames.bean(output.name())).length > 0;
	}

	/**
	 * Returns the methods of the application's beans. JDK proxies, such as AI services,
	 * are left out.
	 */
	private Stream<Method> beanMethods() {
		return Arrays.stream(this.context.beanFactory().getSingletonNames())
			.map(this.context.beanFactory()::getSingleton)
			.filter(Objects::nonNull)
			.<Class<?>>map((bean) -> ClassUtils.getUserClass(Proxies.target(bean)))
			.distinct()
			.filter((type) -> !Proxy.isProxyClass(type))
			.flatMap(BeanMethods::of)
			.distinct();
	}

}
