package io.github.jsonguardrail.internal.scan;

/**
 * What a block counts for in the choice of the answer.
 */
enum BlockRole {

	/** It replaces any earlier candidate. */
	CANDIDATE,

	/** It is a candidate, but must agree with the one before it. */
	RIVAL,

	/** It is never the answer, but may be meant as one, so it must agree with it. */
	DOUBT,

	/** It is the answer only in a fence, where the reply has no candidate. */
	FOREIGN,

	/** It is part of the prose. */
	ASIDE

}
