package io.github.jsonguardrail.internal.call.tool;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolService;
import org.jspecify.annotations.Nullable;

import io.github.jsonguardrail.ToolCallEvent;
import io.github.jsonguardrail.ToolCallEvent.Kind;
import io.github.jsonguardrail.internal.call.CallRecord;
import io.github.jsonguardrail.internal.call.ToolRounds;
import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.problem.Problem;

/**
 * Applies the application's {@link ToolChecks} to the tool calls of one service, and
 * tells the observers of them. Thread-safe.
 */
public final class ToolDispatcher {

	/**
	 * How many names of provided tools may become tags, since a provider has any number.
	 */
	private static final int MAX_PROVIDED_NAMES = 100;

	private static final String OTHER_TOOL = "(other)";

	private final Set<String> providedNames = new HashSet<>();

	private final Class<?> serviceType;

	/** The name of the service's singleton bean, if it has one. */
	private final @Nullable String bean;

	private final ToolService service;

	private final ToolChecks checks;

	/** The settings of a tool that has none of its own. */
	private final Settings defaults;

	public ToolDispatcher(Class<?> serviceType, @Nullable String bean, ToolService service, ToolChecks checks) {
		this.bean = bean;
		this.serviceType = serviceType;
		this.service = service;
		this.checks = checks;
		this.defaults = checks.settings().arguments();
	}

	/**
	 * Returns a tool with its checks.
	 * @param provider whose client is sent the tool's specification
	 * @throws UncheckableToolException if it is to be checked or held, and cannot be
	 */
	public GuardedTool guard(AiServiceTool tool, @Nullable ModelProvider provider) {
		GuardedTool guarded = this.checks.guard(tool, provider);
		return this.checks.settings().holds() ? new GuardedTool(guarded.specification(), guarded.executor(),
				guarded.checked(), this.checks.holdable().find(this.bean, this.serviceType, guarded)) : guarded;
	}

	/**
	 * Returns what keeps the history of the service's own tools fit to be sent. It reads
	 * each tool's description, so that a bad schema stops the start-up.
	 */
	public ToolHistory historyFor(List<GuardedTool> tools) {
		List<ToolDescription> descriptions = tools.stream()
			.map(GuardedTool::checked)
			.filter(Objects::nonNull)
			.map(CheckedTool::description)
			.toList();
		// LangChain4j runs an unchecked tool despite a slip such as a trailing comma.
		boolean noneIsChecked = !checksAllTools() && descriptions.isEmpty();
		return new ToolHistory(noneIsChecked || this.defaults.reading().repair()
				|| descriptions.stream().anyMatch((tool) -> tool.settings().reading().repair()));
	}

	public boolean checksAllTools() {
		return this.checks.settings().enabled();
	}

	/**
	 * Answers a tool call with the tool's result, an earlier run's, or the call's
	 * problems.
	 * @param blocking whether the thread may wait
	 * @param uncheckedValues gives the values that LangChain4j binds for the call, or
	 * null where it binds none
	 */
	public CompletableFuture<ToolExecutionResult> answer(GuardedTool tool, CallRecord call,
			ToolExecutionRequest request, InvocationContext context, boolean blocking,
			Supplier<@Nullable Object> uncheckedValues) {
		ToolCallHandler handler = new ToolCallHandler(this, call, request, context, blocking);
		CheckedTool checked = tool.checked();
		return (checked != null) ? handler.checkAndRun(checked, tool.holdable())
				: handler.runUnchecked(tool.executor(), uncheckedValues);
	}

	/** Rejects a call of a tool that does not exist, and names those that do. */
	public ToolExecutionResultMessage rejectUnknownTool(CallRecord call, ToolExecutionRequest request) {
		RejectedCall rejection = RejectedCall.ofUnknownTool(request, call.rounds().offered(), this.defaults);
		report(call, rejection.tool(), rejection.problems());
		publish(Kind.REJECTED, call, request.name(), request.arguments(), null, rejection.problems());
		return ToolExecutionResultMessage.from(request, rejection.noteIn(call)).toBuilder().isError(true).build();
	}

	/**
	 * Calls a tool's {@code @CompensateFor} method with the values that the tool got.
	 * @return null where there are no checked values to pass, so that LangChain4j's own
	 * call will do
	 */
	public @Nullable CompletableFuture<Void> compensate(GuardedTool tool, ToolExecution execution,
			InvocationContext invocation) {
		ToolMethod undo = CompensatingMethod.find(execution.request().name(),
				this.checks.methodsOf(this.service).values());
		return (undo != null && tool.checked() instanceof MethodTool method)
				? CompensatingMethod.call(undo, method, execution.request(), invocation) : null;
	}

	boolean isReadOnly(String tool) {
		return this.checks.settings().readOnly().contains(tool);
	}

	boolean isSeenByRule(String tool) {
		return this.checks.environment().toolRules().stream().anyMatch((rule) -> ToolRulesCheck.sees(rule, tool));
	}

	boolean isAlwaysHeld(String tool) {
		return this.checks.settings().alwaysHeld().contains(tool);
	}

	/** Returns whether a tool is named for approval, or has a rule that may doubt it. */
	boolean mayHold(HoldableTool holdable) {
		String tool = holdable.address().tool();
		return isAlwaysHeld(tool) || isSeenByRule(tool)
				|| holdable.tool().described().types().stream().anyMatch(this.checks.environment()::hasOutputRule);
	}

	HeldCallStore store() {
		return this.checks.environment().store();
	}

	/**
	 * Tells the application's listeners what became of a tool call.
	 * @param problems those of a rejected call, or the doubts about a held one
	 */
	void publish(Kind kind, CallRecord call, @Nullable String tool, @Nullable String arguments,
			@Nullable String actionId, List<Problem> problems) {
		String reason = (kind == Kind.REJECTED || kind == Kind.HELD) ? HoldableTool.reasonOf(problems) : null;
		this.checks.environment()
			.publish(new ToolCallEvent(kind, Objects.requireNonNullElseGet(this.bean, this.serviceType::getName),
					Objects.requireNonNullElse(tool, ""), Objects.requireNonNullElse(arguments, ""),
					call.input().memoryId(), actionId, reason, null, problems));
	}

	/** Returns what runs the tools of an asynchronous call. */
	Executor executor() {
		return this.service.effectiveToolExecutor();
	}

	/** Tells the observers of a checked tool call. */
	void report(CallRecord call, String tool, List<Problem> problems) {
		List<Problem.Kind> kinds = problems.stream().map(Problem::kind).distinct().toList();
		for (CallObserver observer : this.checks.environment().observers()) {
			observer.toolCallChecked(this.serviceType.getName(), call.method(), tagOf(tool), kinds);
		}
	}

	/** Tells the observers of a call that has passed its checks, and is to be held. */
	void reportHeld(CallRecord call, String tool) {
		for (CallObserver observer : this.checks.environment().observers()) {
			observer.toolCallHeld(this.serviceType.getName(), call.method(), tool);
		}
	}

	private String tagOf(String tool) {
		if (tool.equals(ToolRounds.UNKNOWN_TOOL) || this.service.toolExecutors().containsKey(tool)) {
			return tool;
		}
		synchronized (this.providedNames) {
			if (this.providedNames.size() < MAX_PROVIDED_NAMES) {
				this.providedNames.add(tool);
			}
			return this.providedNames.contains(tool) ? tool : OTHER_TOOL;
		}
	}

}
