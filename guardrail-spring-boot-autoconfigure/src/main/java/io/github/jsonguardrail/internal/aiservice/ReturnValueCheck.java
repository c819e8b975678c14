package io.github.jsonguardrail.internal.aiservice;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

import dev.langchain4j.service.Result;
import io.github.jsonguardrail.internal.check.Check;
import io.github.jsonguardrail.internal.check.ConstraintCheck;
import io.github.jsonguardrail.internal.jackson.MethodConstraints;
import jakarta.validation.Validator;
import jakarta.validation.valueextraction.ExtractedValue;
import jakarta.validation.valueextraction.UnwrapByDefault;
import jakarta.validation.valueextraction.ValueExtractor;
import org.jspecify.annotations.Nullable;

/**
 * Checks the constraints that a service method puts on its answer. A validator judges a
 * return value, so the answer is put back into the wrappers that the method declares.
 */
public final class ReturnValueCheck {

	private ReturnValueCheck() {
	}

	/**
	 * Returns the check, which takes the value inside the wrappers. Call it only for
	 * constraints that are {@link MethodConstraints#checked() checked}: without any,
	 * Jakarta Validation may be absent.
	 * @param source the validator, or null for the default one
	 */
	public static Check of(MethodConstraints constraints, @Nullable Supplier<? extends Validator> source) {
		Method method = constraints.method();
		Object service = standIn(method.getDeclaringClass());
		List<ValueExtractor<?>> extractors = constraints.needsExtractors()
				? List.of(new ResultExtractor(), new StageExtractor()) : List.of();
		return ConstraintCheck.of(constraints.slot().shape(), source, extractors,
				(validator, value) -> validator.forExecutables()
					.validateReturnValue(service, method, wrap(value, constraints.wrappers())));
	}

	/**
	 * A validator wants the object that the method was called on, but only for its class.
	 */
	private static Object standIn(Class<?> service) {
		Object identity = new Object();
		return Proxy.newProxyInstance(service.getClassLoader(), new Class<?>[] { service },
				(proxy, method, arguments) -> switch (method.getName()) {
					case "equals" -> proxy == arguments[0];
					case "hashCode", "toString" -> method.invoke(identity);
					default -> throw new UnsupportedOperationException(method.getName());
				});
	}

	private static Object wrap(Object value, List<Class<?>> wrappers) {
		if (wrappers.isEmpty()) {
			return value;
		}
		Object content = wrap(value, wrappers.subList(1, wrappers.size()));
		if (wrappers.get(0) == Optional.class) {
			return (content instanceof Optional) ? content : Optional.of(content);
		}
		return (wrappers.get(0) == Result.class) ? Result.builder().content(content).build()
				: CompletableFuture.completedFuture(content);
	}

	@UnwrapByDefault
	private static final class ResultExtractor implements ValueExtractor<Result<@ExtractedValue ?>> {

		@Override
		public void extractValues(Result<?> result, ValueReceiver receiver) {
			receiver.value(null, result.content());
		}

	}

	@UnwrapByDefault
	private static final class StageExtractor implements ValueExtractor<CompletionStage<@ExtractedValue ?>> {

		@Override
		public void extractValues(CompletionStage<?> stage, ValueReceiver receiver) {
			receiver.value(null, stage.toCompletableFuture().join());
		}

	}

}
