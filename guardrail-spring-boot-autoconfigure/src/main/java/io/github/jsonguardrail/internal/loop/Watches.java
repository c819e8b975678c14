package io.github.jsonguardrail.internal.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * The watches of all observers on one call, as one.
 */
record Watches(List<CallObserver.Watch> all) implements CallObserver.Watch {

	static CallObserver.Watch start(List<CallObserver> observers, CallSite site) {
		List<CallObserver.Watch> active = new ArrayList<>();
		for (CallObserver observer : observers) {
			CallObserver.Watch watch = observer.start(site);
			if (!watch.equals(NONE)) {
				active.add(watch);
			}
		}
		return active.isEmpty() ? NONE : new Watches(active);
	}

	@Override
	public <R> R aroundModel(Supplier<R> modelCall) {
		Supplier<R> scoped = modelCall;
		for (CallObserver.Watch watch : this.all) {
			Supplier<R> inner = scoped;
			scoped = () -> watch.aroundModel(inner);
		}
		return scoped.get();
	}

	@Override
	public void accepted(boolean repaired) {
		this.all.forEach((watch) -> watch.accepted(repaired));
	}

	@Override
	public void rejected(List<Problem> problems, @Nullable TokenUsage usage) {
		this.all.forEach((watch) -> watch.rejected(problems, usage));
	}

	@Override
	public void ended(CallObserver.Outcome outcome, @Nullable Throwable error) {
		this.all.forEach((watch) -> watch.ended(outcome, error));
	}

}
