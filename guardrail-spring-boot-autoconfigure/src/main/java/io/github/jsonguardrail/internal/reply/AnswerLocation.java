package io.github.jsonguardrail.internal.reply;

import java.util.ArrayList;
import java.util.List;

import org.jspecify.annotations.Nullable;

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
	 * Returns where the answer stands without its envelope, and each value inside it. An
	 * answer that was given alone or inside a JSON string has no parts.
	 */
	public Value root() {
		if (this.form == Form.ALONE) {
			return new Value(null, this.written.start(), this.written.start(), this.written, List.of());
		}
		ValueFinder finder = new ValueFinder(this.written.document());
		Token first = finder.lexer.next(this.written.start());
		if (this.form == Form.WRAPPED && first == Token.OPEN_OBJECT) {
			finder.nextItem();
			first = finder.valueAfterKey();
		}
		return finder.readWithoutKey(first);
	}

	public enum Form {

		/** As JSON, which may need repair. */
		JSON,

		/** As the only member of an object, such as {@code {"value": ...}}. */
		WRAPPED,

		/** As a value with no JSON around it, such as {@code **HIGH**}. */
		ALONE

	}

	/**
	 * One value in the reply.
	 *
	 * @param key its name within an object, or else null
	 * @param keyStart the index of that name, or else that of the value's start
	 * @param keyEnd the index after that name, or else that of the value's start
	 * @param written the value itself
	 * @param parts an object's members or a list's elements, in their order
	 */
	public record Value(@Nullable String key, int keyStart, int keyEnd, JsonSlice written, List<Value> parts) {

		public boolean isObject() {
			return lexer().next(this.written.start()) == Token.OPEN_OBJECT;
		}

		/** Returns the text of a string, or any other value as it is written. */
		public String text() {
			Lexer lexer = lexer();
			return (lexer.next(this.written.start()) == Token.STRING) ? Repair.decode(lexer.content())
					: this.written.json();
		}

		private Lexer lexer() {
			return new Lexer(this.written.document());
		}

	}

	/** Walks JSON that the scanner has found to be valid, or to have one reading. */
	private static final class ValueFinder {

		private final String reply;

		private final Lexer lexer;

		ValueFinder(String reply) {
			this.reply = reply;
			this.lexer = new Lexer(reply);
		}

		Value readWithoutKey(Token first) {
			return read(null, this.lexer.start(), this.lexer.start(), first);
		}

		/** Reads the value that starts with the current token. */
		Value read(@Nullable String key, int keyStart, int keyEnd, Token first) {
			int start = this.lexer.start();
			List<Value> parts = new ArrayList<>();
			if (first == Token.OPEN_OBJECT) {
				while (nextItem() != Token.CLOSE_OBJECT) {
					parts.add(read(Repair.decode(this.lexer.content()), this.lexer.start(), this.lexer.end(),
							valueAfterKey()));
				}
			}
			else if (first == Token.OPEN_ARRAY) {
				for (Token token = nextItem(); token != Token.CLOSE_ARRAY; token = nextItem()) {
					parts.add(readWithoutKey(token));
				}
			}
			return new Value(key, keyStart, keyEnd, new JsonSlice(this.reply, start, this.lexer.end()),
					List.copyOf(parts));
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
