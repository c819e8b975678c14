package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.image.Image;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.internal.Exceptions;
import dev.langchain4j.internal.Json;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.spi.ServiceHelper;
import dev.langchain4j.spi.services.CompletableFutureAdapter;
import org.jspecify.annotations.Nullable;

/**
 * Calls a tool's method with values that are already bound. LangChain4j's executor would
 * bind the text again, and differently: it takes a {@code BigDecimal} through a
 * {@code double}. Results and exceptions come out as they do from that executor.
 *
 * @param method the method
 * @param values a value for each of its parameters
 */
record MethodInvoker(ToolMethod method, List<@Nullable Object> values) implements ToolExecutor {

	private static final Collection<CompletableFutureAdapter> ADAPTERS = ServiceHelper
		.loadFactories(CompletableFutureAdapter.class);

	@Override
	public String execute(ToolExecutionRequest request, Object memoryId) {
		return call().resultText();
	}

	@Override
	public ToolExecutionResult executeWithContext(ToolExecutionRequest request, InvocationContext context) {
		return call();
	}

	@Override
	public CompletableFuture<ToolExecutionResult> executeAsync(ToolExecutionRequest request,
			InvocationContext context) {
		return invoke();
	}

	/** Calls the method, and waits for a future that it returns. */
	ToolExecutionResult call() {
		try {
			return invoke().join();
		}
		catch (CompletionException ex) {
			throw (ex.getCause() instanceof RuntimeException cause) ? cause : ex;
		}
	}

	private CompletableFuture<ToolExecutionResult> invoke() {
		Method invoked = this.method.invoked();
		Object returned;
		try {
			invoked.trySetAccessible();
			returned = invoked.invoke(this.method.bean(), this.values.toArray());
		}
		catch (IllegalAccessException ex) {
			return CompletableFuture.failedFuture(new IllegalStateException("Cannot call the tool " + invoked, ex));
		}
		catch (InvocationTargetException ex) {
			return failed(ex.getTargetException());
		}
		CompletionStage<?> future = asFuture(returned, invoked.getGenericReturnType());
		if (future == null) {
			return CompletableFuture.completedFuture(toResult(returned, invoked.getReturnType()));
		}
		Type content = (invoked.getGenericReturnType() instanceof ParameterizedType generic)
				? generic.getActualTypeArguments()[0] : Object.class;
		return future
			.handle((value, error) -> (error != null) ? failed(Exceptions.unwrapCompletionException(error))
					: CompletableFuture.completedFuture(toResult(value, content)))
			.thenCompose(Function.identity())
			.toCompletableFuture();
	}

	private static @Nullable CompletionStage<?> asFuture(@Nullable Object returned, Type type) {
		if (returned == null || returned instanceof CompletionStage) {
			return (CompletionStage<?>) returned;
		}
		for (CompletableFutureAdapter adapter : ADAPTERS) {
			if (adapter.canAdapt(type)) {
				return adapter.toCompletableFuture(returned);
			}
		}
		return null;
	}

	private CompletableFuture<ToolExecutionResult> failed(Throwable thrown) {
		if (this.method.propagatesExceptions()) {
			return CompletableFuture.failedFuture(new ToolExecutionException(thrown));
		}
		return CompletableFuture.completedFuture(ToolExecutionResult.builder()
			.isError(true)
			.resultText(Objects.requireNonNullElse(thrown.getMessage(), thrown.getClass().getName()))
			.build());
	}

	private static ToolExecutionResult toResult(@Nullable Object returned, Type type) {
		ToolExecutionResult.Builder result = ToolExecutionResult.builder().result(returned);
		List<Content> contents = contentsOf(returned);
		if (contents != null) {
			return result.resultContents(contents).build();
		}
		return result
			.resultTextSupplier(() -> (type == void.class || type == Void.class) ? "Success"
					: (type == String.class) ? String.valueOf(returned) : Json.toJson(returned))
			.build();
	}

	private static @Nullable List<Content> contentsOf(@Nullable Object returned) {
		if (returned instanceof Image image) {
			return List.of(ImageContent.from(image));
		}
		if (returned instanceof Content content) {
			return List.of(content);
		}
		if (returned instanceof Collection<?> all && !all.isEmpty() && all.iterator().next() instanceof Content) {
			return all.stream().map(Content.class::cast).toList();
		}
		return (returned instanceof Content[] all) ? List.of(all) : null;
	}

}
