package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.problem.Problem.Kind;

/**
 * Finds the strings that bind, but are not what the model meant: an outline's placeholder
 * such as {@code "<string>"}, and any {@link GarbledText}.
 *
 * @param mapper the mapper whose limits hold for the JSON
 * @param rejectsGarbled false where garbled text passes, as it does through a plain
 * mapper
 */
public record StringCheck(ObjectMapper mapper, boolean rejectsGarbled) {

	/**
	 * A model may add or drop these characters as it copies a placeholder into a string.
	 */
	private static final Pattern UNSTABLE = Pattern.compile("[\\s\"'`“”‘’\\\\<>]");

	public void check(String json, Set<String> placeholders, Findings findings) {
		boolean mayBeGarbled = this.rejectsGarbled && GarbledText.mayOccurIn(json);
		boolean echoes = !placeholders.isEmpty() && mayHoldPlaceholder(json);
		if (!mayBeGarbled && !echoes) {
			return;
		}
		Set<String> parts = echoes ? parts(placeholders) : Set.of();
		try (JsonParser parser = this.mapper.createParser(json)) {
			for (JsonToken token = parser.nextToken(); token != null
					&& !findings.isFull(); token = parser.nextToken()) {
				String text = (token == JsonToken.VALUE_STRING || token == JsonToken.FIELD_NAME) ? parser.getText()
						: "";
				if (echoes && isPlaceholder(text.strip(), parts)) {
					findings.add(JsonPath.of(parser.getParsingContext()), Kind.INVALID_VALUE, Excerpts.quote(text)
							+ " is a placeholder from the format; put the real value in its place");
				}
				else if (mayBeGarbled && !text.isEmpty()) {
					GarbledText garbled = GarbledText.in(text, json,
							(int) parser.currentTokenLocation().getCharOffset());
					if (garbled != null) {
						findings.add(JsonPath.of(parser.getParsingContext()), Kind.INVALID_VALUE, garbled.advice());
					}
				}
			}
		}
		catch (IOException ex) {
			findings.add(BindingFailures.translate(ex));
		}
	}

	/** Returns whether some string may start with {@code <}. */
	private static boolean mayHoldPlaceholder(String json) {
		for (int i = json.indexOf('<'); i > 0; i = json.indexOf('<', i + 1)) {
			if (json.charAt(JsonText.skipSpaceBack(json, i) - 1) == '"') {
				return true;
			}
		}
		return false;
	}

	/**
	 * Returns the kinds and notes that the placeholders are made of, since a model may
	 * copy only some of them.
	 */
	private static Set<String> parts(Set<String> placeholders) {
		return placeholders.stream()
			.flatMap((placeholder) -> Arrays.stream(normalize(placeholder).split(";")))
			.collect(Collectors.toSet());
	}

	private static boolean isPlaceholder(String text, Set<String> parts) {
		if (!text.startsWith("<") || !text.endsWith(">")) {
			return false;
		}
		// HTML such as "<string>; see <b>" has an earlier closing bracket. It counts only
		// if all its parts are a placeholder's.
		String[] own = normalize(text).split(";", -1);
		return parts.contains(own[0])
				&& (text.indexOf('>') == text.length() - 1 || Arrays.stream(own).allMatch(parts::contains));
	}

	private static String normalize(String text) {
		return UNSTABLE.matcher(text).replaceAll("").toLowerCase(Locale.ROOT);
	}

}
