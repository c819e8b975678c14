package io.github.jsonguardrail.internal.reply.syntax;

/**
 * What a block counts for when the answer is selected.
 */
enum BlockRole {

	/**
	 * A try at the answer, whole or broken. It replaces any earlier one, which was a
	 * draft.
	 */
	CANDIDATE,

	/**
	 * A candidate that is too weak to replace the one before it, such as a list in a
	 * sentence after a fenced list. If the two differ, the reply is ambiguous.
	 */
	COMPETING_CANDIDATE,

	/**
	 * A block that is never taken, but may be meant as the answer, as in
	 * {@code Or rather: []}. If it differs from the last candidate before it, the reply
	 * is ambiguous.
	 */
	POSSIBLE_ANSWER,

	/** A candidate that the model rules out, as in {@code not {"name": "Bergen"}}. */
	NEGATED,

	/**
	 * JSON with none of the type's keys. It is the answer only if it is fenced and the
	 * reply has no candidate.
	 */
	UNRELATED_JSON,

	/** A part of the prose, such as the citation {@code [1]} or an echoed schema. */
	PROSE;

	boolean isCandidate() {
		return this == CANDIDATE || this == COMPETING_CANDIDATE;
	}

}
