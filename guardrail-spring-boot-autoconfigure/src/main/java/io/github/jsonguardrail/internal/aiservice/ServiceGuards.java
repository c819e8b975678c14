package io.github.jsonguardrail.internal.aiservice;

import java.util.List;

import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.guardrail.GuardrailService;
import io.github.jsonguardrail.internal.loop.CallObserver;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts guards on an AI service that is already built.
 */
public final class ServiceGuards {

	private static final Logger logger = LoggerFactory.getLogger(ServiceGuards.class);

	private ServiceGuards() {
	}

	/**
	 * Guards some methods of a service. Attaching again replaces the guards, and wraps
	 * nothing twice.
	 * @throws IllegalArgumentException if two overloads cannot be told apart
	 * @throws IllegalStateException if LangChain4j is not built as expected
	 */
	public static void attach(Object service, List<GuardedMethod> methods, List<CallObserver> observers) {
		ServiceInternals internals = new ServiceInternals(service);
		AiServiceContext context = internals.context();
		InvocationTracker.Plan plan = new InvocationTracker.Plan(new MethodTable(context.aiServiceClass, methods),
				observers);
		if (context.eventListenerRegistrar instanceof InvocationTracker earlier) {
			earlier.replace(plan);
			wrapModels(context, earlier);
			return;
		}
		InvocationTracker calls = new InvocationTracker(internals, plan);
		// First, since it is the one step that the JVM can refuse.
		internals.replaceParser(new CheckedOutputParser(calls));
		GuardrailService built = internals.guardrailService().get();
		internals.guardrailService()
			.set(new CheckingGuardrailService(context.aiServiceClass,
					() -> (built != null) ? built : context.guardrailServiceBuilder.build(), calls));
		context.eventListenerRegistrar = calls;
		wrapModels(context, calls);
		methods.forEach((method) -> warnOfReplay(method, context));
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

	private static void warnOfReplay(GuardedMethod method, AiServiceContext context) {
		if (method.kind() == ReturnKind.TOKEN_STREAM
				&& context.guardrailService().hasOutputGuardrails(method.method())) {
			logger.warn(
					"{} streams tokens and has output guardrails of its own. LangChain4j runs those only where there is a completion handler, and after their reprompt it replays the tokens that they rejected. Read the text from the complete response, or return a Flow.Publisher.",
					method);
		}
	}

}
