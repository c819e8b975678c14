package io.github.jsonguardrail.internal.call;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.internal.guard.CallSite;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells all the observers of one call what happens in it. An observer runs code of the
 * user's, such as an observation handler. Whatever that throws, each watch that has
 * started is also ended.
 */
final class Watches implements CallObserver.Watch {

	private static final Logger logger = LoggerFactory.getLogger(Watches.class);

	private final List<CallObserver.Watch> started = new ArrayList<>();

	private Watches() {
	}

	static Watches start(List<? extends CallObserver> observers, CallSite site) {
		Watches watches = new Watches();
		try {
			observers.forEach((observer) -> watches.started.add(observer.start(site)));
			return watches;
		}
		catch (Throwable ex) {
			watches.ended(CallObserver.Outcome.ERROR, ex);
			throw ex;
		}
	}

	@Override
	public <R> Supplier<R> aroundModel(Supplier<R> modelCall) {
		Supplier<R> wrapped = modelCall;
		for (CallObserver.Watch watch : this.started) {
			wrapped = watch.aroundModel(wrapped);
		}
		return wrapped;
	}

	@Override
	public void accepted(boolean repaired) {
		this.started.forEach((watch) -> watch.accepted(repaired));
	}

	@Override
	public void rejected(List<CallObserver.ProblemTags> problems, @Nullable TokenUsage usage) {
		this.started.forEach((watch) -> watch.rejected(problems, usage));
	}

	@Override
	public void rated(double confidence) {
		this.started.forEach((watch) -> watch.rated(confidence));
	}

	@Override
	public void doubted(List<CallObserver.ProblemTags> doubts) {
		atTheEnd((watch) -> watch.doubted(doubts));
	}

	@Override
	public void ended(CallObserver.Outcome outcome, @Nullable Throwable error) {
		atTheEnd((watch) -> watch.ended(outcome, error));
	}

	/** Never throws, because the call's outcome has yet to reach its caller. */
	private void atTheEnd(Consumer<CallObserver.Watch> event) {
		for (CallObserver.Watch watch : this.started) {
			try {
				event.accept(watch);
			}
			catch (Throwable ex) {
				logger.warn("An observer threw an exception at the end of a guarded call", ex);
			}
		}
	}

}
