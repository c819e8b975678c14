package io.github.jsonguardrail.internal.guard;

import java.util.Objects;
import java.util.function.Supplier;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import org.jspecify.annotations.Nullable;

/**
 * Lets the auto-configuration reach what a guardrail's public API does not show. The
 * guardrail's class installs the one implementation as it is initialized, so whoever has
 * a guardrail finds it there.
 */
public abstract class GuardrailAccess {

	private static volatile @Nullable GuardrailAccess instance;

	public static void install(GuardrailAccess access) {
		instance = access;
	}

	public static GuardrailAccess get() {
		return Objects.requireNonNull(instance, "No guardrail has been created yet");
	}

	/**
	 * Returns the guard that a guardrail was built with, or null for an instance that no
	 * constructor made, such as a mock.
	 */
	public abstract @Nullable Guard guardOf(JsonExtractorOutputGuardrail<?> guardrail);

	/**
	 * Makes a guardrail follow the configuration of its bean when it is used directly.
	 */
	public abstract void configure(JsonExtractorOutputGuardrail<?> guardrail, Supplier<Guard> configured);

	/** Calls the guardrail's protected method of this name. A mock returns null. */
	public abstract @Nullable OutputGuardrailResult invokeInvalidJson(JsonExtractorOutputGuardrail<?> guardrail,
			AiMessage reply, String text);

}
