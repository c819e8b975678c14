package io.github.jsonguardrail.internal.call;

import io.github.jsonguardrail.internal.call.provider.TokenProbabilities;
import io.github.jsonguardrail.internal.json.JsonPath;

/**
 * One value of an answer, with the tokens that the model wrote it in.
 *
 * @param path its place in the answer
 * @param omitted whether it is a property that was left out. Its tokens are then those
 * that stand in its place.
 * @param tokens the tokens of the reply that it was written in
 * @param from the index of its first token
 * @param to the index after its last
 */
record WrittenValue(JsonPath path, boolean omitted, TokenProbabilities tokens, int from, int to) {

	double confidence() {
		return this.tokens.probability(this.from, this.to);
	}

	/** Returns the index of the element that has this value, or -1 outside a list. */
	int element() {
		return this.path.equals(JsonPath.ROOT) ? -1 : this.path.steps().get(0).index();
	}

	/** Returns this value once its element has moved to another index. */
	WrittenValue inElement(int index) {
		return new WrittenValue(moved(this.path, index), this.omitted, this.tokens, this.from, this.to);
	}

	private static JsonPath moved(JsonPath path, int index) {
		JsonPath parent = path.parent();
		return (parent == null || parent.parent() == null) ? JsonPath.ROOT.index(index)
				: new JsonPath(moved(parent, index), path.key(), path.index());
	}

}
