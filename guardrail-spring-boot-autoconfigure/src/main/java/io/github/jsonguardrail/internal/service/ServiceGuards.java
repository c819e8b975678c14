package io.github.jsonguardrail.internal.service;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.guardrail.GuardrailService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.call.tool.ToolChecks;
import io.github.jsonguardrail.internal.call.tool.UncheckableToolException;

/**
 * Puts guards on an AI service that is already built.
 */
public final class ServiceGuards {

	public static final String NO_CONSTRUCTOR = "LangChain4j cannot create a JsonExtractorOutputGuardrail from its class, which does not say the output type";

	public static final String NO_CONSTRUCTOR_REMEDY = "Use @JsonGuardrail in its place, or name a subclass whose constructor has no parameters and passes the type.";

	private static final Logger logger = LoggerFactory.getLogger(ServiceGuards.class);

	private ServiceGuards() {
	}

	/**
	 * Guards some methods of a service, and its tools. Attaching again replaces the
	 * guards, and wraps nothing twice.
	 * @param singleton the name of the singleton bean that is or has the service, if any
	 * @throws IllegalArgumentException if two overloads cannot be told apart
	 * @throws UncheckableToolException if a tool is to be checked, and cannot be
	 * @throws IllegalStateException if LangChain4j is not built as expected
	 */
	public static void attach(Object service, List<GuardedMethod> methods, ToolChecks tools,
			@Nullable String singleton) {
		ServiceInternals internals = new ServiceInternals(service);
		AiServiceContext context = internals.context();
		MethodTable table = new MethodTable(context.aiServiceClass, methods);
		if (context.eventListenerRegistrar instanceof InvocationTracker earlier) {
			earlier.replace(table);
			wrapModels(context, earlier);
			earlier.guardTools(tools, singleton);
			return;
		}
		InvocationTracker calls = new InvocationTracker(internals, table);
		internals.install(new CheckedOutputParser(calls),
				(built) -> new CheckingGuardrailService(() -> (built != null) ? built : ownGuardrails(context), calls),
				new ReturnedFutures(calls));
		context.eventListenerRegistrar = calls;
		BiFunction<ChatRequest, Object, ChatRequest> transformer = context.chatRequestTransformer;
		context.chatRequestTransformer = (request, memoryId) -> calls
			.endingOnFatalError(CurrentInvocation.invocationId(), () -> transformer.apply(request, memoryId));
		wrapModels(context, calls);
		calls.guardTools(tools, singleton);
		methods.forEach((method) -> warnOfRejectedTokens(method, context));
	}

	/**
	 * Returns what wraps a model that a guarded service is given later.
	 */
	static UnaryOperator<Object> modelGuard(Object service, boolean streaming) {
		InvocationTracker calls = (InvocationTracker) new ServiceInternals(service).context().eventListenerRegistrar;
		return (model) -> (model instanceof GuardedChatModel || model instanceof GuardedStreamingChatModel) ? model
				: streaming ? new GuardedStreamingChatModel((StreamingChatModel) model, calls)
						: new GuardedChatModel((ChatModel) model, calls);
	}

	private static GuardrailService ownGuardrails(AiServiceContext context) {
		try {
			return context.guardrailServiceBuilder.build();
		}
		catch (RuntimeException ex) {
			if (ex.getCause() instanceof NoSuchMethodException missing
					&& String.valueOf(missing.getMessage()).startsWith(JsonExtractorOutputGuardrail.class.getName())) {
				throw new IllegalStateException(NO_CONSTRUCTOR + ". " + NO_CONSTRUCTOR_REMEDY, ex);
			}
			throw ex;
		}
	}

	private static void wrapModels(AiServiceContext context, InvocationTracker calls) {
		if (context.chatModel != null && !(context.chatModel instanceof GuardedChatModel)) {
			context.chatModel = new GuardedChatModel(context.chatModel, calls);
		}
		if (context.streamingChatModel != null && !(context.streamingChatModel instanceof GuardedStreamingChatModel)) {
			context.streamingChatModel = new GuardedStreamingChatModel(context.streamingChatModel, calls);
		}
		if (context.moderationModel != null && !(context.moderationModel instanceof WatchedModerationModel)) {
			context.moderationModel = new WatchedModerationModel(context.moderationModel, calls);
		}
	}

	private static void warnOfRejectedTokens(GuardedMethod method, AiServiceContext context) {
		if (method.kind() == ReturnKind.TOKEN_STREAM
				&& context.guardrailService().hasOutputGuardrails(method.method())) {
			logger.warn(
					"{} streams tokens and has output guardrails of its own. LangChain4j runs those only where there is a completion handler, and after their reprompt it replays the tokens that they rejected. Read the text from the complete response, or return a Flow.Publisher.",
					method);
		}
	}

}
