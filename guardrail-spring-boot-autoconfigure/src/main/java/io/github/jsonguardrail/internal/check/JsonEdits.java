package io.github.jsonguardrail.internal.check;

import io.github.jsonguardrail.internal.json.JsonSlice;

/**
 * A copy of a JSON document with some changes, which are made in the order of the text.
 * All else stays as it was written.
 */
final class JsonEdits {

	private final String document;

	private final StringBuilder edited = new StringBuilder();

	/** How much of the document has been copied or replaced. */
	private int done;

	JsonEdits(String document) {
		this.document = document;
	}

	void replace(JsonSlice value, String json) {
		insert(value.start(), json);
		this.done = value.end();
	}

	void insert(int index, String text) {
		this.edited.append(this.document, this.done, index).append(text);
		this.done = index;
	}

	boolean isEmpty() {
		return this.edited.isEmpty();
	}

	String result() {
		return this.edited + this.document.substring(this.done);
	}

}
