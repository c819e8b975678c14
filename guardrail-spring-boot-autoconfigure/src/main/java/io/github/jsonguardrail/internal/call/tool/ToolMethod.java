package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.Method;

/**
 * A {@code @Tool} method, as LangChain4j's executor holds it.
 *
 * @param bean the object that is called, which may be a proxy
 * @param declared the method that has the annotations
 * @param invoked the method that is called, which may be the proxy's
 * @param propagatesExceptions whether the tool's exception goes to the service's error
 * handler. Otherwise its message is the result.
 */
public record ToolMethod(Object bean, Method declared, Method invoked, boolean propagatesExceptions) {

}
