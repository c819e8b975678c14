package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Flow;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.TypeUtils;
import dev.langchain4j.service.memory.ChatMemoryAccess;
import dev.langchain4j.spi.ServiceHelper;
import dev.langchain4j.spi.services.CompletableFutureAdapter;
import dev.langchain4j.spi.services.PublisherAdapter;
import dev.langchain4j.spi.services.TokenStreamAdapter;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.internal.guard.Futures;

/**
 * What an AI service method hands to its caller, inside any future or {@code Result}.
 */
public enum ReturnKind {

	/**
	 * An object, collection, map or {@code Optional}, or a {@link Checked} of anything.
	 */
	VALUE,

	/** An enum, boolean, number, date or the like, which is guarded only on request. */
	SCALAR,

	/** A {@link TypedStream}. */
	TYPED_STREAM,

	/** The reply's text, or the message that holds it. */
	TEXT,

	/** A {@code TokenStream}, or what is adapted from one, such as a {@code Flux}. */
	TOKEN_STREAM,

	/** A {@code Flow.Publisher}, or what is adapted from one. */
	PUBLISHER,

	/** Nothing, or an image: these are left to LangChain4j. */
	OTHER;

	private static final Set<Class<?>> TEXTS = Set.of(String.class, AiMessage.class, ChatResponse.class,
			Response.class);

	private static final List<Class<?>> SCALARS = List.of(Number.class, Boolean.class, Character.class, Enum.class,
			Date.class, TemporalAccessor.class, UUID.class);

	private static final Collection<TokenStreamAdapter> TOKEN_STREAMS = ServiceHelper
		.loadFactories(TokenStreamAdapter.class);

	private static final Collection<PublisherAdapter> PUBLISHERS = ServiceHelper.loadFactories(PublisherAdapter.class);

	private static final Collection<CompletableFutureAdapter> FUTURES = ServiceHelper
		.loadFactories(CompletableFutureAdapter.class);

	/**
	 * Returns whether the model answers a method, as it does not a default or static one.
	 */
	public static boolean isAnsweredByModel(Method method) {
		return Modifier.isAbstract(method.getModifiers()) && method.getDeclaringClass() != ChatMemoryAccess.class;
	}

	static boolean isTypedStream(Type type) {
		return ((type instanceof ParameterizedType generic) ? generic.getRawType() : type) == TypedStream.class;
	}

	public static ReturnKind of(Type returnType) {
		if (isTypedStream(returnType)) {
			return TYPED_STREAM;
		}
		if (isChecked(returnType)) {
			return VALUE;
		}
		Type content = content(returnType);
		// LangChain4j refuses a type variable or a generic array at the call.
		if (!(content instanceof Class || content instanceof ParameterizedType)) {
			return OTHER;
		}
		Class<?> raw = TypeUtils.getRawClass(content);
		if (raw == TokenStream.class
				|| TOKEN_STREAMS.stream().anyMatch((adapter) -> adapter.canAdaptTokenStreamTo(content))) {
			return TOKEN_STREAM;
		}
		if (raw == Flow.Publisher.class || PUBLISHERS.stream().anyMatch((adapter) -> adapter.canAdapt(content))) {
			return PUBLISHER;
		}
		if (TEXTS.contains(raw)) {
			return TEXT;
		}
		Class<?> element = Collection.class.isAssignableFrom(raw) ? TypeUtils.resolveFirstGenericParameterClass(content)
				: null;
		if (raw == void.class || raw == Void.class || TypeUtils.isImageType((element != null) ? element : raw)) {
			return OTHER;
		}
		return isScalar(raw) ? SCALAR : VALUE;
	}

	/**
	 * Returns whether the caller gets the object that was checked, and not its text.
	 */
	public boolean isValue() {
		return this == VALUE || this == SCALAR || this == TYPED_STREAM;
	}

	public boolean streams() {
		return this == TYPED_STREAM || this == TOKEN_STREAM || this == PUBLISHER;
	}

	public static boolean isScalar(Class<?> type) {
		return type.isPrimitive() || type == String.class
				|| SCALARS.stream().anyMatch((scalar) -> scalar.isAssignableFrom(type));
	}

	/**
	 * Returns whether a type is a future, or is adapted from one, as a {@code Mono} is.
	 */
	static boolean isFuture(Type type) {
		return Futures.isFuture(type) || (type instanceof ParameterizedType
				&& FUTURES.stream().anyMatch((adapter) -> adapter.canAdapt(type)));
	}

	/**
	 * Returns whether the caller gets a {@link Checked}, on its own or in any wrapper.
	 */
	public static boolean isChecked(Type returnType) {
		return delivered(returnType) instanceof ParameterizedType checked && checked.getRawType() == Checked.class;
	}

	/** Returns the type that the model answers with: the one inside all the wrappers. */
	public static Type content(Type returnType) {
		Type delivered = delivered(returnType);
		return isChecked(returnType) ? ((ParameterizedType) delivered).getActualTypeArguments()[0] : delivered;
	}

	/** Returns the type inside any future, {@code Result} or {@link TypedStream}. */
	static Type delivered(Type returnType) {
		Type type = isFuture(returnType) ? ((ParameterizedType) returnType).getActualTypeArguments()[0] : returnType;
		return (type instanceof ParameterizedType result
				&& (result.getRawType() == Result.class || result.getRawType() == TypedStream.class))
						? result.getActualTypeArguments()[0] : type;
	}

}
