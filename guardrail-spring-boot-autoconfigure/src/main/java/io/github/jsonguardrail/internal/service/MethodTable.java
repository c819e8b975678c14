package io.github.jsonguardrail.internal.service;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import dev.langchain4j.invocation.InvocationContext;
import org.jspecify.annotations.Nullable;

/**
 * The guarded methods of one service. An invocation names its method but not the
 * overload, which is told by the return type and the arguments.
 */
final class MethodTable {

	private final Map<Method, GuardedMethod> guarded;

	private final Map<String, List<Method>> overloads;

	private final Set<Type> valueTypes;

	MethodTable(Class<?> service, List<GuardedMethod> methods) {
		this.guarded = methods.stream().collect(Collectors.toMap(GuardedMethod::method, Function.identity()));
		this.overloads = Arrays.stream(service.getMethods())
			.filter(ReturnKind::isAnsweredByModel)
			.collect(Collectors.groupingBy(Method::getName));
		this.valueTypes = methods.stream()
			.filter((method) -> method.kind().isValue() && !method.kind().streams())
			.map((method) -> ReturnKind.delivered(method.method().getGenericReturnType()))
			.collect(Collectors.toSet());

		methods.forEach(this::requireDistinguishable);
	}

	private void requireDistinguishable(GuardedMethod guardedMethod) {
		Method method = guardedMethod.method();
		for (Method other : this.overloads.getOrDefault(method.getName(), List.of())) {
			if (!other.equals(method) && other.getGenericReturnType().equals(method.getGenericReturnType())
					&& takeTheSameArguments(method, other) && !areAlike(guardedMethod, this.guarded.get(other))) {
				throw new IllegalArgumentException("The overloads of " + guardedMethod
						+ " are guarded differently, but can take the same arguments, so their calls cannot be told apart");
			}
		}
	}

	private static boolean areAlike(GuardedMethod one, @Nullable GuardedMethod other) {
		return other != null && one.guard().name().equals(other.guard().name())
				&& one.guard().format().outline().equals(other.guard().format().outline())
				&& CallSources.markedIn(one.method()).equals(CallSources.markedIn(other.method()));
	}

	private static boolean takeTheSameArguments(Method one, Method other) {
		List<Class<?>> ones = parameters(one);
		List<Class<?>> others = parameters(other);
		return ones.size() == others.size() && IntStream.range(0, ones.size())
			.allMatch(
					(i) -> ones.get(i).isAssignableFrom(others.get(i)) || others.get(i).isAssignableFrom(ones.get(i)));
	}

	private static List<Class<?>> parameters(Method method) {
		return MethodType.methodType(void.class, method.getParameterTypes()).wrap().parameterList();
	}

	@Nullable GuardedMethod find(InvocationContext invocation) {
		return this.guarded.get(methodOf(invocation));
	}

	/**
	 * Returns the method that was called. Of overloads that fit, a guarded one comes
	 * first.
	 */
	@Nullable Method methodOf(InvocationContext invocation) {
		List<Method> candidates = this.overloads.getOrDefault(invocation.methodName(), List.of());
		Method found = null;
		for (Method method : candidates) {
			if (candidates.size() == 1 || matches(method, invocation)) {
				if (this.guarded.containsKey(method)) {
					return method;
				}
				found = method;
			}
		}
		return found;
	}

	private static boolean matches(Method method, InvocationContext invocation) {
		List<Class<?>> parameters = parameters(method);
		List<Object> arguments = invocation.methodArguments();
		return method.getGenericReturnType().equals(invocation.methodReturnType())
				&& parameters.size() == arguments.size() && IntStream.range(0, arguments.size())
					.allMatch((i) -> arguments.get(i) == null || parameters.get(i).isInstance(arguments.get(i)));
	}

	boolean returnsCheckedValue(@Nullable Object methodKey) {
		GuardedMethod method = (methodKey instanceof Method key) ? this.guarded.get(key) : null;
		return method != null && method.kind().isValue();
	}

	/** Returns whether any guarded method has this return type. */
	boolean anyReturns(Type returnType) {
		return this.guarded.keySet().stream().anyMatch((method) -> method.getGenericReturnType().equals(returnType));
	}

	boolean isCheckedType(Type returnType) {
		return this.valueTypes.contains(ReturnKind.delivered(returnType));
	}

}
