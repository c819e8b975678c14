package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.internal.HandlerWithoutInvocation;
import dev.langchain4j.invocation.DefaultInvocationContext;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationEnd;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.observability.api.event.AiServiceCancelledEvent;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.guardrail.GuardrailService;
import dev.langchain4j.service.output.ServiceOutputParser;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolService;
import dev.langchain4j.spi.services.CompletableFutureAdapter;
import io.github.jsonguardrail.internal.call.tool.ToolChecks;
import io.github.jsonguardrail.internal.call.tool.ToolMethod;
import org.jspecify.annotations.Nullable;

/**
 * All reflection into LangChain4j, which has no public way to change a service that is
 * already built. Fields are found by type where that tells them apart, and a missing one
 * is an error: a service is never left unguarded in silence.
 */
public final class ServiceInternals {

	private static final String DIFFERENT = "This version of LangChain4j is built differently from 1.24.0: ";

	private static final String STREAM_HANDLER = "dev.langchain4j.service.AiServiceStreamingResponseHandler";

	/** The classes whose fields are read, with those of the optional agents. */
	public static final List<String> REFLECTED = List.of("dev.langchain4j.service.DefaultAiServices",
			"dev.langchain4j.service.AiServiceContext", "dev.langchain4j.service.tool.ToolService",
			"dev.langchain4j.service.tool.DefaultToolExecutor", "dev.langchain4j.service.AiServiceTokenStream",
			STREAM_HANDLER, "dev.langchain4j.invocation.DefaultInvocationContext",
			"dev.langchain4j.internal.HandlerWithoutInvocation", "dev.langchain4j.agentic.agent.AgentBuilder",
			"dev.langchain4j.agentic.agent.AgentInvocationHandler", "dev.langchain4j.agentic.internal.AgentExecutor",
			"dev.langchain4j.agentic.internal.PlannerBasedInvocationHandler");

	private final AiServices<?> services;

	private final AiServiceContext context;

	private final Field ended;

	private final Field wrappedHandler;

	private final Field contextConsumer;

	private final Field buffersText;

