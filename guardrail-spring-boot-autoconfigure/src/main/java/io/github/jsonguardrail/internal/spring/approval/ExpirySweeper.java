package io.github.jsonguardrail.internal.spring.approval;

import java.time.Duration;

import io.github.jsonguardrail.Approvals;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * Has expired actions announced once a minute, while the application runs. The scheduler
 * is no bean, since one would switch off Spring Boot's own.
 */
public final class ExpirySweeper implements SmartLifecycle {

	private static final Logger logger = LoggerFactory.getLogger(Approvals.class);

	private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

	private final JdbcApprovals approvals;

	private final Duration pause;

	private volatile @Nullable ThreadPoolTaskScheduler scheduler;

	public ExpirySweeper(JdbcApprovals approvals, Duration expiresAfter) {
		this.approvals = approvals;
		this.pause = (expiresAfter.compareTo(LONGEST_PAUSE) < 0) ? expiresAfter : LONGEST_PAUSE;
	}

	@Override
	@SuppressWarnings("FutureReturnValueIgnored") // The error handler logs a failure.
	public void start() {
		ThreadPoolTaskScheduler started = new ThreadPoolTaskScheduler();
		started.setThreadNamePrefix("guardrail-expiry-");
		started.setDaemon(true);
		// An interrupt would close the file of an H2 database.
		started.setWaitForTasksToCompleteOnShutdown(true);
		started.setAwaitTerminationSeconds(5);
		started.setErrorHandler((ex) -> logger.warn("Expired actions cannot be announced now", ex));
		started.initialize();
		this.scheduler = started;
		started.scheduleWithFixedDelay(this::sweep, started.getClock().instant().plus(this.pause), this.pause);
	}

	private void sweep() {
		boolean more = true;
		while (more && isRunning()) {
			more = this.approvals.announceNextExpiry();
		}
	}

	@Override
	public void stop() {
		ThreadPoolTaskScheduler running = this.scheduler;
		this.scheduler = null;
		if (running != null) {
			running.shutdown();
		}
	}

	@Override
	public boolean isRunning() {
		return this.scheduler != null;
	}

}
