package io.github.jsonguardrail.internal.reply.syntax;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.json.Chars;
import org.jspecify.annotations.Nullable;

/**
 * A marker of a chat template, which opens or closes a model's reasoning or its turn. A
 * new model's markers are one more row of the table here.
 *
 * @param family the template that it belongs to. Only a marker of the same family closes
 * reasoning.
 * @param role what it does
 * @param end the index after it
 */
public record TemplateMarker(String family, Role role, int end) {

	private static final String NAMES = "think|thinking|thought|thoughts|reasoning|reflection|scratchpad"
			+ "|scratch_pad|inner_monologue|thought_process|thinking_process|longcat_think";

	/** What is left of harmony's final channel where a server drops special tokens. */
	private static final String BARE_FINAL = "assistantfinal";

	private static final String HARMONY = "harmony";

	// @formatter:off
	/** The markers with one spelling. Of two that start alike, the longer comes first. */
	private static final List<Literal> LITERALS = Stream.of(
			row(Role.OPENS, HARMONY, "<|channel|>analysis", "<|think|>"),
			row(Role.CLOSES, HARMONY, "<|channel|>final<|message|>", "<|channel|>final", BARE_FINAL, "<|/think|>"),
			row(Role.ENDS_MESSAGE, HARMONY, "<|end|>"),
			row(Role.OPENS, "gemma", "<|channel>thought"),
			row(Role.CLOSES, "gemma", "<channel|>"),
			row(Role.OPENS, "command", "<|START_THINKING|>"),
			row(Role.CLOSES, "command", "<|END_THINKING|>"),
			row(Role.OPENS, "openthinker", "<|begin_of_thought|>"),
			row(Role.CLOSES, "openthinker", "<|end_of_thought|>"),
			row(Role.OPENS, "apertus", "<|inner_prefix|>"),
			row(Role.CLOSES, "apertus", "<|inner_suffix|>"),
			row(Role.OPENS, "s1", "<|im_start|>think"),
			row(Role.CLOSES, "s1", "<|im_start|>answer"),
			row(Role.CLOSES, "apriel", "[BEGIN FINAL RESPONSE]"),
			row(Role.STARTS_TURN, "", "<|im_start|>assistant", "<start_of_turn>model", "<|turn>model",
					"<|assistant|>", "<｜Assistant｜>", "<|start_header_id|>assistant<|end_header_id|>",
					"<|header_start|>assistant<|header_end|>", "<|start_of_role|>assistant<|end_of_role|>",
					"<|START_OF_TURN_TOKEN|><|CHATBOT_TOKEN|>", "<|im_sep|>", "<|begin_of_text|>", "<bos>"),
			row(Role.ENDS_TURN, "", "<|im_end|>", "<|eot_id|>", "<|eom_id|>", "<|eot|>", "<|eom|>", "<end_of_turn>",
					"<turn|>", "<|end_of_turn|>", "<|endofturn|>", "[|endofturn|]", "<|END_OF_TURN_TOKEN|>",
					"<|endoftext|>", "<|end_of_text|>", "<｜end▁of▁sentence｜>", "<|end▁of▁sentence|>",
					"<|end_of_sentence|>", "<|return|>", "<|assistant_end|>", "<|role_end|>", "<seed:eos>",
					"<|eos|>", "<eos>", "</s>"),
			// The start of someone else's turn shows that the model's own is over.
			row(Role.ENDS_TURN, "", "<|im_start|>", "<start_of_turn>", "<|turn>", "<|start_header_id|>",
					"<|header_start|>", "<|start_of_role|>", "<|START_OF_TURN_TOKEN|>", "<|start|>user", "<|user|>", "<|system|>",
					"<|observation|>", "<｜User｜>", "[INST]"))
		.flatMap(List::stream)
		.toList();
	// @formatter:on

	/**
	 * Matches a tag with one of the names. In square brackets only {@code [THINK]} opens,
	 * since {@code [Reasoning]} is mostly a heading that nothing closes.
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
	public static @Nullable TemplateMarker at(String text, int index) {
		if (!mayStart(text, index)) {
			return null;
		}
		for (Literal literal : LITERALS) {
			if (text.regionMatches(true, index, literal.text(), 0, literal.text().length())) {
				return new TemplateMarker(literal.family(), literal.role(), index + literal.text().length());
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
		return new TemplateMarker(name.replace("/", ""), name.contains("/") ? Role.CLOSES : Role.OPENS, tag.end());
	}

	/**
	 * Returns the family of the reasoning that is open after this marker, or null.
	 * @param open the family of the reasoning that is open before it, or null
	 */
	public @Nullable String reasoningAfter(@Nullable String open) {
		if (open == null) {
			return (this.role == Role.OPENS) ? this.family : null;
		}
		return (this.role != Role.OPENS && this.family.equals(open)) ? null : open;
	}

	private static List<Literal> row(Role role, String family, String... spellings) {
		return Stream.of(spellings).map((spelling) -> new Literal(spelling, family, role)).toList();
	}

	private static boolean mayStart(String text, int index) {
		char c = text.charAt(index);
		if (c != '<' && c != '[' && c != '◁') {
			return c == 'a' && text.startsWith(BARE_FINAL, index);
		}
		char next = Chars.at(text, index + 1);
		return next == '/' || next == '|' || next == '｜' || Character.isLetter(next);
	}

	public enum Role {

		/** Opens reasoning. */
		OPENS,

		/** Closes reasoning, which the chat template may have opened. */
		CLOSES,

		/** Closes reasoning that is open, and otherwise may end the turn. */
		ENDS_MESSAGE,

		/**
		 * Starts the model's turn. After an answer, that is a second turn.
		 */
		STARTS_TURN,

		/** Ends the model's turn. After an answer, all that follows is invented. */
		ENDS_TURN

	}

	private record Literal(String text, String family, Role role) {
	}

}
