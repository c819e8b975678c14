package io.github.jsonguardrail.internal.call.tool;

import java.util.List;

import org.jspecify.annotations.Nullable;

/**
 * The values that a tool's method is about to get.
 *
 * @param target the object behind any proxy, whose class a validator reads
 * @param values a value for each of the method's parameters, the injected ones included
 */
record MethodArguments(Object target, List<@Nullable Object> values) {

}
