package io.github.jsonguardrail.internal.guard;

import io.github.jsonguardrail.internal.guard.grounding.Passage;
import io.github.jsonguardrail.internal.guard.grounding.ValueSearch;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.Citation;
import io.github.jsonguardrail.internal.reply.Findings;

/**
 * The texts of a call that {@code @Verbatim} values may be taken from.
 *
 * @param texts all the call's texts
 * @param forTool whether the values are a tool's arguments, which may quote earlier turns
 * and nothing that was retrieved
 */
record Sources(CallTexts texts, boolean forTool) {

	/** Returns whether the model was also given an image, audio, a video or a PDF. */
	boolean hasMedia() {
		return this.texts.hasMedia(this.forTool);
	}

	/** Looks for the values of a search. */
	void search(ValueSearch search, boolean forEvidence) {
		if (this.forTool && !forEvidence) {
			this.texts.searchForTool(search);
		}
		else {
			search.run(this.texts.regions(this.forTool));
		}
	}

	/** Adds a passage to the evidence. */
	void cite(JsonPath path, Passage passage, Findings findings) {
		findings.addEvidence(new Citation(path, passage.source(), passage.start(), passage.end(),
				this.texts.opening().isArgument(passage.source())));
	}

}
