package io.github.jsonguardrail.internal.output;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.langchain4j.invocation.InvocationContext;
import org.jspecify.annotations.Nullable;

/**
 * Looks inside the futures that a method may return.
 */
public final class Futures {

	private Futures() {
	}

	public static boolean isFuture(Type type) {
		return type instanceof ParameterizedType future
				&& (future.getRawType() == CompletableFuture.class || future.getRawType() == CompletionStage.class);
	}

	/**
	 * Returns the type of a future's value, or the type itself if it is no future.
	 */
	public static Type content(Type type) {
		return isFuture(type) ? ((ParameterizedType) type).getActualTypeArguments()[0] : type;
	}

	/**
	 * Returns whether LangChain4j can hand a guardrail's value to a call. It throws a
	 * {@code ClassCastException} for one that is not exactly of the method's raw return
	 * class.
	 */
	public static boolean canReturn(@Nullable InvocationContext invocation, Object value) {
		Type type = (invocation != null) ? invocation.methodReturnType() : null;
		return type == null || TypeFactory.rawClass(content(type)) == value.getClass();
	}

}
