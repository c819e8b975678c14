package io.github.jsonguardrail.internal.call;

import io.github.jsonguardrail.internal.call.provider.TokenProbabilities;
import io.github.jsonguardrail.internal.json.JsonPath;

/**
 * One value of an answer, or another decision of the model about it, with its tokens.
 *
 * @param path its place in the answer
 * @param kind what the model decided with these tokens
 * @param tokens the tokens of the reply that it was written in
 * @param from the index of its first token
 * @param to the index after its last
 */
record WrittenValue(JsonPath path, Kind kind, TokenProbabilities tokens, int from, int to) {

	static final int NO_ELEMENT = -1;

	double confidence() {
		return this.tokens.probability(this.from, this.to);
	}

	/** Returns the index of the element that has this value, or {@link #NO_ELEMENT}. */
	int element() {
		return this.path.equals(JsonPath.ROOT) ? NO_ELEMENT : this.path.steps().get(0).index();
	}

	/** Returns this value once its element has moved to another index. */
	WrittenValue inElement(int index) {
		return new WrittenValue(moved(this.path, index), this.kind, this.tokens, this.from, this.to);
	}

	private static JsonPath moved(JsonPath path, int index) {
		JsonPath parent = path.parent();
		return (parent == null || parent.parent() == null) ? JsonPath.ROOT.index(index)
				: new JsonPath(moved(parent, index), path.key(), path.index());
	}

	/** What a model decides, with the words that follow "sure" in a doubt. */
	enum Kind {

		/** A scalar, null, or an empty list or map. */
		VALUE("of this value"),

		/** A property that is left out. Its tokens are those in its place. */
		OMISSION("of leaving this value out"),

		/** A key that the type does not dictate, as in a map. */
		KEY("of this key"),

		/** The end of a list or a map, where another element could have come. */
		END("that nothing is missing here");

		private final String words;

		Kind(String words) {
			this.words = words;
		}

		String words() {
			return this.words;
		}

	}

}
