package io.github.jsonguardrail.internal.shape;

import java.io.IOException;
import java.time.LocalDate;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import org.jspecify.annotations.Nullable;

/**
 * Turns the one token of a {@link Shape.Scalar} into its value.
 */
public interface ScalarBinder {

	/**
	 * Returns the value of the parser's current token, and throws where it has none.
	 */
	@Nullable Object bind(JsonParser parser) throws IOException;

	/**
	 * Returns the day that the text of a date names, whatever its time and offset are.
	 * @return null where the text names no day, or one that does not exist
	 */
	@Nullable LocalDate day(String text);

	/**
	 * Writes a day as this date must be written, or returns null where a day alone will
	 * not do.
	 */
	@Nullable String spell(LocalDate day);

	/**
	 * Returns whether each token of a kind binds to the value that it spells, or fails.
	 */
	default boolean bindsUnchanged(JsonToken kind) {
		return false;
	}

	/**
	 * Returns whether a quick look shows that the parser's token binds to the value that
	 * it spells, or else does not bind. It may return false for any token.
	 */
	default boolean bindsUnchanged(JsonParser parser) throws IOException {
		return false;
	}

	/** Returns whether the value is of a {@code java.time} type. */
	default boolean bindsJavaTime() {
		return false;
	}

}
