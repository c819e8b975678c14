package io.github.jsonguardrail.internal.reply;

import java.util.Optional;

import org.jspecify.annotations.Nullable;

/**
 * The answer that a reply gives, before any check has had its say.
 *
 * @param json the answer as valid JSON, without an envelope or anything else around it
 * @param repaired whether it took repair to get there
 * @param value what the JSON was bound to, in its {@code Optional} if the type is one, or
 * null where it did not bind
 * @param bindingFailure what Jackson threw, if anything
 * @param usual whether binding has shown that each value has its usual form, so that none
 * needs to be looked at again
 */
public record Candidate(String json, boolean repaired, @Nullable Object value, @Nullable Exception bindingFailure,
		boolean usual) {

	public Candidate(String json, boolean repaired, @Nullable Object value, @Nullable Exception bindingFailure) {
		this(json, repaired, value, bindingFailure, false);
	}

	/** Returns an answer that has been found, and is not bound yet. */
	public static Candidate unbound(String json, boolean repaired) {
		return new Candidate(json, repaired, null, null);
	}

	/** Returns the value without its {@code Optional}, or null where there is none. */
	public @Nullable Object content() {
		return (this.value instanceof Optional<?> optional) ? optional.orElse(null) : this.value;
	}

}
