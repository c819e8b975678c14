package io.github.jsonguardrail.internal.reply.syntax;

import java.util.HashSet;
import java.util.Set;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Lexer;
import io.github.jsonguardrail.internal.json.Quotes;
import io.github.jsonguardrail.internal.json.Token;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes a correction that gives one of the type's keys a new value outside JSON, as
 * a line {@code name: "Oslo"} does after {@code {"name": "Bergen"}}.
 */
final class RestatedKeys {

	private final String text;

	private final Lexer lexer;

	private final ExpectedAnswer expected;

	private final Block candidate;

	/**
	 * The candidate's scalar members as {@code key:value}. They are read on first use.
	 */
	private @Nullable Set<String> stated;

	RestatedKeys(ScanContext context, Block candidate) {
		this.text = context.text();
		this.lexer = context.lexer();
		this.expected = context.expected();
		this.candidate = candidate;
	}

	/**
	 * Returns whether a key gets a value that the candidate does not give it. The value
	 * must be written as data: in "name: the city that was named", the key is only
	 * explained.
	 */
	boolean givesAnotherValue(StrayKey key, int separator, boolean firstInFence) {
		boolean printed = isInPrintedObject(key);
		char first = Chars.at(this.text, JsonText.skipSpace(this.text, separator + 1));
		boolean startsLine = key.start() == JsonText.skipSpace(this.text, this.candidate.end())
				|| Chars.reachesLineEnd(this.text, key.start() - 1, -1);
		if (this.text.charAt(separator) == '=' && !printed) {
			return false;
		}
		if (!Quotes.opensString(first) && !Chars.isWordPart(first)) {
			return key.quoted() && startsLine && (first == '{' || first == '[' || first == '\0');
		}
		Token value = this.lexer.next(separator + 1);
		boolean isData = printed || firstInFence || (value == Token.UNCLOSED_STRING && key.quoted())
				|| (value.isScalar() && (key.quoted() || startsLine) && endsMember(this.lexer.end()));
		return isData && !stated().contains(key.name() + ':' + this.lexer.content());
	}

	/**
	 * Returns whether a key is the first in an object as Java or Python prints it, such
	 * as {@code City[name=Oslo]}.
	 */
	private boolean isInPrintedObject(StrayKey key) {
		int end = key.start() - 1;
		if ("([".indexOf(Chars.at(this.text, end)) < 0) {
			return false;
		}
		int start = end;
		while (Character.isLetterOrDigit(Chars.at(this.text, start - 1))) {
			start--;
		}
		return this.expected.isTypeName(this.text.substring(start, end));
	}

	private boolean endsMember(int index) {
		boolean comma = Chars.at(this.text, index) == ',';
		return Chars.at(this.text, index) == ')' || Chars.reachesLineEnd(this.text, comma ? index + 1 : index, 1)
				|| (comma && Chars.at(this.text, JsonText.skipSpace(this.text, index + 1)) == '"');
	}

	private Set<String> stated() {
		if (this.stated == null) {
			this.stated = new HashSet<>();
			Lexer tokens = new Lexer(this.candidate.json(this.text));
			String key = "";
			for (Token token = tokens.next(0); token != Token.END; token = tokens.next()) {
				if (token == Token.COLON && tokens.next().isScalar()) {
					this.stated.add(key + ':' + tokens.content());
				}
				key = tokens.content();
			}
		}
		return this.stated;
	}

}
