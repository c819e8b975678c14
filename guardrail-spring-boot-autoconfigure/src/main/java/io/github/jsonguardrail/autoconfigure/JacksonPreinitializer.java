package io.github.jsonguardrail.autoconfigure;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.logging.LoggingApplicationListener;
import org.springframework.context.ApplicationListener;
import org.springframework.core.NativeDetector;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;

/**
 * Loads Jackson on another thread while the context starts, as Boot does for its own
 * libraries, by building a guardrail that is thrown away. It runs after logging is set
 * up.
 */
@Order(LoggingApplicationListener.DEFAULT_ORDER + 1)
final class JacksonPreinitializer implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {

	private static final AtomicBoolean STARTED = new AtomicBoolean();

	@Override
	public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
		if (isWanted(event.getEnvironment()) && Runtime.getRuntime().availableProcessors() > 1
				&& STARTED.compareAndSet(false, true)) {
			Thread thread = new Thread(() -> preinitialize(event.getSpringApplication().getClassLoader()),
					"guardrail-preinit");
			thread.setDaemon(true);
			thread.start();
		}
	}

	static boolean isWanted(Environment environment) {
		return !NativeDetector.inNativeImage()
				&& !"true".equalsIgnoreCase(environment.getProperty("spring.backgroundpreinitializer.ignore"))
				&& !"false".equalsIgnoreCase(environment.getProperty("guardrail.enabled"));
	}

	/**
	 * Returns whether it worked. Where a library is missing or too old, the
	 * auto-configuration is the one to say so.
	 */
	static boolean preinitialize(@Nullable ClassLoader classLoader) {
		try {
			Sample.buildGuardrail(classLoader);
			return true;
		}
		catch (RuntimeException | LinkageError ex) {
			return false;
		}
	}

	/**
	 * A class of its own, so that the listener loads without Jackson.
	 */
	record Sample(String text, int count, BigDecimal amount, LocalDate day, List<Sample> parts) {

		static void buildGuardrail(@Nullable ClassLoader classLoader) {
			JsonExtractorOutputGuardrail.Builder<Sample> builder = JsonExtractorOutputGuardrail.builder(Sample.class);
			GuardrailBuilderFactory.standardModules(classLoader).forEach(builder::addModule);
			builder.build();
		}

	}

}
