package io.github.jsonguardrail.internal.scan;

import java.util.ArrayList;
import java.util.List;

/**
 * A member of an object in valid JSON.
 *
 * @param key its key, as it is written between the quotes
 * @param json its value
 */
public record Member(String key, String json) {

	/**
	 * Returns the first key of the object at an index, or an empty string where there is
	 * none. It spares an ordinary answer the walk over all its members.
	 */
	public static String firstKey(String text, int start) {
		Lexer lexer = new Lexer(text);
		return (lexer.next(start) == Token.OPEN_OBJECT && lexer.next().canBeKey()) ? lexer.content() : "";
	}

	/**
	 * Returns the members of an object, and none for any other value.
	 */
	public static List<Member> allOf(String json) {
		List<Member> members = new ArrayList<>();
		Lexer lexer = new Lexer(json);
		Token before = lexer.next(0);
		while ((before == Token.OPEN_OBJECT || before == Token.COMMA) && lexer.next() == Token.STRING) {
			String key = lexer.content();
			lexer.next();
			int depth = lexer.next().nesting();
			int start = lexer.start();
			while (depth > 0 && lexer.end() < json.length()) {
				depth += lexer.next().nesting();
			}
			members.add(new Member(key, json.substring(start, lexer.end())));
			before = lexer.next();
		}
		return members;
	}

}
