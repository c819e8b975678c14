package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Method;

import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.service.Moderate;
import io.github.jsonguardrail.internal.guard.CallSite;
import io.github.jsonguardrail.internal.guard.Guard;

/**
 * An AI service method with its guard.
 *
 * @param service the service's interface
 * @param method the method, which may be inherited
 * @param kind what it returns
 * @param guard what checks its replies
 * @param guardrail the bean that the service's listeners are told of
 */
public record GuardedMethod(Class<?> service, Method method, ReturnKind kind, Guard guard, OutputGuardrail guardrail) {

	CallSite site() {
		return new CallSite(this.guard.name(), this.service, this.method.getName());
	}

	/**
	 * Returns whether LangChain4j reads a moderation verdict after the model's reply. For
	 * a stream it never does.
	 */
	boolean isModerated() {
		return !this.kind.streams() && this.method.isAnnotationPresent(Moderate.class);
	}

	/** Returns whether the caller waits in the method, and gets no future or stream. */
	boolean blocks() {
		return !this.kind.streams() && !ReturnKind.isFuture(this.method.getGenericReturnType());
	}

	@Override
	public String toString() {
		return site().toString();
	}

}
