package io.github.jsonguardrail.internal.loop;

import dev.langchain4j.data.message.AiMessage;
import io.github.jsonguardrail.internal.output.PartialList;
import org.jspecify.annotations.Nullable;

/**
 * What follows the request in a reprompt.
 *
 * @param rejected the reply that the model is shown
 * @param reprompt what it is told about it
 * @param list that reply's list, where only its failed elements are asked for
 */
record Correction(AiMessage rejected, String reprompt, @Nullable PartialList list) {
}
