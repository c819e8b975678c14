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
public final class UsualFormParser extends FractionParser {

	/** The form of the next value, or null once something was unusual. */
	private @Nullable UsualForm next;

	/** The object or array that the parser is in. */
	private @Nullable Container open;

	public UsualFormParser(JsonParser parser, UsualForm answer) {
		super(parser);
		this.next = answer;
	}

	/** Returns whether all that has been read was usual. */
	public boolean wasUsual() {
		return this.next != null && this.open == null;
	}

	@Override
	public @Nullable JsonToken nextToken() throws IOException {
		JsonToken token = this.delegate.nextToken();
		watch(token);
		return token;
	}

	@Override
	public @Nullable String nextFieldName() throws IOException {
		String name = this.delegate.nextFieldName();
		if (name == null) {
			watch(this.delegate.currentToken());
		}
		else if (this.next != null && this.open != null) {
			this.next = this.open.formAt(name);
		}
		return name;
	}

	@Override
	public @Nullable JsonToken nextValue() throws IOException {
		JsonToken token = nextToken();
		return (token == JsonToken.FIELD_NAME) ? nextToken() : token;
	}

	@Override
	public JsonParser skipChildren() throws IOException {
		this.next = null;
		return super.skipChildren();
	}

	private void watch(@Nullable JsonToken token) throws IOException {
		UsualForm form = this.next;
		Container container = this.open;
		if (form == null || token == null) {
			return;
		}
		if (token == JsonToken.FIELD_NAME && container != null) {
			this.next = container.formAt(this.delegate.currentName());
		}
		else if (token.isStructEnd() && container != null) {
			this.open = container.outer;
			this.next = container.isComplete() ? container.form : null;
		}
		else if (!form.startsWith(token, this.delegate)) {
			this.next = null;
		}
		else if (token.isStructStart()) {
			this.open = new Container(form, container);
			this.next = form.isStruct() ? form : form.inner(0);
		}
	}

	private static final class Container {

		private final UsualForm form;

		private final @Nullable Container outer;

		/** A bit for each property of a struct that has been given. */
		private long given;

		private int lastIndex = -1;

		private @Nullable Set<String> keysOfMap;

		Container(UsualForm form, @Nullable Container outer) {
			this.form = form;
			this.outer = outer;
		}

		/** Returns the form of a key's value, or null for an unknown or repeated key. */
		@Nullable UsualForm formAt(String key) {
			if (!this.form.isStruct()) {
				this.keysOfMap = (this.keysOfMap != null) ? this.keysOfMap : new HashSet<>();
				return this.keysOfMap.add(key) ? this.form.inner(0) : null;
			}
			this.lastIndex = this.form.indexOf(key, this.lastIndex + 1);
			if (this.lastIndex < 0 || (this.given & (1L << this.lastIndex)) != 0) {
				return null;
			}
			this.given |= 1L << this.lastIndex;
			return this.form.inner(this.lastIndex);
		}

		boolean isComplete() {
			return !this.form.isStruct() || this.form.isComplete(this.given);
		}

	}

}
