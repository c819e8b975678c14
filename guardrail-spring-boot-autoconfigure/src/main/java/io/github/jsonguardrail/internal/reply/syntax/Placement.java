package io.github.jsonguardrail.internal.reply.syntax;

/**
 * Where a block stands. The more a model sets a block apart, the surer it is meant as the
 * answer.
 */
enum Placement {

	/** The block is all that a fence or an {@link AnswerMark} holds. */
	ENCLOSED,

	/** The block comes first in a fence, or first after any reasoning. */
	LEADING,

	IN_PROSE

}
