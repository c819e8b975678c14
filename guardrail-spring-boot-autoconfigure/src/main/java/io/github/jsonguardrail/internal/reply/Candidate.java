package io.github.jsonguardrail.internal.reply;

import java.util.Optional;

import org.jspecify.annotations.Nullable;

/**
 * The answer that a reply gives, before it has been checked.
 *
 * @param json the answer as valid JSON, without an envelope or anything else around it
 * @param repaired whether it took repair to get there
 * @param value what the JSON was bound to, in its {@code Optional} if the type is one, or
 * null where it did not bind
 * @param bindingFailure what Jackson threw, if anything
 * @param usual whether binding has shown that each value has its usual form, so that none
 * needs to be looked at again
 * @param location where it stands in the reply, or null where it was not read from one
 */
public record Candidate(String json, boolean repaired, @Nullable Object value, @Nullable Exception bindingFailure,
		boolean usual, @Nullable AnswerLocation location) {

	public Candidate(String json, boolean repaired, @Nullable Object value, @Nullable Exception bindingFailure) {
		this(json, repaired, value, bindingFailure, false, null);
	}

	/** Returns an answer that is not bound yet. */
	public static Candidate unbound(String json, boolean repaired) {
		return new Candidate(json, repaired, null, null);
	}

	/** Returns an answer that has been found in a reply, and is not bound yet. */
	static Candidate found(String json, boolean repaired, @Nullable AnswerLocation location) {
		return new Candidate(json, repaired, null, null, false, location);
	}

	/** Returns this answer with other JSON, which is not bound yet. */
	public Candidate withJson(String json, boolean repaired) {
		return found(json, repaired, this.location);
	}

	/** Returns the answer that this one, an object, has as its only member. */
	Candidate unwrapped(String member, boolean repaired) {
		return found(member, repaired, (this.location != null)
				? new AnswerLocation(this.location.written(), AnswerLocation.Form.WRAPPED) : null);
	}

	Candidate boundTo(@Nullable Object value, @Nullable Exception failure, boolean usual) {
		return new Candidate(this.json, this.repaired, value, failure, usual, this.location);
	}

	/** Returns the value without its {@code Optional}, or null where there is none. */
	public @Nullable Object content() {
		return (this.value instanceof Optional<?> optional) ? optional.orElse(null) : this.value;
	}

}
