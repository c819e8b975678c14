package io.github.jsonguardrail.internal.reply.preview;

import java.util.ArrayDeque;
import java.util.Deque;

import io.github.jsonguardrail.internal.json.JsonText;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of one block so far. A key is written only with its value, and a scalar only
 * once it is whole, so closing the open containers always gives valid JSON.
 */
final class Draft {

	private final ExpectedValue root;

	private final StringBuilder json = new StringBuilder();

	/** The open containers, innermost first. */
	private final Deque<OpenContainer> containers = new ArrayDeque<>();

	private final boolean setApart;

	/**
	 * The key of the envelope that was asked for. It is forgotten once the block's first
	 * key has come.
	 */
	private @Nullable String envelope;

	private boolean enveloped;

	private boolean answer;

	/**
	 * Creates a draft.
	 * @param setApart whether the block stands outside a sentence. Inside one,
	 * {@code [1]} may be a citation and not a list.
	 */
	Draft(ExpectedValue root, @Nullable String envelope, boolean setApart) {
		this.root = root;
		this.envelope = envelope;
		this.setApart = setApart;
	}

	/**
	 * Returns whether the block has begun a value that fits the output type. Until then
	 * it may be a bracket in prose.
	 */
	boolean isAnswer() {
		return this.answer;
	}

	int depth() {
		return this.containers.size();
	}

	boolean isInObject() {
		return isClosedBy('}');
	}

	boolean isClosedBy(char c) {
		return this.containers.element().closer() == c;
	}

	void open(char opener) {
		OpenContainer parent = this.containers.peek();
		int start = this.json.length();
		if (parent != null) {
			this.answer |= parent.hasOwnKey();
			this.json.append(parent.lead());
		}
		else {
			this.answer = this.enveloped && this.root.takes(opener);
		}
		if (opener == '[') {
			this.envelope = null;
		}
		this.json.append(opener);
		this.containers.push(new OpenContainer((parent != null) ? parent.next() : this.root, opener, start));
	}

	void close() {
		this.json.append(this.containers.pop().closer());
		if (!this.containers.isEmpty()) {
			this.containers.element().endValue();
		}
	}

	void key(String key) {
		if (key.equals(this.envelope)) {
			this.enveloped = true;
			this.containers.clear();
			this.json.setLength(0);
		}
		else {
			this.containers.element().key(key);
		}
		this.envelope = null;
	}

	void beginScalar(char first) {
		OpenContainer parent = this.containers.element();
		this.answer = this.answer || (isInObject() ? parent.hasOwnKey() : this.setApart && parent.next().takes(first));
	}

	void scalar(String text, boolean quoted) {
		OpenContainer parent = this.containers.element();
		this.json.append(parent.lead()).append(quoted ? JsonText.quote(text) : text);
		parent.scalar(text);
		parent.endValue();
	}

	/**
	 * Returns what can be shown, as whole JSON, or an empty text.
	 * @param unfinished the start of the string that is being read, if one is
	 */
	String toJson(@Nullable String unfinished) {
		StringBuilder whole = new StringBuilder(this.json);
		boolean valueShown = false;
		if (unfinished != null && this.containers.element().next().isFreeText()) {
			whole.append(this.containers.element().lead()).append(JsonText.quote(unfinished));
			valueShown = true;
		}
		for (OpenContainer container : this.containers) {
			valueShown = container.finish(whole, valueShown);
		}
		return whole.toString();
	}

}
