package io.github.jsonguardrail.internal.service;

import java.util.List;
import java.util.UUID;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.memory.ChatMemoryService;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.HallucinatedToolNameStrategy;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolService;
import io.github.jsonguardrail.internal.call.CallRecord;
import io.github.jsonguardrail.internal.call.tool.GuardedTool;
import io.github.jsonguardrail.internal.call.tool.ToolChecks;
import io.github.jsonguardrail.internal.call.tool.ToolDispatcher;
import io.github.jsonguardrail.internal.call.tool.ToolHistory;
import io.github.jsonguardrail.internal.call.tool.UncheckableToolException;
import org.jspecify.annotations.Nullable;

/**
 * The tools of one service. It puts the stand-ins around them, and looks after the
 * history that they leave.
 */
final class ServiceTools {

	private final AiServiceContext context;

	private final ToolServiceParts parts;

	private final InvocationTracker calls;

	/**
	 * The tools, providers and memories as the user gave them, so that guarding a service
	 * again wraps nothing twice.
	 */
	private final List<AiServiceTool> ownTools;

	private final List<ToolProvider> ownProviders;

	private final @Nullable ChatMemoryService ownMemories;

	/** The name of the service's singleton bean, which stays when it is guarded again. */
	private @Nullable String bean;

	private volatile ToolDispatcher dispatcher;

	private volatile ToolHistory history = new ToolHistory(false);

	ServiceTools(AiServiceContext context, ToolServiceParts parts, InvocationTracker calls, ToolChecks checks) {
		this.dispatcher = new ToolDispatcher(context.aiServiceClass, null, parts.service(), checks);
		this.context = context;
		this.parts = parts;
		this.calls = calls;
		this.ownTools = toolsOf(parts.service());
		this.ownProviders = List.copyOf(parts.providers());
		this.ownMemories = context.chatMemoryService;
		new ToolHandlers(calls).install(parts);
	}

	/** Returns whether a service has any tool, or may be given one. */
	static boolean anyIn(ToolService service) {
		return !service.toolExecutors().isEmpty() || !service.toolProviders().isEmpty();
	}

	private static List<AiServiceTool> toolsOf(ToolService service) {
		return service.toolSpecifications()
			.stream()
			.map((specification) -> AiServiceTool.builder()
				.toolSpecification(specification)
				.toolExecutor(service.toolExecutors().get(specification.name()))
				.build())
			.toList();
	}

	/**
	 * Guards the tools. Doing so again replaces the checks.
	 * @param singleton the name of the service's singleton bean, if it has one
	 * @throws UncheckableToolException if a tool is to be checked or held, and cannot be
	 */
	void guard(ToolChecks checks, @Nullable String singleton) {
		this.bean = (this.bean != null) ? this.bean : singleton;
		ToolService service = this.parts.service();
		this.dispatcher = new ToolDispatcher(this.context.aiServiceClass, this.bean, service, checks);
		List<AiServiceTool> guarded = this.ownTools.stream().map(this::guard).toList();
		this.history = this.dispatcher
			.historyFor(guarded.stream().map((tool) -> ((GuardedToolExecutor) tool.toolExecutor()).tool()).toList());
		service.toolSpecifications().clear();
		for (AiServiceTool tool : guarded) {
			service.toolSpecifications().add(tool.toolSpecification());
			service.toolExecutors().put(tool.name(), tool.toolExecutor());
		}
		this.parts.providers().clear();
		this.ownProviders
			.forEach((provider) -> this.parts.providers().add(new GuardedToolProvider(provider, this.calls)));
		service.hallucinatedToolNameStrategy(this::answerUnknownTool);
		if (this.ownMemories != null) {
			this.context.chatMemoryService = new MendingMemoryService(this.ownMemories, this.history, this.calls);
		}
	}

	/** Returns a tool behind its stand-in, as the service's model is to see it. */
	AiServiceTool guard(AiServiceTool tool) {
		ModelProvider provider = (this.context.chatModel != null) ? this.context.chatModel.provider()
				: (this.context.streamingChatModel != null) ? this.context.streamingChatModel.provider() : null;
		GuardedTool guarded = this.dispatcher.guard(tool, provider);
		return tool.toBuilder()
			.toolSpecification(guarded.specification())
			.toolExecutor(new GuardedToolExecutor(guarded, this.calls))
			.build();
	}

	ToolDispatcher dispatcher() {
		return this.dispatcher;
	}

	private ToolExecutionResultMessage answerUnknownTool(ToolExecutionRequest request) {
		UUID id = CurrentInvocation.invocationId();
		CallRecord call = this.calls.recordOf(id);
		if (call == null || !this.dispatcher.checksAllTools()
				|| this.parts.unknownToolStrategy() != HallucinatedToolNameStrategy.THROW_EXCEPTION) {
			return this.calls.endingOnFatalError(id, () -> this.parts.unknownToolStrategy().apply(request));
		}
		return this.dispatcher.rejectUnknownTool(call, request);
	}

	/** Returns a request with a history that providers accept. */
	ChatRequest mend(ChatRequest request, CallRecord call) {
		List<ChatMessage> messages = call.history()
			.mend(request.messages(), (added) -> this.history.mend(added, call.runs()));
		return messages.equals(request.messages()) ? request : request.toBuilder().messages(messages).build();
	}

	/** Leaves the memory of a failed or cancelled call fit for the next question. */
	void callAborted(CallRecord call) {
		Object memoryId = call.input().memoryId();
		if (memoryId != null && this.context.chatMemoryService instanceof MendingMemoryService memories) {
			memories.close(call, memoryId);
		}
	}

}
