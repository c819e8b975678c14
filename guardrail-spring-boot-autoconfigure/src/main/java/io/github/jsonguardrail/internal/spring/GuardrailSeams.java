package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Objects;

import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.GuardrailSeam;
import io.github.jsonguardrail.internal.guard.Settings;
import org.springframework.util.ReflectionUtils;

/**
 * Reaches the two private methods that a guardrail has for the auto-configuration. They
 * are private so that no internal type appears in the public API.
 */
final class GuardrailSeams {

	private static final Method SEAM = method("seam");

	private static final Method BUILDER = method("builder", Type.class, Settings.class);

	private GuardrailSeams() {
	}

	static GuardrailSeam of(JsonExtractorOutputGuardrail<?> guardrail) {
		return (GuardrailSeam) Objects.requireNonNull(ReflectionUtils.invokeMethod(SEAM, guardrail));
	}

	/** Returns the guard of a guardrail that has just come from its builder. */
	static Guard guardOf(JsonExtractorOutputGuardrail<?> built) {
		return Objects.requireNonNull(of(built).built());
	}

	/** Starts a builder that has an output's settings already. */
	static JsonExtractorOutputGuardrail.Builder<?> builder(Type type, Settings settings) {
		return (JsonExtractorOutputGuardrail.Builder<?>) Objects
			.requireNonNull(ReflectionUtils.invokeMethod(BUILDER, null, type, settings));
	}

	private static Method method(String name, Class<?>... parameters) {
		Method method = Objects
			.requireNonNull(ReflectionUtils.findMethod(JsonExtractorOutputGuardrail.class, name, parameters));
		ReflectionUtils.makeAccessible(method);
		return method;
	}

}
