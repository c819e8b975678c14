package io.github.jsonguardrail.internal.shape.jackson;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import org.jspecify.annotations.Nullable;

/**
 * Watches the tokens that Jackson reads, to learn whether an answer has its
 * {@link UsualForm} throughout.
 */
public final class UsualFormParser extends NumberParser {

	private final UsualForm answer;

	/** The object or array that the parser is in. */
	private @Nullable Container open;

	private boolean usual = true;

	public UsualFormParser(JsonParser parser, UsualForm answer) {
		super(parser);
		this.answer = answer;
	}

	/** Returns whether all that has been read was usual. */
	public boolean wasUsual() {
		return this.usual && this.open == null;
	}

	@Override
	public @Nullable JsonToken nextToken() throws IOException {
		JsonToken token = this.delegate.nextToken();
		if (this.usual && token != null && !isUsual(token)) {
			this.usual = false;
		}
		return token;
	}

	@Override
	public @Nullable JsonToken nextValue() throws IOException {
		JsonToken token = nextToken();
		return (token == JsonToken.FIELD_NAME) ? nextToken() : token;
	}

	@Override
	public JsonParser skipChildren() throws IOException {
		this.usual = false;
		return super.skipChildren();
	}

	private boolean isUsual(JsonToken token) throws IOException {
		Container container = this.open;
		if (container == null) {
			return startValue(this.answer, token);
		}
		if (token == JsonToken.FIELD_NAME) {
			return container.takeKey(this.delegate.currentName());
		}
		if (token == JsonToken.END_OBJECT || token == JsonToken.END_ARRAY) {
			this.open = container.outer;
			return container.isComplete();
		}
		return startValue(container.form.inner(container.index), token);
	}

	private boolean startValue(UsualForm form, JsonToken token) throws IOException {
		if (token == JsonToken.START_OBJECT || token == JsonToken.START_ARRAY) {
			this.open = new Container(form, this.open);
		}
		return form.startsWith(token, this.delegate);
	}

	/** An object or array that has started and not ended. */
	private static final class Container {

		private final UsualForm form;

		private final @Nullable Container outer;

		/** A bit for each property of a struct that has been given. */
		private long given;

		/** The index of a struct's current property, and 0 in any other container. */
		private int index;

		private @Nullable Set<String> keysOfMap;

		Container(UsualForm form, @Nullable Container outer) {
			this.form = form;
			this.outer = outer;
		}

		/**
		 * Moves on to a key's value, and returns false for an unknown or repeated key.
		 */
		boolean takeKey(String key) {
			if (!this.form.isStruct()) {
				this.keysOfMap = (this.keysOfMap != null) ? this.keysOfMap : new HashSet<>();
				return this.keysOfMap.add(key);
			}
			long before = this.given;
			this.index = this.form.indexOf(key, Long.bitCount(before));
			this.given |= 1L << this.index;
			return this.index >= 0 && this.given != before;
		}

		boolean isComplete() {
			return !this.form.isStruct() || this.form.isComplete(this.given);
		}

	}

}
