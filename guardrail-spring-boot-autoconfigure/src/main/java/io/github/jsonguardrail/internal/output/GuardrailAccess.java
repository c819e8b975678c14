package io.github.jsonguardrail.internal.output;

import java.util.Objects;

import dev.langchain4j.guardrail.OutputGuardrail;
import org.jspecify.annotations.Nullable;

/**
 * Lets the packages above the guardrail reach its {@link Output}, which the public API
 * does not show. The guardrail's class installs the one implementation when it is
 * initialized.
 */
public abstract class GuardrailAccess {

	private static volatile @Nullable GuardrailAccess installed;

	public static void install(GuardrailAccess access) {
		installed = access;
	}

	/**
	 * Returns the access, which is there as soon as any guardrail is.
	 */
	public static GuardrailAccess get() {
		return Objects.requireNonNull(installed, "No guardrail has been created");
	}

	/**
	 * Returns a guardrail's output, or null for an instance that no constructor made,
	 * such as a mock.
	 */
	public abstract @Nullable Output<?> outputOf(OutputGuardrail guardrail);

	public abstract OutputGuardrail guardrailFor(Output<?> output);

}
