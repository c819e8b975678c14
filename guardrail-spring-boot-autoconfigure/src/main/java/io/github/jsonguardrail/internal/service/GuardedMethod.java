package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Method;

import dev.langchain4j.service.Moderate;

/**
 * An AI service method with its guard.
 *
 * @param service the service's interface
 * @param method the method, which may be inherited
 * @param kind what it returns
 * @param guard what checks its replies
 */
public record GuardedMethod(Class<?> service, Method method, ReturnKind kind, Guard guard) {

	/**
	 * Returns the tags that the observation and every meter share, as keys and values in
	 * turn.
	 */
	public String[] tags() {
		return new String[] { "output", this.guard.name(), "service", this.service.getName(), "method",
				this.method.getName() };
	}

	/**
	 * Returns whether LangChain4j reads a moderation verdict after the model's reply. For
	 * a stream it never does.
	 */
	boolean isModerated() {
		return this.kind != ReturnKind.TOKEN_STREAM && this.method.isAnnotationPresent(Moderate.class);
	}

	@Override
	public String toString() {
		return this.service.getSimpleName() + "." + this.method.getName();
	}

}
