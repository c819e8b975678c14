package io.github.jsonguardrail.internal.preview;

import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.JsonText;

/**
 * Reads one block of strict JSON into a {@link Draft}, a character at a time. Jackson's
 * non-blocking parser cannot do this job, as it keeps an unfinished string to itself.
 */
final class DraftParser {

	private static final Pattern WORD = Pattern.compile("true|false|null|" + JsonText.NUMBER);

	private final Draft draft;

	private final int maxDepth;

	private final StringDecoder string = new StringDecoder();

	private final StringBuilder word = new StringBuilder();

	private Expecting expecting = Expecting.VALUE;

	DraftParser(Draft draft, int maxDepth) {
		this.draft = draft;
		this.maxDepth = maxDepth;
	}

	/**
	 * Reads the next character, and returns false if it cannot go on with the block.
	 */
	boolean accept(char c) {
		return switch (this.expecting) {
			case REST_OF_KEY, REST_OF_STRING -> continueString(c);
			case REST_OF_WORD -> continueWord(c);
			case VALUE -> JsonText.isSpace(c) || beginValue(c);
			case FIRST_VALUE -> JsonText.isSpace(c) || close(c) || beginValue(c);
			case KEY -> JsonText.isSpace(c) || beginKey(c);
			case FIRST_KEY -> JsonText.isSpace(c) || close(c) || beginKey(c);
			case COLON -> JsonText.isSpace(c) || (c == ':' && expect(Expecting.VALUE));
			case COMMA -> JsonText.isSpace(c) || close(c)
					|| (c == ',' && expect(this.draft.isInObject() ? Expecting.KEY : Expecting.VALUE));
			case NOTHING -> false;
		};
	}

	boolean isComplete() {
		return this.expecting == Expecting.NOTHING;
	}

	boolean isAnswer() {
		return this.draft.isAnswer();
	}

	/**
	 * Returns the block so far as whole JSON, which is empty where nothing can be shown.
	 */
	String toJson() {
		return this.draft.toJson((this.expecting == Expecting.REST_OF_STRING) ? this.string.soFar() : null);
	}

	private boolean expect(Expecting next) {
		this.expecting = next;
		return true;
	}

	private boolean beginKey(char c) {
		return c == '"' && expect(Expecting.REST_OF_KEY);
	}

	private boolean beginValue(char c) {
		if (c == '{' || c == '[') {
			if (this.draft.depth() >= this.maxDepth) {
				return false;
			}
			this.draft.open(c);
			return expect((c == '{') ? Expecting.FIRST_KEY : Expecting.FIRST_VALUE);
		}
		if (this.draft.depth() == 0 || "\"-0123456789tfn".indexOf(c) < 0) {
			return false;
		}
		this.draft.beginScalar(c);
		return (c == '"') ? expect(Expecting.REST_OF_STRING) : expect(Expecting.REST_OF_WORD) && continueWord(c);
	}

	private boolean continueString(char c) {
		if (!this.string.isEndedBy(c)) {
			return this.string.accept(c);
		}
		if (this.expecting == Expecting.REST_OF_KEY) {
			this.draft.key(this.string.take());
			return expect(Expecting.COLON);
		}
		this.draft.scalar(this.string.take(), true);
		return expect(Expecting.COMMA);
	}

	private boolean continueWord(char c) {
		if (Character.isLetterOrDigit(c) || c == '-' || c == '+' || c == '.') {
			this.word.append(c);
			return true;
		}
		if (!(JsonText.isSpace(c) || c == ',' || this.draft.isClosedBy(c)) || !WORD.matcher(this.word).matches()) {
			return false;
		}
		this.draft.scalar(this.word.toString(), false);
		this.word.setLength(0);
		return expect(Expecting.COMMA) && accept(c);
	}

	private boolean close(char c) {
		if (!this.draft.isClosedBy(c)) {
			return false;
		}
		this.draft.close();
		return expect((this.draft.depth() == 0) ? Expecting.NOTHING : Expecting.COMMA);
	}

	private enum Expecting {

		VALUE, FIRST_VALUE, KEY, FIRST_KEY, COLON, COMMA, REST_OF_KEY, REST_OF_STRING, REST_OF_WORD, NOTHING

	}

}
