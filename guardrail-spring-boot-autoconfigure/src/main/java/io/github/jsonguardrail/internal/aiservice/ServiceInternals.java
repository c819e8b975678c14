package io.github.jsonguardrail.internal.aiservice;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

import dev.langchain4j.invocation.DefaultInvocationContext;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.guardrail.GuardrailService;
import dev.langchain4j.service.output.ServiceOutputParser;
import org.jspecify.annotations.Nullable;

/**
 * All reflection into LangChain4j, which has no public way to change a service that is
 * already built. Fields are found by type, and a missing one is an error: a service is
 * never left unguarded in silence.
 */
public final class ServiceInternals {

	private final AiServices<?> services;

	private final AiServiceContext context;

	private final Field parser;

	private final AtomicReference<@Nullable GuardrailService> guardrailService;

	private final Field ended;

	@SuppressWarnings("unchecked")
	ServiceInternals(Object service) {
		InvocationHandler handler = Proxy.getInvocationHandler(service);
		this.services = (AiServices<?>) read(field(handler.getClass(), AiServices.class), handler);
		this.context = (AiServiceContext) read(field(AiServices.class, AiServiceContext.class), this.services);
		this.parser = field(this.services.getClass(), ServiceOutputParser.class);
		this.guardrailService = (AtomicReference<@Nullable GuardrailService>) read(
				field(AiServiceContext.class, AtomicReference.class), this.context);
		this.ended = field(DefaultInvocationContext.class, AtomicBoolean.class);
	}

	/**
	 * Returns whether an object is a proxy that {@code AiServices} built.
	 */
	public static boolean isAiService(Object candidate) {
		return Proxy.isProxyClass(candidate.getClass())
				&& Proxy.getInvocationHandler(candidate).getClass().getName().startsWith("dev.langchain4j.service.");
	}

	AiServiceContext context() {
		return this.context;
	}

	AtomicReference<@Nullable GuardrailService> guardrailService() {
		return this.guardrailService;
	}

	void replaceParser(ServiceOutputParser replacement) {
		try {
			this.parser.set(this.services, replacement);
		}
		catch (IllegalAccessException ex) {
			throw new IllegalStateException("The JVM forbids setting " + this.parser
					+ ", which is final. On Java 26 and later, start it with --enable-final-field-mutation=ALL-UNNAMED",
					ex);
		}
	}

	/**
	 * Returns whether an invocation has had its last event.
	 */
	boolean hasEnded(InvocationContext invocation) {
		return invocation instanceof DefaultInvocationContext && ((AtomicBoolean) read(this.ended, invocation)).get();
	}

	private static Field field(Class<?> owner, Class<?> type) {
		List<Field> fields = Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass)
			.flatMap((level) -> Arrays.stream(level.getDeclaredFields()))
			.filter((field) -> type.isAssignableFrom(field.getType()))
			.toList();
		if (fields.size() != 1 || !fields.get(0).trySetAccessible()) {
			throw new IllegalStateException("This version of LangChain4j is built differently from 1.24.0: "
					+ owner.getName() + " does not have exactly one accessible field of type " + type.getSimpleName());
		}
		return fields.get(0);
	}

	private static Object read(Field field, Object owner) {
		try {
			return field.get(owner);
		}
		catch (IllegalAccessException ex) {
			throw new IllegalStateException("Cannot read " + field, ex);
		}
	}

}
