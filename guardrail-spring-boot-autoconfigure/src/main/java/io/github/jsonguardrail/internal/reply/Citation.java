package io.github.jsonguardrail.internal.reply;

import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.internal.json.JsonPath;

/**
 * A piece of {@link Evidence} before anyone asks for it. Its path is not printed yet, so
 * the paths of an answer share their prefixes.
 *
 * @param path where the value is
 * @param source the text that holds the passage
 * @param start the index of the passage's first {@code char}
 * @param end the index after its last
 * @param inArgument whether the caller gave the source
 */
public record Citation(JsonPath path, String source, int start, int end, boolean inArgument) {

	Evidence toEvidence() {
		return new Evidence(this.path.toString(), this.source, this.start, this.end, !this.inArgument);
	}

}
