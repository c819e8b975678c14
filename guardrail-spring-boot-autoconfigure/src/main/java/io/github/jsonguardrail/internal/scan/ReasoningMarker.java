package io.github.jsonguardrail.internal.scan;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;

/**
 * A marker that opens or closes a model's reasoning.
 *
 * @param family what a closer must share with its opener
 * @param role what it does
 * @param end the index after it
 */
public record ReasoningMarker(String family, Role role, int end) {

	private static final String NAMES = "think|thinking|thought|thoughts|reasoning|reflection|scratchpad"
			+ "|scratch_pad|inner_monologue|thought_process|thinking_process|longcat_think";

	/** What is left of harmony's final channel where a server drops special tokens. */
	private static final String BARE_FINAL = "assistantfinal";

	/** Markers with one spelling. Of two that start alike, the longer comes first. */
	private static final List<Literal> LITERALS = List.of(new Literal("<|channel|>analysis", "harmony", Role.OPENS),
			new Literal("<|channel|>final<|message|>", "harmony", Role.CLOSES),
			new Literal("<|channel|>final", "harmony", Role.CLOSES), new Literal(BARE_FINAL, "harmony", Role.CLOSES),
			new Literal("<|think|>", "harmony", Role.OPENS), new Literal("<|/think|>", "harmony", Role.CLOSES),
			new Literal("<|end|>", "harmony", Role.ENDS_MESSAGE), new Literal("<|channel>thought", "gemma", Role.OPENS),
			new Literal("<channel|>", "gemma", Role.CLOSES), new Literal("<|START_THINKING|>", "command", Role.OPENS),
			new Literal("<|END_THINKING|>", "command", Role.CLOSES),
			new Literal("<|begin_of_thought|>", "openthinker", Role.OPENS),
			new Literal("<|end_of_thought|>", "openthinker", Role.CLOSES),
			new Literal("<|inner_prefix|>", "apertus", Role.OPENS),
			new Literal("<|inner_suffix|>", "apertus", Role.CLOSES),
			new Literal("[BEGIN FINAL RESPONSE]", "apriel", Role.CLOSES));

	/**
	 * Tags, which close with a slash. Most words in square brackets are headings that
	 * nothing closes, so only one of them opens.
	 */
	private static final Pattern TAG = Pattern
		.compile(
				String.join("|", "<\\|?/?(?:\\w{1,20}+:)?(?:" + NAMES + ")(?::\\w{1,20}+)?\\|?(?=[\\s>])",
						"◁/?(?:" + NAMES + ")▷", "\\[(?:think|/(?:" + NAMES + "))](?!\\(http)"),
				Pattern.CASE_INSENSITIVE);

	private static final Pattern REST_OF_TAG = Pattern.compile("\\s{0,100}+(?:[^<>=]{1,100}+=[^<>]{0,100}+(?<!/))?>");

	/**
	 * Returns the marker that starts at an index, if there is one.
	 */
	public static @Nullable ReasoningMarker at(String text, int index) {
		if (!mayStart(text, index)) {
			return null;
		}
		for (Literal literal : LITERALS) {
			if (text.regionMatches(true, index, literal.text(), 0, literal.text().length())) {
				return new ReasoningMarker(literal.family(), literal.role(), index + literal.text().length());
			}
		}
		Matcher tag = TAG.matcher(text).region(index, text.length());
		if (!tag.lookingAt()) {
			return null;
		}
		String name = tag.group().toLowerCase(Locale.ROOT);
		if (text.charAt(index) == '<' && !tag.region(tag.end(), text.length()).usePattern(REST_OF_TAG).lookingAt()) {
			return null;
		}
		return new ReasoningMarker(name.replace("/", ""), name.contains("/") ? Role.CLOSES : Role.OPENS, tag.end());
	}

	private static boolean mayStart(String text, int index) {
		char c = text.charAt(index);
		if (c != '<' && c != '[' && c != '◁') {
			return c == 'a' && text.startsWith(BARE_FINAL, index);
		}
		char next = Lexer.at(text, index + 1);
		return next == '/' || next == '|' || Character.isLetter(next);
	}

	public enum Role {

		OPENS,

		/** Closes reasoning, which the chat template may have opened. */
		CLOSES,

		/** Closes reasoning that is open, but also follows an answer. */
		ENDS_MESSAGE

	}

	private record Literal(String text, String family, Role role) {
	}

}
