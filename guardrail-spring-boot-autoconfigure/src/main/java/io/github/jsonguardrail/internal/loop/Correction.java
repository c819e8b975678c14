package io.github.jsonguardrail.internal.loop;

import dev.langchain4j.data.message.AiMessage;
import org.jspecify.annotations.Nullable;

/**
 * What follows the request in a reprompt.
 *
 * @param rejected the reply that the model is shown, or null for none
 * @param reprompt what it is told about it
 * @param list that reply's list, where only its failed elements are asked for
 * @param repeated whether those have been asked for before, in vain
 */
record Correction(@Nullable AiMessage rejected, String reprompt, @Nullable PartialList list, boolean repeated) {

	Correction again() {
		return new Correction(this.rejected, this.reprompt, this.list, true);
	}

	String text() {
		return (this.list == null) ? this.reprompt : this.reprompt + "\n\n" + this.list.instruction()
				+ (this.repeated ? " Your last answer was not such an array." : "");
	}

}
