package io.github.jsonguardrail.internal.shape.schema;

/**
 * Limits the size of a schema with its references written out, during one pass over it. A
 * small schema can stand for a huge one, since each reference to a definition counts as a
 * copy of it.
 */
final class ExpansionLimit {

	private static final int CHARACTERS = 4_000_000;

	/** About what a subschema or a property takes when it is written out. */
	private static final int CHARACTERS_OF_A_PART = 20;

	private long left = CHARACTERS;

	/** Counts a number of subschemas or properties at a place. */
	void take(Subschema place, int parts) {
		takeCharacters(place, (long) parts * CHARACTERS_OF_A_PART);
	}

	void takeCharacters(Subschema place, long characters) {
		this.left -= characters;
		if (this.left < 0) {
			throw InvalidSchemaException.at(place.pointer(),
					"with its references written out, the schema would have more than " + CHARACTERS + " characters");
		}
	}

}
