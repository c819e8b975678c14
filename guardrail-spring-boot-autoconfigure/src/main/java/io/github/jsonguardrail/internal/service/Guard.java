package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Type;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.internal.output.GuardrailAccess;
import io.github.jsonguardrail.internal.output.Messages;
import io.github.jsonguardrail.internal.output.Output;
import io.github.jsonguardrail.internal.scan.Envelopes;
import io.github.jsonguardrail.internal.type.JsonText;
import org.jspecify.annotations.Nullable;

/**
 * A guardrail, with what the attempt loop needs to know about it.
 */
public final class Guard {

	private final String name;

	private final OutputGuardrail guardrail;

	private final Output<?> output;

	private final int maxAttempts;

	private final @Nullable Envelopes envelopes;

	public Guard(String name, OutputGuardrail guardrail, Output<?> output, int maxAttempts) {
		String envelope = output.format().envelope();
		this.name = name;
		this.guardrail = guardrail;
		this.output = output;
		this.maxAttempts = maxAttempts;
		this.envelopes = (envelope != null)
				? new Envelopes(envelope, output.shape(), output.settings().reading().maxDepth()) : null;
	}

	/**
	 * Returns a guard with the same settings for a related type, such as a list of this
	 * one's.
	 */
	public Guard forType(Type type) {
		Output<?> related = new Output<>(type, this.output.settings());
		return new Guard(this.name, GuardrailAccess.get().guardrailFor(related), related, this.maxAttempts);
	}

	/**
	 * Returns a guard for the same container, in which another guard's guardrail checks
	 * each element.
	 * @param levels how many containers are around an element
	 */
	public Guard checkingElementsWith(Guard element, int levels) {
		return new Guard(this.name, new ElementsGuardrail(this, element, levels), this.output, this.maxAttempts);
	}

	public String name() {
		return this.name;
	}

	public Output<?> output() {
		return this.output;
	}

	public int maxAttempts() {
		return this.maxAttempts;
	}

	OutputGuardrail guardrail() {
		return this.guardrail;
	}

	String openEnvelope(String reply) {
		return (this.envelopes != null && !this.output.reader().isTooLong(reply)) ? this.envelopes.open(reply) : reply;
	}

	/**
	 * Runs the guardrail. A subclass may accept a reply without giving its object, and
	 * then the text is bound here.
	 */
	Verdict check(OutputGuardrailRequest request) {
		OutputGuardrailResult result = this.guardrail.validate(request);
		String text = Messages.textOf(request.responseFromLLM().aiMessage());
		if (!result.isSuccess()) {
			return new Verdict(result, text, null);
		}
		text = JsonText.strip(result.hasRewrittenResult() ? result.successfulText() : text);
		Object value = result.successfulResult();
		if (value != null && (this.output.type().isPrimitive() || this.output.type().getRawClass().isInstance(value))) {
			return new Verdict(result, text, value);
		}
		result = GuardrailAccess.get().guardrailFor(this.output).validate(AiMessage.from(text));
		return new Verdict(result, result.hasRewrittenResult() ? result.successfulText() : text,
				result.successfulResult());
	}

}
