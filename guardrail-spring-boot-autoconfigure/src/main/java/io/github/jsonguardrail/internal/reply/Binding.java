package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.shape.jackson.UsualForm;
import io.github.jsonguardrail.internal.shape.jackson.UsualFormParser;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of one run of Jackson over the JSON value at a place in a text.
 *
 * @param start where the value starts
 * @param end where it ends, or -1 if it did not bind
 * @param value what it bound to
 * @param failure what was thrown, if anything
 * @param usual whether the JSON had its {@link UsualForm} throughout
 */
record Binding<T>(int start, int end, @Nullable T value, @Nullable Exception failure, boolean usual) {

	/** Binds one value as a plain mapper does, and stops, whatever follows it. */
	static <T> Binding<T> at(ObjectReader reader, String text, int start) {
		return at(reader, null, text, start);
	}

	/**
	 * Binds one value and stops, whatever follows it.
	 * @param form what to compare the JSON with, or null to bind as a plain mapper does
	 */
	static <T> Binding<T> at(ObjectReader reader, @Nullable UsualForm form, String text, int start) {
		try (JsonParser plain = (start == 0) ? reader.createParser(text) : reader.createParser(from(text, start))) {
			JsonParser parser = (form != null) ? new UsualFormParser(plain, form) : plain;
			T value = reader.readValue(parser);
			// A custom deserializer may stop early; what it left must still be JSON.
			while (!parser.getParsingContext().inRoot()) {
				parser.nextToken();
			}
			return new Binding<>(start, start + (int) parser.currentLocation().getCharOffset(), value, null,
					parser instanceof UsualFormParser watcher && watcher.wasUsual());
		}
		catch (IOException | RuntimeException ex) {
			return new Binding<>(start, -1, null, ex, false);
		}
	}

	private static Reader from(String text, int start) throws IOException {
		Reader rest = new StringReader(text);
		rest.skip(start);
		return rest;
	}

}
