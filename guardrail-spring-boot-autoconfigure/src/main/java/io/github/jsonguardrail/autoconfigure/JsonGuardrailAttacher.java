package io.github.jsonguardrail.autoconfigure;

import io.github.jsonguardrail.internal.spring.Proxies;
import io.github.jsonguardrail.internal.spring.ServiceAttacher;

import org.springframework.util.Assert;

/**
 * Attaches the declared guardrails to an AI service or an agent that is not a bean. Beans
 * get theirs without it.
 * <p>
 * That includes lazy, prototype and AOP-proxied beans, and what {@code registerSingleton}
 * adds during start-up. Use this for one that is registered later, or that another
 * framework's proxy hides.
 * <p>
 * Each step of an agentic workflow is guarded, at any depth, so the next step gets the
 * checked value. {@code langchain4j-agentic} wraps a failed call's exception in its own.
 * Attaching fails where an untyped agent returns a declared type, or where a workflow
 * does and none of its steps is guarded for it. A supervisor's planner and a workflow's
 * own {@code output} function are LangChain4j's and the application's code, and what they
 * give is not checked.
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
