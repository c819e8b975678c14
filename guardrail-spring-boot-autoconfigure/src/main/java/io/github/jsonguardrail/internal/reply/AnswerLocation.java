package io.github.jsonguardrail.internal.reply;

import java.util.LinkedHashMap;
import java.util.Map;

import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.json.Lexer;
import io.github.jsonguardrail.internal.json.Repair;
import io.github.jsonguardrail.internal.json.Token;

/**
 * Where an answer stands in the reply, as the model wrote it and before any repair.
 *
 * @param written the stretch of the reply that gives the answer
 * @param form how that stretch gives it
 */
public record AnswerLocation(JsonSlice written, Form form) {

	/**
	 * Returns where each value stands, objects and arrays included, by its path in the
	 * answer. An answer that was given alone or inside a JSON string has only {@code $}.
	 */
	public Map<JsonPath, JsonSlice> values() {
		if (this.form == Form.ALONE) {
			return Map.of(JsonPath.ROOT, this.written);
		}
		ValueFinder finder = new ValueFinder(this.written.document());
		Token first = finder.lexer.next(this.written.start());
		if (this.form == Form.WRAPPED && first == Token.OPEN_OBJECT) {
			finder.nextItem();
			first = finder.valueAfterKey();
		}
		finder.add(JsonPath.ROOT, first);
		return finder.values;
	}

	public enum Form {

		/** As JSON, which may need repair. */
		JSON,

		/** As the only member of an object, such as {@code {"value": ...}}. */
		WRAPPED,

		/** As a value with no JSON around it, such as {@code **HIGH**}. */
		ALONE

	}

	/** Walks JSON that the scanner has found to be valid, or to have one reading. */
	private static final class ValueFinder {

		private final String reply;

		private final Lexer lexer;

		private final Map<JsonPath, JsonSlice> values = new LinkedHashMap<>();

		ValueFinder(String reply) {
			this.reply = reply;
			this.lexer = new Lexer(reply);
		}

		/** Adds the value that starts with the current token, and all inside it. */
		void add(JsonPath path, Token first) {
			int start = this.lexer.start();
			if (first == Token.OPEN_OBJECT) {
				while (nextItem() != Token.CLOSE_OBJECT) {
					add(path.key(Repair.decode(this.lexer.content())), valueAfterKey());
				}
			}
			else if (first == Token.OPEN_ARRAY) {
				int index = 0;
				for (Token token = nextItem(); token != Token.CLOSE_ARRAY; token = nextItem()) {
					add(path.index(index++), token);
				}
			}
			this.values.put(path, new JsonSlice(this.reply, start, this.lexer.end()));
		}

		Token valueAfterKey() {
			Token token = nextItem();
			if (token == Token.STRING) {
				this.lexer.extendOverInnerQuotes();
			}
			return token;
		}

		/** Moves to the next key, value or closing bracket. */
		Token nextItem() {
			Token token = this.lexer.next();
			while (token == Token.COMMA || token == Token.COLON || token == Token.COMMENT) {
				token = this.lexer.next();
			}
			return token;
		}

	}

}
