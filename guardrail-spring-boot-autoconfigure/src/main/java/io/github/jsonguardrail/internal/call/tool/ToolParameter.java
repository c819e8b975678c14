package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.invocation.LangChain4jManaged;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a tool's method, read by LangChain4j's conventions.
 *
 * @param index its position among all the method's parameters
 * @param parameter the parameter
 */
record ToolParameter(int index, Parameter parameter) {

	static List<ToolParameter> allOf(Method method) {
		Parameter[] parameters = method.getParameters();
		return IntStream.range(0, parameters.length).mapToObj((i) -> new ToolParameter(i, parameters[i])).toList();
	}

	/** Returns the name that the model gives it by. */
	String name() {
		return annotation().map(P::name).filter((name) -> !name.isBlank()).orElseGet(this.parameter::getName);
	}

	/** Returns its type, with the values that a subclass gives to type variables. */
	JavaType typeIn(Class<?> owner) {
		TypeFactory types = TypeFactory.defaultInstance();
		Class<?> declarer = this.parameter.getDeclaringExecutable().getDeclaringClass();
		return types.resolveMemberType(this.parameter.getParameterizedType(),
				types.constructType(owner).findSuperType(declarer).getBindings());
	}

	Optional<String> description() {
		return annotation().map((p) -> p.description().isBlank() ? p.value() : p.description())
			.filter((text) -> !text.isBlank());
	}

	Optional<String> defaultValue() {
		return annotation().map(P::defaultValue).filter((text) -> !text.equals(P.NO_DEFAULT));
	}

	/** Returns whether {@code @P} lets the model leave it out. */
	boolean isMarkedOptional() {
		return defaultValue().isPresent() || !annotation().map(P::required).orElse(true);
	}

	/** Returns what gives its value, or null where the model does. */
	@Nullable Function<InvocationContext, @Nullable Object> injector() {
		Class<?> type = this.parameter.getType();
		if (this.parameter.isAnnotationPresent(ToolMemoryId.class)) {
			return InvocationContext::chatMemoryId;
		}
		if (InvocationParameters.class.isAssignableFrom(type)) {
			return InvocationContext::invocationParameters;
		}
		if (type == InvocationContext.class) {
			return (invocation) -> invocation;
		}
		return LangChain4jManaged.class.isAssignableFrom(type)
				? (invocation) -> invocation.managedParameters().get(type) : null;
	}

	boolean isInjected() {
		return injector() != null;
	}

	/**
	 * Returns a problem of this argument with its path from the start of all arguments.
	 */
	Problem locate(Problem problem) {
		return new Problem(JsonPath.ROOT.key(name()) + problem.path().substring(1), problem.kind(), problem.message());
	}

	private Optional<P> annotation() {
		return Optional.ofNullable(this.parameter.getAnnotation(P.class));
	}

}
