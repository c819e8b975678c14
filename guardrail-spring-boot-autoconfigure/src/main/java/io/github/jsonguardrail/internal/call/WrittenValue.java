package io.github.jsonguardrail.internal.call;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import io.github.jsonguardrail.internal.call.provider.TokenProbabilities;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.reply.AnswerLocation;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import org.jspecify.annotations.Nullable;

/**
 * One value of an answer, with the tokens that the model wrote it in.
 *
 * @param path its place in the answer
 * @param tokens the tokens of the reply that it was written in
 * @param from the index of its first token
 * @param to the index after its last
 */
record WrittenValue(JsonPath path, TokenProbabilities tokens, int from, int to) {

	/**
	 * Returns the values of a reply's answer that have no others inside them, in their
	 * order, or null where its tokens are not known.
	 */
	static @Nullable List<WrittenValue> allOf(Reply reply, Guard guard) {
		TokenProbabilities tokens = (guard.settings().review().minConfidence() != null)
				? TokenProbabilities.of(reply.response()) : null;
		Candidate answer = (tokens != null)
				? guard.pipeline().reader().find(reply.text(), reply.requested(), new Findings()) : null;
		AnswerLocation location = (answer != null) ? answer.location() : null;
		if (tokens == null || location == null) {
			return null;
		}
		List<WrittenValue> values = new ArrayList<>();
		int end = 0;
		for (Map.Entry<JsonPath, JsonSlice> value : location.values().entrySet()) {
			if (value.getValue().start() >= end) {
				values.add(new WrittenValue(value.getKey(), tokens, tokens.firstEndingAfter(value.getValue().start()),
						tokens.firstStartingFrom(value.getValue().end())));
			}
			end = value.getValue().end();
		}
		return values;
	}

}
