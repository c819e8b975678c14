package io.github.jsonguardrail.internal.guard;

import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.json.JsonText;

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

	/** Removes a value with its key, and one comma beside them. */
	void removeProperty(JsonSlice value) {
		int key = this.document.lastIndexOf('"', value.start() - 1);
		do {
			key = this.document.lastIndexOf('"', key - 1);
		}
		while (this.document.charAt(key - 1) == '\\');
		insert(key, "");
		int after = JsonText.skipSpace(this.document, value.end());
		if (this.document.charAt(after) == ',') {
			this.done = after + 1;
			return;
		}
		this.done = value.end();
		int before = this.edited.length() - 1;
		while (Character.isWhitespace(this.edited.charAt(before))) {
			before--;
		}
		if (this.edited.charAt(before) == ',') {
			this.edited.setLength(before);
		}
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
