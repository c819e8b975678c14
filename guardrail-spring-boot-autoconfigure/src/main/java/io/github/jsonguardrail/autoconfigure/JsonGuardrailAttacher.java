package io.github.jsonguardrail.autoconfigure;

import io.github.jsonguardrail.internal.spring.Proxies;
import io.github.jsonguardrail.internal.spring.ServiceAttacher;

import org.springframework.util.Assert;

/**
 * Attaches the declared guardrails to an AI service or an agent that is not a bean. Beans
 * get theirs without it.
 */
public final class JsonGuardrailAttacher {

	private final ServiceAttacher services;

	JsonGuardrailAttacher(ServiceAttacher services) {
		this.services = services;
	}

	/**
	 * Guards each method that a declared output applies to, and each tool that is to be
	 * checked. Call this before the service is first used. Calling it again changes
	 * nothing.
	 * @param <S> the service's interface
	 * @param service what {@code AiServices} or {@code AgenticServices} built
	 * @return the same instance
	 * @throws IllegalArgumentException if it is neither an AI service nor an agent
	 * @throws IllegalStateException if its declarations conflict, or it cannot be guarded
	 */
	public <S> S attach(S service) {
		Object target = Proxies.target(service);
		Assert.isTrue(ServiceAttacher.isGuardable(target),
				() -> target.getClass().getName() + " was not built by LangChain4j's AiServices or AgenticServices");
		this.services.attach(target, null);
		return service;
	}

}
