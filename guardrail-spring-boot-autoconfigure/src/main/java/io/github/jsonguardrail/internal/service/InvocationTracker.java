package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Type;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.observability.api.AiServiceListenerRegistrar;
import dev.langchain4j.observability.api.event.AiServiceCancelledEvent;
import dev.langchain4j.observability.api.event.AiServiceCompletedEvent;
import dev.langchain4j.observability.api.event.AiServiceErrorEvent;
import dev.langchain4j.observability.api.event.AiServiceEvent;
import dev.langchain4j.observability.api.event.AiServiceRequestIssuedEvent;
import dev.langchain4j.observability.api.event.AiServiceResponseReceivedEvent;
import dev.langchain4j.observability.api.event.AiServiceStartedEvent;
import dev.langchain4j.observability.api.event.RetrievalAugmentedEvent;
import dev.langchain4j.observability.api.event.ToolExecutedEvent;
import dev.langchain4j.observability.api.listener.AiServiceListener;
import dev.langchain4j.service.AiServiceContext;
import io.github.jsonguardrail.internal.call.CallRecord;
import io.github.jsonguardrail.internal.call.ReplyCalls;
import io.github.jsonguardrail.internal.call.tool.ToolChecks;
import io.github.jsonguardrail.internal.call.tool.ToolResults;
import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.internal.guard.Settings;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the calls in progress on one service. It stands in for the service's listener
 * registrar, so that it learns of each event before any listener can throw.
 * <p>
 * A call is tracked from its first request to its last event. The started event would be
 * too early, since it also fires for a stream that is never started.
 */
final class InvocationTracker implements AiServiceListenerRegistrar {

	private static final Logger logger = LoggerFactory.getLogger(InvocationTracker.class);

	private final ServiceInternals internals;

	private final AiServiceListenerRegistrar listeners;

	private final InvocationTable inProgress = new InvocationTable();

	private final CallSources sources;

	private volatile MethodTable methods;

	/** Is null where the service has no tools. */
	private volatile @Nullable ServiceTools tools;

	InvocationTracker(ServiceInternals internals, MethodTable methods) {
		this.internals = internals;
		this.listeners = internals.context().eventListenerRegistrar;
		this.sources = new CallSources(internals.context());
		this.methods = methods;
	}

	ServiceInternals internals() {
		return this.internals;
	}

	void replace(MethodTable newMethods) {
		this.methods = newMethods;
	}

	/** Puts checks on the service's tools, in place of any earlier ones. */
	void guardTools(ToolChecks checks, @Nullable String singleton) {
		AiServiceContext context = this.internals.context();
		if (ServiceTools.anyIn(context.toolService)) {
			if (checks.settings().holds() && this.tools == null) {
				HoldingToolService.install(context);
			}
			ServiceTools guarded = Objects.requireNonNullElseGet(this.tools,
					() -> new ServiceTools(context, this.internals.toolParts(), this, checks));
			this.tools = guarded;
			guarded.guard(checks, singleton);
		}
	}

	/**
	 * Starts a round of the current thread's call.
	 * @return the request as the model should get it
	 */
	ChatRequest beginRound(ChatRequest request) {
		CallRecord call = recordOf(CurrentInvocation.invocationId());
		if (call == null) {
			return request;
		}
		ChatRequest mended = hasTools() ? tools().mend(request, call) : request;
		call.beginRound(mended);
		return mended;
	}

	/** Returns the tool calls of the reply that the current thread is asking for. */
	ReplyCalls replyCalls() {
		CallRecord call = recordOf(CurrentInvocation.invocationId());
		return (call != null) ? call.rounds().replyCalls() : new ReplyCalls();
	}

	boolean hasTools() {
		return this.tools != null;
	}

	ServiceTools tools() {
		return Objects.requireNonNull(this.tools, "The service has no tools");
	}

	MethodTable methods() {
		return this.methods;
	}

	/**
	 * Returns the call that the current thread is making to the model, or null if its
	 * method is not guarded.
	 */
	@Nullable GuardedInvocation current() {
		return get(CurrentInvocation.invocationId());
	}

	/**
	 * Returns a call, or null if its method is not guarded.
	 * @throws IllegalStateException if the call is not in progress
	 */
	@Nullable GuardedInvocation get(@Nullable UUID invocationId) {
		GuardedInvocation call = find(invocationId);
		if (call == null && this.inProgress.unguarded(invocationId) == null) {
			throw new IllegalStateException("The model of " + this.internals.context().aiServiceClass.getName()
					+ " was used outside any call that is in progress, so its reply could not be checked");
		}
		return call;
	}

	/** Returns a call, or null unless it is guarded and in progress. */
	@Nullable GuardedInvocation find(@Nullable UUID invocationId) {
		return this.inProgress.guarded(invocationId);
	}

	/**
	 * Returns the return type of the current thread's call, if its method is not guarded.
	 */
	@Nullable Type unguardedReturnType() {
		InvocationContext invocation = this.inProgress.unguarded(CurrentInvocation.invocationId());
		return (invocation != null) ? invocation.methodReturnType() : null;
	}

	/** Returns the record of a call, or null where the call is not in progress. */
	@Nullable CallRecord recordOf(@Nullable UUID invocationId) {
		return this.inProgress.recordOf(invocationId);
	}

	/** Returns whether a call has had its last event. */
	boolean hasEnded(InvocationContext invocation) {
		return this.internals.hasEnded(invocation);
	}

