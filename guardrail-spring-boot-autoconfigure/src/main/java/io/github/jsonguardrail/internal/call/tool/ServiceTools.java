package io.github.jsonguardrail.internal.call.tool;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;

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
import io.github.jsonguardrail.internal.call.ToolRounds;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * The tools of one service. It puts the stand-ins around them, and looks after the
 * history that they leave.
 */
public final class ServiceTools {

	/**
	 * How many names of provided tools may become tags, since a provider has any number.
	 */
	private static final int MAX_PROVIDED_NAMES = 100;

	private static final String OTHER_TOOL = "(other)";

	private final Set<String> providedNames = new HashSet<>();

	private final AiServiceContext context;

	private final ToolServiceParts parts;

	private final ServiceCalls calls;

	/**
	 * These three are as the user built the service, so that nothing is wrapped twice.
	 */
	private final List<AiServiceTool> ownTools;

	private final List<ToolProvider> ownProviders;

	private final @Nullable ChatMemoryService ownMemories;

	private volatile ToolChecks checks;

	private volatile ToolHistory history = ToolHistory.of(false);

	public ServiceTools(AiServiceContext context, ToolServiceParts parts, ServiceCalls calls, ToolChecks checks) {
		this.checks = checks;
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
		this.checks = checks;
		ToolService service = this.parts.service();
		List<AiServiceTool> guarded = this.ownTools.stream().map(this::guard).toList();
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
			.forEach((provider) -> this.parts.providers().add(new GuardedToolProvider(provider, this.calls)));
		service.hallucinatedToolNameStrategy(this::answerUnknownTool);
		// LangChain4j itself runs an unchecked tool despite a slip such as a trailing
		// comma.
		boolean repairs = checks.settings().reading().repair()
				|| (!checks.settings().enabled() && descriptions.isEmpty())
				|| descriptions.stream().anyMatch((tool) -> tool.settings().reading().repair());
		this.history = ToolHistory.of(repairs);
		if (this.ownMemories != null) {
			this.context.chatMemoryService = new MendingMemoryService(this.ownMemories, this.history, this.calls);
		}
	}

	/** Returns a tool behind its stand-in, as the service's model is to see it. */
	AiServiceTool guard(AiServiceTool tool) {
		ModelProvider provider = (this.context.chatModel != null) ? this.context.chatModel.provider()
				: (this.context.streamingChatModel != null) ? this.context.streamingChatModel.provider() : null;
		return this.checks.guard(tool, this.calls, provider);
	}

	ToolChecks checks() {
		return this.checks;
	}

	private ToolExecutionResultMessage answerUnknownTool(ToolExecutionRequest request) {
		UUID id = CurrentInvocation.invocationId();
		CallRecord call = this.calls.recordOf(id);
		if (call == null || !this.checks.settings().enabled()
				|| this.parts.unknownToolStrategy() != HallucinatedToolNameStrategy.THROW_EXCEPTION) {
			return this.calls.endingOnFatalError(id, () -> this.parts.unknownToolStrategy().apply(request));
		}
		RejectedCall rejection = RejectedCall.ofUnknownTool(request, call.rounds().offered(), this.checks.settings());
		report(call, rejection.tool(), rejection.problems());
		return ToolExecutionResultMessage.from(request, rejection.noteIn(call)).toBuilder().isError(true).build();
	}

	/** Tells the observers of a checked tool call. */
	void report(CallRecord call, String tool, List<Problem> problems) {
		List<Problem.Kind> kinds = problems.stream().map(Problem::kind).distinct().toList();
		for (ToolObserver observer : this.checks.environment().observers()) {
			observer.checked(this.context.aiServiceClass.getName(), call.method(), tagOf(tool), kinds);
		}
	}

	private String tagOf(String tool) {
		if (tool.equals(ToolRounds.UNKNOWN_TOOL) || this.parts.service().toolExecutors().containsKey(tool)) {
			return tool;
		}
		synchronized (this.providedNames) {
			if (this.providedNames.size() < MAX_PROVIDED_NAMES) {
				this.providedNames.add(tool);
			}
			return this.providedNames.contains(tool) ? tool : OTHER_TOOL;
		}
	}

	boolean isReadOnly(String tool) {
		return this.checks.settings().readOnly().contains(tool);
	}

	/** Returns what runs the tools of an asynchronous call. */
	Executor executor() {
		return this.parts.service().effectiveToolExecutor();
	}

	/** Returns a request with a history that providers accept. */
	public ChatRequest mend(ChatRequest request, CallRecord call) {
		List<ChatMessage> messages = call.history()
			.mend(request.messages(), (added) -> this.history.mend(added, call.runs()));
		return messages.equals(request.messages()) ? request : request.toBuilder().messages(messages).build();
	}

	/** Leaves the memory of a failed or cancelled call fit for the next question. */
	public void callAborted(CallRecord call) {
		Object memoryId = call.input().memoryId();
		if (memoryId != null && this.context.chatMemoryService instanceof MendingMemoryService memories) {
			memories.close(call, memoryId);
		}
	}

}
