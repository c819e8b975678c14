package io.github.jsonguardrail.internal.scan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

import com.fasterxml.jackson.core.io.JsonStringEncoder;

/**
 * Rewrites a block whose only flaws are {@link Slip slips} with one reading. Everything
 * else, numbers and layout included, is copied as it stands.
 */
final class Repair {

	private Repair() {
	}

	static String mend(String source) {
		StringBuilder json = new StringBuilder(source.length() + 16);
		Lexer lexer = new Lexer(source);
		Deque<Token> open = new ArrayDeque<>();
		Token previous = Token.END;
		int lastComma = -1;
		int copied = 0;
		for (Token token = lexer.next(0); token != Token.END; token = lexer.next()) {
			json.append(source, copied, lexer.start());
			copied = lexer.end();
			if (token == Token.COMMENT) {
				continue;
			}
			boolean isKey = open.peek() == Token.OPEN_OBJECT
					&& (previous == Token.OPEN_OBJECT || previous == Token.COMMA);
			if (token == Token.OPEN_OBJECT || token == Token.OPEN_ARRAY) {
				open.push(token);
			}
			else if (token == Token.CLOSE_OBJECT || token == Token.CLOSE_ARRAY) {
				open.pop();
				if (previous == Token.COMMA) {
					json.deleteCharAt(lastComma);
				}
			}
			else if (token == Token.COMMA) {
				lastComma = json.length();
			}
			append(json, source, token, lexer, isKey);
			previous = token;
		}
		return json.toString();
	}

	private static void append(StringBuilder json, String source, Token token, Lexer lexer, boolean isKey) {
		if (token == Token.STRING && lexer.slip() != null) {
			appendString(json, source, lexer.start() + 1, lexer.end() - 1);
		}
		else if (token != Token.STRING && isKey && token.canBeKey()) {
			json.append('"').append(source, lexer.start(), lexer.end()).append('"');
		}
		else if (lexer.slip() == Slip.PYTHON_LITERAL) {
			json.append((token == Token.NULL) ? "null"
					: source.substring(lexer.start(), lexer.end()).toLowerCase(Locale.ROOT));
		}
		else {
			json.append(source, lexer.start(), lexer.end());
		}
	}

	private static void appendString(StringBuilder json, String source, int start, int end) {
		json.append('"');
		for (int i = start; i < end; i++) {
			char c = source.charAt(i);
			if (c == '\\' && source.charAt(i + 1) == '\'') {
				json.append('\'');
				i++;
			}
			else if (c == '\\' && Lexer.startsEscape(source, i)) {
				json.append(c).append(source.charAt(i + 1));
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
