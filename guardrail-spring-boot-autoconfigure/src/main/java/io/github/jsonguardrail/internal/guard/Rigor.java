package io.github.jsonguardrail.internal.guard;

import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;

/**
 * How closely an answer's JSON is held to the form of its type.
 */
enum Rigor {

	/** Whatever Jackson binds is accepted, as the two public constructors have it. */
	PLAIN,

	/** No value may be changed or made up by binding, and no key may be repeated. */
	EXACT,

	/**
	 * Also, each property that is not nullable and has no default must be there, in its
	 * own JSON type.
	 */
	STRICT;

	/**
	 * A scalar that is the whole answer is always held strictly, since 12 for 12.5 would
	 * be wholly wrong. The reader has put it into its own JSON type where that is
	 * allowed.
	 */
	static Rigor of(ReadOptions options, BoundType bound) {
		if (options.strict() || bound.loneValue() != null) {
			return STRICT;
		}
		return options.plain() ? PLAIN : EXACT;
	}

	boolean acceptsNull(Slot slot) {
		return (this == STRICT) ? slot.nullable() : this == PLAIN || !slot.forbidsNull();
	}

}
