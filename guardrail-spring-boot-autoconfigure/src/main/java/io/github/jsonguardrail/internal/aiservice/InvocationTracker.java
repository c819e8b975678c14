package io.github.jsonguardrail.internal.aiservice;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.observability.api.AiServiceListenerRegistrar;
import dev.langchain4j.observability.api.event.AiServiceCancelledEvent;
import dev.langchain4j.observability.api.event.AiServiceCompletedEvent;
import dev.langchain4j.observability.api.event.AiServiceErrorEvent;
import dev.langchain4j.observability.api.event.AiServiceEvent;
import dev.langchain4j.observability.api.event.AiServiceRequestIssuedEvent;
import dev.langchain4j.observability.api.event.AiServiceStartedEvent;
import dev.langchain4j.observability.api.listener.AiServiceListener;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.internal.loop.CallObserver;
import org.jspecify.annotations.Nullable;

/**
 * The calls in progress on one service. It stands in for the service's listener
 * registrar, to learn of each call before any listener can throw.
 * <p>
 * A call is taken up at its first request, since the started event also fires for streams
 * that never start, and is let go at its last event.
 */
final class InvocationTracker implements AiServiceListenerRegistrar {

	private final ServiceInternals internals;

	private final AiServiceListenerRegistrar listeners;

	/** Empty for a call to a method that is not guarded. */
	private final Map<UUID, Optional<GuardedInvocation>> inProgress = new ConcurrentHashMap<>();

	private volatile Plan plan;

	InvocationTracker(ServiceInternals internals, Plan plan) {
		this.internals = internals;
		this.listeners = internals.context().eventListenerRegistrar;
		this.plan = plan;
	}

	void replace(Plan newPlan) {
		this.plan = newPlan;
	}

	MethodTable methods() {
		return this.plan.methods();
	}

	/**
	 * Returns the call that the current thread is making to the model, or null if its
	 * method is not guarded.
	 */
	@Nullable GuardedInvocation current() {
		return get(CurrentInvocation.invocationId());
	}

	@Nullable GuardedInvocation get(@Nullable UUID invocationId) {
		Optional<GuardedInvocation> call = (invocationId != null) ? this.inProgress.get(invocationId) : null;
		if (call == null) {
			throw new IllegalStateException("The model of " + this.internals.context().aiServiceClass.getName()
					+ " was used outside any call that is in progress, so its reply could not be checked");
		}
		return call.orElse(null);
	}

	@Nullable GuardedInvocation find(@Nullable UUID invocationId) {
		return (invocationId != null) ? this.inProgress.getOrDefault(invocationId, Optional.empty()).orElse(null)
				: null;
	}

	@Override
	public <T extends AiServiceEvent> void fireEvent(T event) {
		InvocationContext invocation = event.invocationContext();
		if (event instanceof AiServiceRequestIssuedEvent
				|| (event instanceof AiServiceStartedEvent && isModerated(invocation))) {
			takeUp(invocation);
		}
		else if (event instanceof AiServiceCompletedEvent) {
			letGo(invocation, CallObserver.Outcome.SUCCESS, null);
		}
		else if (event instanceof AiServiceCancelledEvent) {
			letGo(invocation, CallObserver.Outcome.CANCELLED, null);
		}
		else if (event instanceof AiServiceErrorEvent failure) {
			boolean invalid = failure.error().getCause() instanceof InvalidReplyException;
			letGo(invocation, invalid ? CallObserver.Outcome.INVALID : CallObserver.Outcome.ERROR, failure.error());
		}
		this.listeners.fireEvent(event);
	}

	/**
	 * Moderation starts before the first request. Only blocking calls have it, and those
	 * always end.
	 */
	private boolean isModerated(InvocationContext invocation) {
		GuardedMethod method = methods().hasModerated() ? methods().find(invocation) : null;
		return method != null && method.isModerated();
	}

	private void takeUp(InvocationContext invocation) {
		if (this.inProgress.containsKey(invocation.invocationId())) {
			return;
		}
		Plan current = this.plan;
		this.inProgress.put(invocation.invocationId(), Optional.ofNullable(current.methods().find(invocation))
			.map((method) -> new GuardedInvocation(method, invocation, this.internals.context(), current.observers())));
		// A cancellation on another thread can overtake the request, and no event would
		// follow it.
		if (this.internals.hasEnded(invocation)) {
			letGo(invocation, CallObserver.Outcome.CANCELLED, null);
		}
	}

	private void letGo(InvocationContext invocation, CallObserver.Outcome outcome, @Nullable Throwable error) {
		Optional<GuardedInvocation> call = this.inProgress.remove(invocation.invocationId());
		if (call != null) {
			call.ifPresent((guarded) -> guarded.log().end(outcome, error));
		}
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

	record Plan(MethodTable methods, List<CallObserver> observers) {
	}

}
