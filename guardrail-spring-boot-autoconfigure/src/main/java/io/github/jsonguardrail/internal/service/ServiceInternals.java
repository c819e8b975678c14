package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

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
import dev.langchain4j.service.AiServiceTokenStream;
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
 * The private parts of one AI service. LangChain4j has no public way to change a service
 * that is already built. Each member that a call will need is looked up when the service
 * is guarded, so that a missing one stops the start-up.
 */
public final class ServiceInternals {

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

	private final Method binder;

	ServiceInternals(Object service) {
		this.services = Members.read(Proxy.getInvocationHandler(service), AiServices.class);
		this.context = Members.read(this.services, AiServiceContext.class);
		this.ended = Members.field(DefaultInvocationContext.class, AtomicBoolean.class);
		Class<?> streamHandler = Members.classNamed(STREAM_HANDLER, AiServices.class);
		this.wrappedHandler = Members.field(HandlerWithoutInvocation.class, StreamingChatResponseHandler.class);
		this.contextConsumer = Members.field(streamHandler, "partialResponseWithContextHandler");
		this.buffersText = Members.field(streamHandler, "hasOutputGuardrails");
		this.binder = Members.method(DefaultToolExecutor.class, "prepareArguments", ToolExecutionRequest.class,
				InvocationContext.class);
		// ServiceStreamAdapter reads these two at each call.
		Members.field(AiServiceTokenStream.class, InvocationContext.class);
		Members.field(AiServiceTokenStream.class, AiServiceContext.class);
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
		Object guardrails = Members.read(this.context, AtomicReference.class);
		Object adapters = Members.read(this.services, "completableFutureAdapters");
		// The JVM can refuse to set this final field. That comes first, so that a refusal
		// leaves the service unchanged.
		Members.write(this.services, Members.field(this.services.getClass(), ServiceOutputParser.class), parser);
		((AtomicReference<@Nullable GuardrailService>) guardrails).updateAndGet(wrapper);
		((Collection<CompletableFutureAdapter>) adapters).add(adapter);
	}

	/** Returns the tools of a service, which need not be guarded. */
	public static ToolService toolsOf(Object service) {
		return Members.read(Members.read(Proxy.getInvocationHandler(service), AiServices.class),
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
		Method declared = ((DefaultToolExecutor) executor).originalMethod();
		return declared.isAnnotationPresent(Tool.class) ? new ToolMethod(Members.read(executor, "object"), declared,
				(Method) Members.read(executor, "methodToInvoke"),
				(boolean) Members.read(executor, "propagateToolExecutionExceptions")) : null;
	}

	/**
	 * Returns the values that LangChain4j binds for a tool, without the injected ones.
	 * @return the values, or null where the tool has no method or they do not bind
	 */
	@Nullable List<@Nullable Object> boundArguments(ToolExecutor executor, ToolExecutionRequest request,
			InvocationContext invocation) {
		if (executor.getClass() != DefaultToolExecutor.class) {
			return null;
		}
		try {
			Object[] values = (Object[]) this.binder.invoke(executor, request, invocation);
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
		return new ToolServiceParts(tools, (Set<ToolProvider>) Members.read(tools, "toolProviders"),
				(Map<String, BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>>>) Members.read(tools,
						"compensatingExecutors"),
				(Function<ToolExecutionRequest, ToolExecutionResultMessage>) Members.read(tools,
						"toolHallucinationStrategy"));
	}

	/**
	 * Returns whether an invocation has had its last event.
	 */
	boolean hasEnded(InvocationContext invocation) {
		return invocation instanceof DefaultInvocationContext
				&& ((AtomicBoolean) Members.read(invocation, this.ended)).get();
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
		Object inner = (handler instanceof HandlerWithoutInvocation) ? Members.read(handler, this.wrappedHandler)
				: handler;
		return this.contextConsumer.getDeclaringClass().isInstance(inner)
				&& Members.read(inner, this.contextConsumer) != null
				&& !(boolean) Members.read(inner, this.buffersText);
	}

}
