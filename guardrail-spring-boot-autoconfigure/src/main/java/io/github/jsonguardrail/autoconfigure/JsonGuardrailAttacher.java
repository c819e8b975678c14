package io.github.jsonguardrail.autoconfigure;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.aiservice.GuardedMethod;
import io.github.jsonguardrail.internal.aiservice.ServiceGuards;
import io.github.jsonguardrail.internal.aiservice.ServiceInternals;
import io.github.jsonguardrail.internal.declaration.InvalidDeclarationException;
import io.github.jsonguardrail.internal.declaration.OutputNames;
import io.github.jsonguardrail.internal.loop.CallObserver;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.Assert;

/**
 * Attaches the declared guardrails to an AI service that is not a bean. Beans get theirs
 * without it.
 */
public final class JsonGuardrailAttacher {

	private static final Logger logger = LoggerFactory.getLogger(JsonGuardrailAttacher.class);

	private final OutputRegistry registry;

	private final ObjectProvider<CallObserver> observers;

	/** Kept for services that are built again and again, such as one for each request. */
	private final Map<Class<?>, List<GuardedMethod>> plans = new ConcurrentHashMap<>();

	private final Set<String> reported = ConcurrentHashMap.newKeySet();

	JsonGuardrailAttacher(OutputRegistry registry, ObjectProvider<CallObserver> observers) {
		this.registry = registry;
		this.observers = observers;
	}

	/**
	 * Guards each method that a declared output applies to. Call this before the service
	 * is first used. Calling it again changes nothing.
	 * @param <S> the service's interface
	 * @param service what {@code AiServices} built
	 * @return the same instance
	 * @throws IllegalArgumentException if it is not an AI service
	 * @throws IllegalStateException if its declarations conflict, or it cannot be guarded
	 */
	public <S> S attach(S service) {
		Object target = Proxies.target(service);
		Assert.isTrue(ServiceInternals.isAiService(target),
				() -> target.getClass().getName() + " was not built by LangChain4j's AiServices");
		attach(target, null);
		return service;
	}

	void attach(Object service, @Nullable String beanName) {
		Class<?> type = service.getClass().getInterfaces()[0];
		// Not computeIfAbsent: a guardrail bean may itself need an AI service.
		List<GuardedMethod> methods = this.plans.get(type);
		if (methods == null) {
			methods = this.registry.guardedMethodsOf(type);
			this.plans.put(type, methods);
		}
		if (methods.isEmpty()) {
			return;
		}
		String name = type.getName() + ((beanName != null) ? " (bean '" + beanName + "')" : "");
		try {
			ServiceGuards.attach(service, methods, this.observers.orderedStream().toList());
		}
		catch (IllegalArgumentException ex) {
			throw new InvalidDeclarationException(name, String.valueOf(ex.getMessage()),
					"Give the methods different names.", ex);
		}
		catch (IllegalStateException | LinkageError ex) {
			throw new InvalidDeclarationException(name, "the service cannot be guarded. " + ex.getMessage(),
					"Use a LangChain4j and a JVM that this starter supports, such as LangChain4j 1.24.0.", ex);
		}
		if (this.reported.add(name)) {
			logger.info("Guarding {}: {}", name,
					methods.stream()
						.map((method) -> method.method().getName() + " with " + OutputNames.bean(method.guard().name()))
						.distinct()
						.collect(Collectors.joining(", ")));
		}
	}

	/**
	 * Returns the guarded methods of the services that exist so far.
	 */
	Stream<GuardedMethod> guardedMethods() {
		return this.plans.values().stream().flatMap(List::stream);
	}

}
