package io.github.jsonguardrail.internal.tool;

import java.util.List;
import java.util.Objects;
import java.util.UUID;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.memory.ChatMemoryService;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.HallucinatedToolNameStrategy;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The tools of one service. It puts the stand-ins around them, and where any is checked
 * it also looks after the history that they leave.
 */
public final class ServiceTools {

	private static final Logger logger = LoggerFactory.getLogger(ServiceTools.class);

	private final AiServiceContext context;

	private final ToolServiceParts parts;

	private final ServiceCalls calls;

	/**
	 * These three are as the user built the service, so that nothing is wrapped twice.
	 */
	private final List<AiServiceTool> ownTools;

	private final List<ToolProvider> ownProviders;

	private final @Nullable ChatMemoryService ownMemories;

	/**
	 * Is null where no tool is checked, and the history is left as LangChain4j writes it.
	 */
	private volatile @Nullable ToolHistory history;

	public ServiceTools(AiServiceContext context, ToolServiceParts parts, ServiceCalls calls) {
		this.context = context;
		this.parts = parts;
		this.calls = calls;
		this.ownTools = toolsOf(parts.service());
		this.ownProviders = List.copyOf(parts.providers());
		this.ownMemories = context.chatMemoryService;
		new ToolHandlers(calls).install(parts);
	}

	/** Returns whether a service has any tool, or may be given one. */
	public static boolean anyIn(ToolService service) {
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
	 * @throws UncheckableToolException if a tool is to be checked, and cannot be
	 */
	public void guard(ToolChecks checks) {
		ToolService service = this.parts.service();
		List<AiServiceTool> guarded = this.ownTools.stream().map((tool) -> checks.guard(tool, this.calls)).toList();
		// Asking for each description here makes a bad schema stop the start-up.
		List<ToolDescription> descriptions = guarded.stream()
			.map((tool) -> ((GuardedToolExecutor) tool.toolExecutor()).checked())
			.filter(Objects::nonNull)
			.map(CheckedTool::description)
			.toList();
		service.toolSpecifications().clear();
		for (AiServiceTool tool : guarded) {
			service.toolSpecifications().add(tool.toolSpecification());
			service.toolExecutors().put(tool.name(), tool.toolExecutor());
		}
		this.parts.providers().clear();
		this.ownProviders
			.forEach((provider) -> this.parts.providers().add(new GuardedToolProvider(provider, checks, this.calls)));
		service.hallucinatedToolNameStrategy((request) -> answerUnknownTool(request, checks));
		boolean repairs = checks.settings().reading().repair()
				|| descriptions.stream().anyMatch((tool) -> tool.settings().reading().repair());
		ToolHistory newHistory = checks.applyTo(service) ? ToolHistory.of(repairs) : null;
		this.history = newHistory;
		this.context.chatMemoryService = (newHistory != null && this.ownMemories != null)
				? new MendingMemoryService(this.ownMemories, newHistory, this.calls) : this.ownMemories;
	}

	private ToolExecutionResultMessage answerUnknownTool(ToolExecutionRequest request, ToolChecks checks) {
		UUID id = CurrentInvocation.invocationId();
		ToolLedger ledger = this.calls.ledger(id);
		if (ledger == null || !checks.settings().enabled()
				|| this.parts.unknownToolStrategy() != HallucinatedToolNameStrategy.THROW_EXCEPTION) {
			return this.calls.endingOnFatalError(id, () -> this.parts.unknownToolStrategy().apply(request));
		}
		Rejection rejection = Rejection.ofUnknownTool(request, ledger.offered(), checks.settings());
		ledger.report(checks.environment().observers(), rejection.tool(), rejection.problems());
		return ToolExecutionResultMessage.from(request, ledger.rounds().reject(rejection))
			.toBuilder()
			.isError(true)
			.build();
	}

	/**
	 * Returns a request as the model should get it, and notes it in the call's ledger.
	 */
	public ChatRequest prepare(ChatRequest request, ToolLedger ledger) {
		ToolHistory mender = this.history;
		List<ChatMessage> messages = (mender != null) ? mender.mend(request.messages(), ledger) : request.messages();
		ChatRequest prepared = messages.equals(request.messages()) ? request
				: request.toBuilder().messages(messages).build();
		ledger.requestSent(prepared);
		return prepared;
	}

	/**
	 * Gives a result to each tool call that a failed or cancelled service call has left
	 * in memory without one. It blocks, so that memory is whole before the caller hears
	 * of the end.
	 */
	public void callAborted(ToolLedger ledger) {
		ToolHistory mender = this.history;
		if (mender == null || this.ownMemories == null || !ledger.hasCalledTools()) {
			return;
		}
		try {
			ChatMemory memory = this.ownMemories.getOrCreateChatMemory(ledger.memoryId());
			List<ChatMessage> stored = memory.messages();
			List<ChatMessage> mended = mender.mend(stored, ledger);
			// A store that drops the flag of an error is no reason to write to it.
			if (mended.size() != stored.size()) {
				memory.set(mended);
			}
		}
		catch (Throwable ex) {
			logger.warn("A tool call of {} may have no result in chat memory", this.context.aiServiceClass.getName(),
					ex);
		}
	}

}
