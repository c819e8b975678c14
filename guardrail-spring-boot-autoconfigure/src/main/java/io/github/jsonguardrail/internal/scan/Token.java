package io.github.jsonguardrail.internal.scan;

/**
 * The tokens of JSON as models write it.
 */
enum Token {

	OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY, COMMA, COLON, STRING, NUMBER, BOOLEAN, NULL, WORD, COMMENT,
	UNCLOSED_STRING, OTHER, END;

	boolean isScalar() {
		return this == STRING || this == NUMBER || this == BOOLEAN || this == NULL;
	}

	boolean canBeKey() {
		return isScalar() || this == WORD;
	}

}
