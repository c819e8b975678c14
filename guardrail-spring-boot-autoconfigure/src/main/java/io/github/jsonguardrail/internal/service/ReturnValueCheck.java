package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;

import dev.langchain4j.service.Result;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.internal.guard.Check;
import io.github.jsonguardrail.internal.guard.CheckedValue;
import io.github.jsonguardrail.internal.guard.ConstraintCheck;
import io.github.jsonguardrail.internal.shape.jackson.MethodConstraints;
import io.github.jsonguardrail.problem.Problem;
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
				? List.of(new ResultExtractor(), new StageExtractor(), new CheckedExtractor(), new StreamExtractor())
				: List.of();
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
		if (wrappers.get(0) == Checked.class) {
			return CheckedValue.of(content);
		}
		if (wrappers.get(0) == TypedStream.class) {
			return new FinishedStream(content);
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

	@UnwrapByDefault
	private static final class CheckedExtractor implements ValueExtractor<Checked<@ExtractedValue ?>> {

		@Override
		public void extractValues(Checked<?> checked, ValueReceiver receiver) {
			receiver.value(null, checked.value());
		}

	}

	@UnwrapByDefault
	private static final class StreamExtractor implements ValueExtractor<TypedStream<@ExtractedValue ?>> {

		@Override
		public void extractValues(TypedStream<?> stream, ValueReceiver receiver) {
			receiver.value(null, stream.start().join());
		}

	}

	/** Holds a value for the validator, which may ask for it more than once. */
	private record FinishedStream(Object value) implements TypedStream<Object> {

		@Override
		public TypedStream<Object> onPreview(Consumer<? super Object> listener) {
			return this;
		}

		@Override
		public TypedStream<Object> onRetry(Consumer<List<Problem>> listener) {
			return this;
		}

		@Override
		public CompletableFuture<Object> start() {
			return CompletableFuture.completedFuture(this.value);
		}

	}

}
