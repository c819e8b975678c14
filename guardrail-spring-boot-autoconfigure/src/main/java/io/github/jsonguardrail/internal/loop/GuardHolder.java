package io.github.jsonguardrail.internal.loop;

import java.util.function.Supplier;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import org.jspecify.annotations.Nullable;

/**
 * The guardrail's superclass, through which other packages reach what its public API does
 * not show.
 */
public abstract class GuardHolder {

	final Guard guard;

	/** Set where the guardrail is the bean of an output. */
	volatile @Nullable Supplier<Guard> configured;

	protected GuardHolder(Guard guard) {
		this.guard = guard;
	}

	protected abstract OutputGuardrailResult invokeInvalidJson(AiMessage aiMessage, String json);

}
