package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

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

}
