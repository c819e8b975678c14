package io.github.jsonguardrail.internal.call;

import java.util.Objects;

import dev.langchain4j.data.message.AiMessage;
import io.github.jsonguardrail.internal.call.provider.PortableHistory;
import org.jspecify.annotations.Nullable;

/**
 * What a reprompt adds to the request.
 *
 * @param rejected the reply that the model is shown, or null for none
 * @param reprompt what it is told about that reply
 * @param list that reply's list, where only its failed elements are asked for
 */
record Correction(@Nullable AiMessage rejected, String reprompt, @Nullable PartialList list) {

	/** Returns the correction that follows an answer which could not be joined. */
	Correction forWholeList() {
		return new Correction(this.rejected,
				this.reprompt + "\n\n" + Objects.requireNonNull(this.list).wholeListInstruction(), null);
	}

	/** Returns this correction with a rejected reply that any provider takes. */
	Correction forAnotherModel() {
		return (this.rejected != null)
				? new Correction(PortableHistory.withoutThinking(this.rejected), this.reprompt, this.list) : this;
	}

	String text() {
		return (this.list == null) ? this.reprompt : this.reprompt + "\n\n" + this.list.instruction();
	}

}
