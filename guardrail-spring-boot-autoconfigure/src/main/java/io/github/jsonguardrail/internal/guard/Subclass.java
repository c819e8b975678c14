package io.github.jsonguardrail.internal.guard;

import java.util.function.BiFunction;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import org.jspecify.annotations.Nullable;

/**
 * A guardrail whose methods the user may have overridden: a subclass, a proxy or a mock.
 * A guard reaches that code only through this record.
 *
 * @param guardrail the guardrail, with any proxy around it
 * @param invokeInvalidJson its protected method that words a rejection. A mock's returns
 * null.
 * @param built the guard that its constructor compiled
 * @param levels how many containers are around each value that it reads: 1 where a
 * guardrail for {@code Invoice} reads the elements of a {@code List<Invoice>}
 */
public record Subclass(OutputGuardrail guardrail,
		BiFunction<AiMessage, String, @Nullable OutputGuardrailResult> invokeInvalidJson, Guard built, int levels) {

	Subclass inside(int containers) {
		return new Subclass(this.guardrail, this.invokeInvalidJson, this.built, this.levels + containers);
	}

}
