package io.github.jsonguardrail.internal.json;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

import com.fasterxml.jackson.core.io.JsonStringEncoder;

/**
 * Rewrites text as valid JSON, where each of its {@link SyntaxDeviation deviations} has
 * one reading. Everything else is copied as it stands, numbers and layout included.
 */
public final class Repair {

	private Repair() {
	}

	public static String mend(String source) {
		StringBuilder json = new StringBuilder(source.length() + 16);
		Lexer lexer = new Lexer(source);
		Deque<Token> open = new ArrayDeque<>();
		Token previous = Token.END;
		int previousEnd = 0;
		int copied = 0;
		for (Token token = lexer.next(0); token != Token.END; token = lexer.next()) {
			if (token == Token.STRING && previous == Token.COLON) {
				lexer.extendOverInnerQuotes();
			}
			json.append(source, copied, lexer.start());
			copied = lexer.end();
			if (token == Token.COMMENT) {
				continue;
			}
			if (previous.endsValue() && token.startsItem()) {
				json.insert(previousEnd, ',');
			}
			else if (previous == Token.COMMA && token.nesting() < 0) {
				json.deleteCharAt(previousEnd - 1);
			}
			append(json, token, lexer, open.peek() == Token.OPEN_OBJECT && previous != Token.COLON);
			if (token.nesting() > 0) {
				open.push(token);
			}
			else if (token.nesting() < 0) {
				open.pop();
			}
			previous = token;
			previousEnd = json.length();
		}
		return json.toString();
	}

	/** Returns the text that a string stands for, given what is between its quotes. */
	public static String decode(String content) {
		StringBuilder json = new StringBuilder();
		appendString(json, content);
		return JsonSlice.scalarsOf(json.toString()).get(0);
	}

	private static void append(StringBuilder json, Token token, Lexer lexer, boolean isKey) {
		String content = lexer.content();
		if (token == Token.STRING || (isKey && token.canBeKey())) {
			appendString(json, content);
		}
		else if (lexer.deviation() == SyntaxDeviation.PYTHON_LITERAL) {
			json.append((token == Token.NULL) ? "null" : content.toLowerCase(Locale.ROOT));
		}
		else if (lexer.deviation() == SyntaxDeviation.FULL_WIDTH) {
			json.append(Chars.toAscii(content.charAt(0)));
		}
		else {
			json.append(content);
		}
	}

	private static void appendString(StringBuilder json, String content) {
		json.append('"');
		for (int i = 0; i < content.length(); i++) {
			char c = content.charAt(i);
			if (c == '\\' && Chars.at(content, i + 1) == '\'') {
				json.append('\'');
				i++;
			}
			else if (c == '\\' && Escapes.isValid(content, i)) {
				json.append(c).append(content.charAt(i + 1));
				i++;
			}
			else if (c == '\\' || c == '"' || c < ' ') {
				JsonStringEncoder.getInstance().quoteAsString(String.valueOf(c), json);
			}
			else {
				json.append(c);
			}
		}
		json.append('"');
	}

}
