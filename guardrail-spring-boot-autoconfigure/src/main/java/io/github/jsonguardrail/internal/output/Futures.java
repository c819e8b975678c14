package io.github.jsonguardrail.internal.output;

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

	/**
	 * Returns the type of a future's value, or the type itself if it is no future.
	 */
	public static Type content(Type type) {
		return (type instanceof ParameterizedType future
				&& (future.getRawType() == CompletableFuture.class || future.getRawType() == CompletionStage.class))
						? future.getActualTypeArguments()[0] : type;
	}

}
