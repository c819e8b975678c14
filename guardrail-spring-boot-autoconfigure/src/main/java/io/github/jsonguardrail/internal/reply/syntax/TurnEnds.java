package io.github.jsonguardrail.internal.reply.syntax;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.Quotes;

/**
 * Finds where the model's own turn ends. A server that misses the stop token lets the
 * model go on, and it then invents a user's next question and an answer to that. Before
 * the model has answered, only the turn of another speaker ends the reply.
 */
final class TurnEnds {

	/** A server that drops special tokens leaves only the name of the next speaker. */
	private static final Pattern ROLE_WORD = Pattern
		.compile("(?i:assistant|user|system|human|model)(?:[\\r\\n:]|\\z)|(?:assistant|user)(?![\\p{Ll}_-])");

	private static final Pattern ROLE_WORD_AFTER_PROSE = Pattern
		.compile("(?<=[.!?。\\p{Lu}\\d]|true|false|null)assistant(?:[\\r\\n]|\\z)");

	/** Harmony writes one turn as several messages, each of which has an end token. */
	private static final Pattern NEXT_MESSAGE = Pattern
		.compile("\\s*+<\\|(?:channel\\|>|(?:start|begin)\\|>assistant)");

	private static final String OTHER_ROLES = "(?:user|human|system|developer|tool|ipython|observation)";

	/**
	 * Matches at a token that names a speaker other than the model, or that such a name
	 * follows. In a sentence such as "User 7 is:", the word is no name.
	 */
	private static final Pattern OTHER_SPEAKER = Pattern
		.compile("\\[INST]|(?:[<\\[][^<>\\]]{1,30}+[>\\]]\\s{0,20}+){0,2}" + "[<\\[|｜#* ]{0,6}+(?:" + OTHER_ROLES
				+ "(?![\\p{Ll}_])|(?i:" + OTHER_ROLES + "(?:[\\r\\n:*|｜<]|_token|_start)))");

	/** What is left of a user's turn where a server drops special tokens. */
	private static final Pattern BARE_USER_TURN = Pattern.compile("(?im)(?:^|[.!?。])(?:user|human)(?::|$)");

	private static final Pattern DENIAL = Pattern
		.compile("(?i)\\b(?:no(?! problem| worries)|not|none|nothing|cannot|unable|sorry)\\b|n['’]t\\b");

	private static final int LAST_WORDS = 120;

	private static final Pattern REST_OF_SENTENCE = Pattern.compile("[,.]? \\p{L}");

	private static final Pattern USER_LINE = Pattern.compile("(?im)^[#* ]{0,6}+(?:user|human)\\*{0,2}+(?::|$)");

	private static final Pattern ASSISTANT_LINE = Pattern
		.compile("(?im)^[#* ]{0,6}+(?:assistant|model|ai)\\*{0,2}+(?::|$)");

	private static final Pattern BARE_ASSISTANT_LINE = Pattern.compile("(?:\\n|^ )assistant\\r?\\n");

	private final String text;

	/** The index of the first {@code <s>}, after which {@code </s>} may be HTML. */
	private final int firstStrikethrough;

	private final int lastOpeningBracket;

	/** The index of the first bare role word that starts a user's turn. */
	private final int firstUserTurn;

	TurnEnds(String text) {
		this.text = text;
		this.firstStrikethrough = text.indexOf("<s>");
		this.lastOpeningBracket = Math.max(text.lastIndexOf('{'), text.lastIndexOf('['));
		Matcher user = BARE_USER_TURN.matcher(text);
		this.firstUserTurn = user.find() ? user.start() : text.length();
	}

	/** Returns whether a role word starts right where a block or a fence has ended. */
	static boolean isRoleWord(String text, int index) {
		return Character.isLetter(Chars.at(text, index)) && Chars.matchesAt(ROLE_WORD, text, index);
	}

	/**
	 * Returns whether a role word is glued to prose, as in {@code Good luck!assistant}.
	 */
	static boolean isRoleWordAfterProse(String text, int index) {
		return text.startsWith("assistant", index) && ROLE_WORD_AFTER_PROSE.matcher(text)
			.region(index, text.length())
			.useTransparentBounds(true)
			.lookingAt();
	}

	/**
	 * Returns whether a stretch has a line that starts with "User:", and then one with
	 * "Assistant:", or else a line that is only the word "assistant".
	 */
	static boolean hasDialogue(String text, int from, int to) {
		Matcher line = USER_LINE.matcher(text).region(from, to);
		return (line.find() && line.region(line.end(), to).usePattern(ASSISTANT_LINE).find())
				|| line.region(from, to).usePattern(BARE_ASSISTANT_LINE).find();
	}

	/** Returns whether the last words of a stretch say that there is no answer. */
	static boolean declines(String text, int from, int to) {
		return DENIAL.matcher(text).region(Math.max(from, to - LAST_WORDS), to).useTransparentBounds(true).find();
	}

	/** Returns whether a user's turn with no token has started before an index. */
	boolean followsUserTurn(int index) {
		return this.firstUserTurn < index;
	}

	/**
	 * Judges a marker that starts or ends a turn or a message.
	 * @param answered whether the reply may have given its answer before the marker
	 */
	Effect effectOf(TemplateMarker marker, int start, boolean answered) {
		if (!answered && !followsUserTurn(start) && !Chars.matchesAt(OTHER_SPEAKER, this.text, start)) {
			return Effect.NONE;
		}
		if (marker.role() == TemplateMarker.Role.ENDS_MESSAGE
				&& Chars.matchesAt(NEXT_MESSAGE, this.text, marker.end())) {
			return Effect.NONE;
		}
		char before = Chars.at(this.text, start - 1);
		if (Quotes.isQuoteLike(before) && Chars.at(this.text, marker.end()) == before
				&& !this.text.startsWith("``", start - 2)) {
			return Effect.NONE;
		}
		boolean inSentence = before == ' ' && Character.isLetter(Chars.at(this.text, start - 2))
				&& Chars.matchesAt(REST_OF_SENTENCE, this.text, marker.end());
		boolean mayBeHtml = this.text.startsWith("</s>", start) && this.firstStrikethrough >= 0
				&& this.firstStrikethrough < start;
		if (inSentence || mayBeHtml) {
			return (this.lastOpeningBracket >= marker.end()) ? Effect.UNCLEAR : Effect.NONE;
		}
		return Effect.ENDS_REPLY;
	}

	enum Effect {

		/** The reply goes on, as it does after a token that is only quoted. */
		NONE,

		ENDS_REPLY,

		/** The token may be only mentioned, and the JSON after it may be the answer. */
		UNCLEAR

	}

}