	ServiceInternals(Object service) {
		this.services = partOf(Proxy.getInvocationHandler(service), AiServices.class);
		this.context = partOf(this.services, AiServiceContext.class);
		this.ended = field(DefaultInvocationContext.class, AtomicBoolean.class);
		Class<?> streamHandler = load(STREAM_HANDLER);
		this.wrappedHandler = field(HandlerWithoutInvocation.class, StreamingChatResponseHandler.class);
		this.contextConsumer = field(streamHandler, "partialResponseWithContextHandler");
		this.buffersText = field(streamHandler, "hasOutputGuardrails");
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

	/**
	 * Replaces the service's parser and guardrails, and adds an adapter for its futures,
	 * so that the caller gets the checked value.
	 * @param wrapper wraps the service's guardrails, which are null until it has built
	 * them
	 */
	@SuppressWarnings("unchecked")
	void install(ServiceOutputParser parser, UnaryOperator<@Nullable GuardrailService> wrapper,
			CompletableFutureAdapter adapter) {
		Object guardrails = read(field(AiServiceContext.class, AtomicReference.class), this.context);
		Object adapters = read(field(this.services.getClass(), "completableFutureAdapters"), this.services);
		// The JVM can refuse to set this final field. That comes first, so that a refusal
		// leaves the service unchanged.
		write(field(this.services.getClass(), ServiceOutputParser.class), this.services, parser);
		((AtomicReference<@Nullable GuardrailService>) guardrails).updateAndGet(wrapper);
		((Collection<CompletableFutureAdapter>) adapters).add(adapter);
	}

	/** Returns the tools of a service, which need not be guarded. */
	public static ToolService toolsOf(Object service) {
		return partOf(partOf(Proxy.getInvocationHandler(service), AiServices.class),
				AiServiceContext.class).toolService;
	}

	/**
	 * Returns the {@code @Tool} method of an executor, or null where it has none. A
	 * subclass of LangChain4j's executor counts as having none, since its own code must
	 * still run.
	 */
	public static @Nullable ToolMethod methodOf(ToolExecutor executor) {
		if (executor instanceof GuardedToolExecutor guarded) {
			return methodOf(guarded.tool().executor());
		}
		if (executor.getClass() != DefaultToolExecutor.class) {
			return null;
		}
		Function<String, Object> part = (name) -> read(field(DefaultToolExecutor.class, name), executor);
		Method declared = ((DefaultToolExecutor) executor).originalMethod();
		return declared.isAnnotationPresent(Tool.class) ? new ToolMethod(part.apply("object"), declared,
				(Method) part.apply("methodToInvoke"), (boolean) part.apply("propagateToolExecutionExceptions")) : null;
	}

	/**
	 * Returns the values that LangChain4j binds for a tool, without the injected ones.
	 * @return the values, or null where the tool has no method or they do not bind
	 */
	static @Nullable List<@Nullable Object> boundArguments(ToolExecutor executor, ToolExecutionRequest request,
			InvocationContext invocation) {
		if (executor.getClass() != DefaultToolExecutor.class) {
			return null;
		}
		try {
			Method binder = DefaultToolExecutor.class.getDeclaredMethod("prepareArguments", ToolExecutionRequest.class,
					InvocationContext.class);
			binder.setAccessible(true);
			Object[] values = (Object[]) binder.invoke(executor, request, invocation);
			Parameter[] parameters = ((DefaultToolExecutor) executor).originalMethod().getParameters();
			return IntStream.range(0, values.length)
				.filter((i) -> !ToolChecks.isInjected(parameters[i]))
				.mapToObj((i) -> values[i])
				.toList();
		}
		catch (ReflectiveOperationException ex) {
			return null;
		}
	}

	@SuppressWarnings("unchecked")
	ToolServiceParts toolParts() {
		ToolService tools = this.context.toolService;
		Function<String, Object> part = (name) -> read(field(ToolService.class, name), tools);
		return new ToolServiceParts(tools, (Set<ToolProvider>) part.apply("toolProviders"),
				(Map<String, BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>>>) part
					.apply("compensatingExecutors"),
				(Function<ToolExecutionRequest, ToolExecutionResultMessage>) part.apply("toolHallucinationStrategy"));
	}

	/**
	 * Returns the value of the only field of a given type in an object of LangChain4j's.
	 */
	static <V> V partOf(Object owner, Class<V> type) {
		return type.cast(read(field(owner.getClass(), type), owner));
	}

	/**
	 * Returns the value of an agent's field, or null where this kind of agent has none of
	 * that name.
	 */
	static @Nullable Object find(Object owner, String name) {
		return fields(owner.getClass()).anyMatch((field) -> field.getName().equals(name))
				? read(field(owner.getClass(), name), owner) : null;
	}

	/**
	 * Changes the value of an agent's field.
	 */
	@SuppressWarnings("unchecked")
	static <V> void update(Object owner, String name, Function<@Nullable V, @Nullable V> change) {
		Field field = field(owner.getClass(), name);
		V changed = change.apply((V) read(field, owner));
		if (changed != null) {
			write(field, owner, changed);
		}
	}

	/**
	 * Returns whether an invocation has had its last event.
	 */
	boolean hasEnded(InvocationContext invocation) {
		return invocation instanceof DefaultInvocationContext && ((AtomicBoolean) read(this.ended, invocation)).get();
	}

	/**
	 * Ends an invocation as cancelled, unless it has ended.
	 */
	void cancel(InvocationContext invocation) {
		if (InvocationEnd.markEnded(invocation)) {
			this.context.eventListenerRegistrar
				.fireEvent(AiServiceCancelledEvent.builder().invocationContext(invocation).build());
		}
	}

	/**
	 * Returns whether the handler of a token stream passes a handle on to its caller,
	 * with each piece of text as it comes.
	 */
	boolean takesHandle(StreamingChatResponseHandler handler) {
		Object inner = (handler instanceof HandlerWithoutInvocation) ? read(this.wrappedHandler, handler) : handler;
		return this.contextConsumer.getDeclaringClass().isInstance(inner) && read(this.contextConsumer, inner) != null
				&& !(boolean) read(this.buffersText, inner);
	}

	private static Class<?> load(String name) {
		try {
			return Class.forName(name, false, AiServices.class.getClassLoader());
		}
		catch (ClassNotFoundException ex) {
			throw new IllegalStateException(DIFFERENT + "it has no class " + name, ex);
		}
	}

	private static Field field(Class<?> owner, Class<?> type) {
		return field(owner, (field) -> type.isAssignableFrom(field.getType()), "of type " + type.getSimpleName());
	}

	private static Field field(Class<?> owner, String name) {
		return field(owner, (field) -> field.getName().equals(name), "named " + name);
	}

	private static Field field(Class<?> owner, Predicate<Field> filter, String description) {
		List<Field> fields = fields(owner).filter(filter).toList();
		if (fields.size() != 1 || !fields.get(0).trySetAccessible()) {
			throw new IllegalStateException(
					DIFFERENT + owner.getName() + " does not have exactly one accessible field " + description);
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

	private static Stream<Field> fields(Class<?> owner) {
		return Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass)
			.flatMap((level) -> Arrays.stream(level.getDeclaredFields()));
	}

	private static void write(Field field, Object owner, Object value) {
		try {
			field.set(owner, value);
		}
		catch (IllegalAccessException ex) {
			throw new IllegalStateException("The JVM forbids setting " + field
					+ ", which is final. On Java 26 and later, start it with --enable-final-field-mutation=ALL-UNNAMED",
					ex);
		}
	}

}
