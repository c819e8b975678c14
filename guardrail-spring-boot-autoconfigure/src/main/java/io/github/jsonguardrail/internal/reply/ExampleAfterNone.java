package io.github.jsonguardrail.internal.reply;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Punctuation;

/**
 * Keeps an {@code Optional} from taking the example that a model adds after it has said
 * that there is none, as in {@code null (a match would look like {"name": "Oslo"})}.
 */
final class ExampleAfterNone implements AmbiguityRule {

	private static final Pattern SENTENCE_END = Pattern
		.compile("\\R|[.!?]\\s|</?\\w{1,20}+>|[" + Punctuation.OTHER_FULL_STOPS + "]");

	/** What comes before a null that is given as the answer. */
	private static final String LEAD_IN = "(?:^|\\b(?:answer|result|output|response|final)\\W{0,4}?(?: is|[:：])"
			+ "|\\b(?:so|hence|therefore|returns?|returning|answer|answering)(?: with| it is)?,? |[—–→]| - )";

	/** A null that more words follow is only mentioned, as in "null does not apply". */
	private static final Pattern NULL_AS_ANSWER = Pattern.compile(
			LEAD_IN + "[\\s" + JsonText.BYTE_ORDER_MARK + ">*_`\"']{0,12}+(?:null|(?-i:None)|\\{\\s?})[*_`\"']{0,6}+"
					+ "(?:\\s{0,8}+(?:$|[^\\p{L}\\p{N}\\s?])|\\s(?:because|since|as)\\b)",
			Pattern.CASE_INSENSITIVE);

	/** A sentence with one of these before its null gives a rule, and no answer. */
	private static final Pattern CONDITION = Pattern.compile(
			"\\b(?:if|when|where|unless|otherwise|would)\\b|(?:\\bnot|n't) (?:return|answer)",
			Pattern.CASE_INSENSITIVE);

	private static final Pattern NONE_IN_WORDS = Pattern
		.compile("\\b(?:there (?:is|are|was) (?:none|no)|(?:names|mentions|contains|has|found) (?:none|no)"
				+ "|(?:no \\w{1,30}+|none|nothing)(?: is| was| are| were)? (?:named|mentioned|found|given|present)"
				+ "|(?:does|did|could) ?n[o']t (?:name|mention|contain|find))\\b", Pattern.CASE_INSENSITIVE);

	private static final Pattern EXAMPLE = Pattern.compile(
			"\\b(?:example|for instance|e\\.g|would (?:have|look)|had (?:there|it|the|one)"
					+ "|if (?:there|it|one|an? \\w{1,30}+|the \\w{1,30}+) (?:were|was|had|did)|otherwise)\\b",
			Pattern.CASE_INSENSITIVE);

	@Override
	public boolean rejects(Answer answer) {
		return !answer.json().equals("null") && saysThereIsNone(answer.textBefore());
	}

	private static boolean saysThereIsNone(String before) {
		Matcher inWords = NONE_IN_WORDS.matcher(before);
		return (inWords.find() && EXAMPLE.matcher(before).find(inWords.end()))
				|| SENTENCE_END.splitAsStream(before).anyMatch(ExampleAfterNone::answersNull);
	}

	private static boolean answersNull(String sentence) {
		Matcher none = NULL_AS_ANSWER.matcher(sentence);
		return none.find() && !CONDITION.matcher(sentence).region(0, none.end()).find();
	}

}