	/**
	 * Runs code of the user's within a call, and ends the call if that throws a
	 * {@code VirtualMachineError}, such as a stack overflow. LangChain4j fires no last
	 * event for those.
	 */
	<R> R endingOnFatalError(@Nullable UUID invocationId, Supplier<R> usersCode) {
		try {
			return usersCode.get();
		}
		catch (VirtualMachineError ex) {
			if (invocationId != null) {
				end(invocationId, CallObserver.Outcome.ERROR, ex);
			}
			throw ex;
		}
	}

	@Override
	public <T extends AiServiceEvent> void fireEvent(T event) {
		InvocationContext invocation = event.invocationContext();
		UUID id = invocation.invocationId();
		if (event instanceof AiServiceStartedEvent) {
			started(invocation);
		}
		else if (event instanceof RetrievalAugmentedEvent retrieval) {
			this.sources.note(retrieval);
		}
		else if (event instanceof AiServiceRequestIssuedEvent) {
			requestIssued(invocation);
		}
		else if (event instanceof AiServiceCompletedEvent) {
			end(id, CallObserver.Outcome.SUCCESS, null);
		}
		else if (event instanceof AiServiceCancelledEvent) {
			end(id, CallObserver.Outcome.CANCELLED, null);
		}
		else if (event instanceof AiServiceErrorEvent failure) {
			end(id, CallObserver.Outcome.of(failure.error()), failure.error());
			announce(failure);
			return;
		}
		else {
			note(event, recordOf(id));
		}
		endingOnFatalError(id, () -> {
			this.listeners.fireEvent(event);
			return event;
		});
	}

	private void requestIssued(InvocationContext invocation) {
		track(invocation);
		if (this.internals.hasEnded(invocation)) {
			throw new CancellationException("The call has ended, so no further request is sent");
		}
		CallRecord call = recordOf(invocation.invocationId());
		if (call != null) {
			call.endRound(() -> this.internals.context().aiServiceClass.getSimpleName() + "." + call.method(),
					() -> ToolResults.executionsOf(call, invocation));
		}
	}

	private static void note(AiServiceEvent event, @Nullable CallRecord call) {
		if (call != null && event instanceof AiServiceResponseReceivedEvent received) {
			// For a guarded answer, the attempt loop has counted each reply.
			if (!call.hasGuardedAnswer()) {
				call.replyReceived(received.request(), event.invocationContext().defaultRequestParameters(),
						received.response());
			}
			call.replyDelivered(received.response());
		}
		else if (call != null && event instanceof ToolExecutedEvent executed) {
			call.rounds().noteResult(executed.request().name(), executed.isError());
		}
	}

	private void end(UUID id, CallObserver.Outcome outcome, @Nullable Throwable error) {
		this.inProgress.end(id, outcome, error, (call) -> {
			call.runs().close();
			if (hasTools() && outcome != CallObserver.Outcome.SUCCESS) {
				tools().callAborted(call);
			}
		});
		this.sources.callEnded(id);
	}

	/**
	 * LangChain4j tells the listeners of a failure before it fails the future or the
	 * stream. If one of them threw, the caller would wait for ever.
	 */
	private void announce(AiServiceErrorEvent failure) {
		try {
			this.listeners.fireEvent(failure);
		}
		catch (Throwable ex) {
			GuardedMethod method = this.methods.find(failure.invocationContext());
			if (method == null || method.blocks()) {
				throw ex;
			}
			logger.warn("A listener threw an exception when it was told that {} had failed", method, ex);
		}
	}

	private void started(InvocationContext invocation) {
		GuardedMethod method = methods().find(invocation);
		// Moderation starts before the first request, so such a call is tracked early.
		// That cannot leak, since only blocking calls are moderated, and they always end.
		if (method != null && method.isModerated()) {
			track(invocation);
		}
	}

	/** Starts to track a call, unless it is tracked already or has ended. */
	void track(InvocationContext invocation) {
		if (this.inProgress.contains(invocation.invocationId()) || this.internals.hasEnded(invocation)) {
			return;
		}
		GuardedMethod method = this.methods.find(invocation);
		if (method != null) {
			this.inProgress.add(invocation, new GuardedInvocation(method, invocation, this.internals.context(),
					this.inProgress, newRecord(invocation, method.guard().settings())), null);
		}
		else {
			this.inProgress.add(invocation, null, hasTools() ? newRecord(invocation, null) : null);
		}
		// The call may have been cancelled just now. No further event would then come to
		// remove it.
		if (this.internals.hasEnded(invocation)) {
			end(invocation.invocationId(), CallObserver.Outcome.CANCELLED, null);
		}
	}

	private CallRecord newRecord(InvocationContext invocation, @Nullable Settings answerSettings) {
		return new CallRecord(invocation.methodName(), this.sources.inputOf(invocation, this.methods), answerSettings);
	}

	@Override
	public <T extends AiServiceEvent> void register(AiServiceListener<T> listener) {
		this.listeners.register(listener);
	}

	@Override
	public <T extends AiServiceEvent> void unregister(AiServiceListener<T> listener) {
		this.listeners.unregister(listener);
	}

	@Override
	public void shouldThrowExceptionOnEventError(boolean shouldThrow) {
		this.listeners.shouldThrowExceptionOnEventError(shouldThrow);
	}

}
