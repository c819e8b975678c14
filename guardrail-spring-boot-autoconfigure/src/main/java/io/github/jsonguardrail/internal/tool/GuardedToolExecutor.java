package io.github.jsonguardrail.internal.tool;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.jsonguardrail.internal.verdict.Verdict;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a tool's executor, and decides whether the tool runs. Every way of
 * calling a service reaches its tools through here, also a stream that starts a tool
 * before the reply has ended.
 *
 * @param executor the tool's own executor
 * @param checked what checks its calls, or null where it is only kept from repeating
 * itself
 * @param calls the service's calls in progress
 * @param environment where the observers come from
 */
record GuardedToolExecutor(ToolExecutor executor, @Nullable CheckedTool checked, ServiceCalls calls,
		ToolEnvironment environment) implements ToolExecutor {

	private static final String CALL_ENDED = "Error: the tool did not run, since the request has ended.";

	private static final Problem MAYBE_CUT = new Problem("$", Problem.Kind.TRUNCATED,
			"the reply reached its token limit before these arguments were complete; send them whole");

	static ToolExecutor unwrap(ToolExecutor executor) {
		return (executor instanceof GuardedToolExecutor guarded) ? guarded.executor : executor;
	}

	/**
	 * LangChain4j never calls this. Without a call in progress, a checked tool does not
	 * run.
	 */
	@Override
	public String execute(ToolExecutionRequest request, Object memoryId) {
		return executeWithContext(request, InvocationContext.builder().chatMemoryId(memoryId).build()).resultText();
	}

	@Override
	public ToolExecutionResult executeWithContext(ToolExecutionRequest request, InvocationContext context) {
		return this.calls.endingOnFatalError(context.invocationId(),
				() -> answer(request, context,
						(target) -> CompletableFuture.completedFuture(target.executeWithContext(request, context)))
					.join());
	}

	@Override
	public CompletableFuture<ToolExecutionResult> executeAsync(ToolExecutionRequest request,
			InvocationContext context) {
		return answer(request, context, (target) -> target.executeAsync(request, context));
	}

	private CompletableFuture<ToolExecutionResult> answer(ToolExecutionRequest request, InvocationContext context,
			Function<ToolExecutor, CompletableFuture<ToolExecutionResult>> start) {
		ToolLedger ledger = this.calls.ledger(context.invocationId());
		if (ledger == null) {
			return (this.checked == null) ? start.apply(this.executor) : error(CALL_ENDED);
		}
		if (ledger.rounds().hasFailed()) {
			return error(CALL_ENDED);
		}
		Decision decision = (this.checked == null) ? withoutCheck(request, ledger)
				: checkSafely(this.checked, request, context, ledger);
		if (decision instanceof Decision.Run run) {
			return ledger.runs().record(request, run.arguments(), () -> start.apply(run.executor()));
		}
		return CompletableFuture.completedFuture(((Decision.Answer) decision).result());
	}

	private Decision withoutCheck(ToolExecutionRequest request, ToolLedger ledger) {
		ToolExecutionResult earlier = ledger.replay(request.name(), request.arguments());
		return (earlier != null) ? new Decision.Answer(earlier) : new Decision.Run(this.executor, request.arguments());
	}

	/**
	 * An exception from a rule or a validator ends the service call. Thrown from here, it
	 * would pass for the tool's own, and LangChain4j might show it to the model and go
	 * on.
	 */
	private Decision checkSafely(CheckedTool tool, ToolExecutionRequest request, InvocationContext context,
			ToolLedger ledger) {
		try {
			return check(tool, request, context, ledger);
		}
		catch (Throwable ex) {
			ledger.rounds()
				.fail((ex instanceof UncheckableToolException unusable) ? unusable : new OutputGuardrailException(
						"The check of the tool '" + request.name() + "' threw " + ex.getClass().getName(), ex));
			return Decision.error(CALL_ENDED);
		}
	}

	private Decision check(CheckedTool tool, ToolExecutionRequest request, InvocationContext context,
			ToolLedger ledger) {
		ToolDescription description = tool.description();
		Verdict read = description.read(request.arguments());
		// A provider may close arguments that were cut, and the optional ones are then
		// lost.
		if (read.isAccepted() && ledger.endsCutReply(request) && description.hasMoreArgumentsThan(read.requireJson())) {
			read = Verdict.rejected(List.of(MAYBE_CUT));
		}
		// This comes before the rules, which may well refuse what has been done already.
		ToolExecutionResult earlier = read.isAccepted() ? ledger.replay(request.name(), read.requireJson()) : null;
		if (earlier != null) {
			return new Decision.Answer(earlier);
		}
		Verdict verdict = description.pipeline().review(tool.bind(read, context), ledger.input(), false);
		ledger.report(this.environment.observers(), description.name(), verdict.problems());
		if (verdict.isAccepted()) {
			return new Decision.Run(tool.executorFor(verdict), verdict.requireJson());
		}
		return Decision.error(ledger.rounds().reject(description.reject(request, verdict.problems())));
	}

	private static CompletableFuture<ToolExecutionResult> error(String text) {
		return CompletableFuture.completedFuture(Decision.error(text).result());
	}

	/** What becomes of a call: a tool runs, or the model gets a result without that. */
	private sealed interface Decision {

		static Answer error(String text) {
			return new Answer(ToolExecutionResult.builder().isError(true).resultText(text).build());
		}

		record Run(ToolExecutor executor, @Nullable String arguments) implements Decision {
		}

		record Answer(ToolExecutionResult result) implements Decision {
		}

	}

}
