package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.problem.Problem.Kind;

/**
 * Rejects a list whose numbers seem to have thousands separators, such as
 * {@code [1,250, 3,400]}. That is valid JSON for four numbers, but its spaces say that
 * two are meant.
 */
record ThousandsCheck(ObjectMapper mapper) {

	/** A comma between a group of up to three digits and a group of exactly three. */
	private static final Pattern SEPARATOR = Pattern.compile("(?<=[\\[\\s,-]\\d{1,3}),\\d{3}(?!\\d)");

	void check(String json, Findings findings) {
		if (!mayOccurIn(json)) {
			return;
		}
		Deque<Commas> lists = new ArrayDeque<>();
		Matcher separator = SEPARATOR.matcher(json).useTransparentBounds(true);
		try (JsonParser parser = this.mapper.createParser(json)) {
			for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
				JsonStreamContext container = token.isStructStart() ? parser.getParsingContext().getParent()
						: parser.getParsingContext();
				if (!token.isStructEnd() && container.inArray() && container.getCurrentIndex() > 0) {
					int before = (int) parser.currentTokenLocation().getCharOffset() - 1;
					lists.element()
						.note(json.charAt(before) != ',', separator.region(before, json.length()).lookingAt());
				}
				if (token == JsonToken.START_ARRAY) {
					lists.push(new Commas());
				}
				else if (token == JsonToken.END_ARRAY && lists.pop().separateThousands()) {
					findings.add(JsonPath.of(container), Kind.INVALID_VALUE,
							"a comma may be a thousands separator; write numbers without one, and a space after each comma");
				}
			}
		}
		catch (IOException ex) {
			findings.add(BindingFailures.translate(ex));
		}
	}

	/** Returns whether some comma has a digit before it and three after it. */
	private static boolean mayOccurIn(String json) {
		for (int i = json.indexOf(','); i >= 0; i = json.indexOf(',', i + 1)) {
			if (Character.isDigit(json.charAt(i - 1)) && Character.isDigit(Chars.at(json, i + 1))
					&& Character.isDigit(Chars.at(json, i + 2)) && Character.isDigit(Chars.at(json, i + 3))) {
				return true;
			}
		}
		return false;
	}

	/** The kinds of comma that one list has. */
	private static final class Commas {

		private boolean spaced;

		private boolean likeSeparator;

		private boolean other;

		void note(boolean isSpaced, boolean isLikeSeparator) {
			this.spaced |= isSpaced;
			this.likeSeparator |= isLikeSeparator;
			this.other |= !isSpaced && !isLikeSeparator;
		}

		boolean separateThousands() {
			return this.spaced && this.likeSeparator && !this.other;
		}

	}

}
