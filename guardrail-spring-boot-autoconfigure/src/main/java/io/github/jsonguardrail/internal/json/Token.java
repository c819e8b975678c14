package io.github.jsonguardrail.internal.json;

/**
 * The tokens of JSON as models write it.
 */
public enum Token {

	OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY, COMMA, COLON, STRING, NUMBER, BOOLEAN, NULL, WORD, COMMENT,
	UNCLOSED_STRING, OTHER, END;

	public boolean isScalar() {
		return this == STRING || this == NUMBER || this == BOOLEAN || this == NULL;
	}

	public boolean canBeKey() {
		return isScalar() || this == WORD;
	}

	/**
	 * Returns whether a member or an element can start with this token.
	 */
	boolean startsItem() {
		return canBeKey() || nesting() > 0;
	}

	boolean endsValue() {
		return isScalar() || nesting() < 0;
	}

	/**
	 * Returns by how much this token changes the depth.
	 */
	public int nesting() {
		return switch (this) {
			case OPEN_OBJECT, OPEN_ARRAY -> 1;
			case CLOSE_OBJECT, CLOSE_ARRAY -> -1;
			default -> 0;
		};
	}

}
