package io.github.jsonguardrail.internal.spring.approval;

import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

import io.github.jsonguardrail.ToolAction;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.Timer;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.dao.DataAccessException;

/**
 * Measures what is pending and how long it waits. The gauges ask the database, so every
 * JVM reports the same values.
 */
public final class ApprovalMeters implements DecisionObserver, SmartInitializingSingleton {

	private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMinutes(1);

	private final ActionTable table;

	private final ObjectProvider<MeterRegistry> registries;

	private volatile @Nullable MeterRegistry registry;

	/** The value of {@link System#nanoTime()} from which the gauges may ask again. */
	private volatile long pausedUntil = System.nanoTime();

	public ApprovalMeters(ActionTable table, ObjectProvider<MeterRegistry> registries) {
		this.table = table;
		this.registries = registries;
	}

	@Override
	public void afterSingletonsInstantiated() {
		this.registries.ifUnique((meters) -> {
			this.registry = meters;
			Gauge.builder("guardrail.approvals.pending", unlessDown(() -> this.table.pendingBacklog().size()))
				.description("Actions that await a decision")
				.register(meters);
			TimeGauge
				.builder("guardrail.approvals.oldest",
						unlessDown(() -> this.table.pendingBacklog().oldest().toMillis()), TimeUnit.MILLISECONDS)
				.description("How long the oldest pending action has waited")
				.register(meters);
			Gauge.builder("guardrail.approvals.started", unlessDown(() -> this.table.startedBacklog().size()))
				.description("Actions whose tool was started and has no recorded end")
				.register(meters);
		});
	}

	/**
	 * Gives no value for a while once the database has failed. Otherwise each gauge would
	 * wait for a connection, and hold up all the application's meters.
	 */
	private Supplier<Number> unlessDown(Supplier<Number> query) {
		return () -> {
			try {
				return (System.nanoTime() - this.pausedUntil >= 0) ? query.get() : Double.NaN;
			}
			catch (DataAccessException ex) {
				this.pausedUntil = System.nanoTime() + PAUSE_AFTER_FAILURE.toNanos();
				return Double.NaN;
			}
		};
	}

	@Override
	public void decided(ToolAction action) {
		MeterRegistry meters = this.registry;
		if (meters != null) {
			Timer.builder("guardrail.approvals.wait")
				.description("How long actions waited for their decision")
				.tags("tool", action.tool(), "outcome", action.state().name().toLowerCase(Locale.ROOT))
				.register(meters)
				.record(Duration.between(action.heldAt(), Objects.requireNonNull(action.decidedAt())));
		}
	}

}
