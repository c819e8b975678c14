package io.github.jsonguardrail.internal.guard.examples;

import java.io.IOException;
import java.io.StringWriter;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;

/**
 * A truth that is JSON already, as those of a file are. It has no white space and no
 * needless escapes, which would cost tokens.
 *
 * @param text the JSON
 */
record CompactJson(String text) {

	private static final JsonFactory FACTORY = new JsonFactory();

	/** Copies the value at a parser's current token. Numbers keep their spelling. */
	static CompactJson copy(JsonParser parser) throws IOException {
		StringWriter text = new StringWriter();
		try (JsonGenerator generator = FACTORY.createGenerator(text)) {
			int depth = 0;
			do {
				JsonToken token = parser.currentToken();
				if (token.isNumeric()) {
					generator.writeNumber(parser.getText());
				}
				else {
					generator.copyCurrentEvent(parser);
				}
				depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
			}
			while (depth > 0 && parser.nextToken() != null);
		}
		return new CompactJson(text.toString());
	}

}
