package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.rag.content.injector.DefaultContentInjector;

/**
 * A user message, split into what was asked and what retrieval added. LangChain4j stores
 * both in chat memory as one text. Its default injector is known by its words. Any other
 * injector's message is {@linkplain #mark marked} with the place of the question.
 *
 * @param asked the texts that the user or a template wrote
 * @param retrieved the texts that retrieval added
 */
public record AugmentedMessage(List<String> asked, List<String> retrieved) {

	/** The attribute that holds the question's start, its end and its hash code. */
	private static final String QUESTION = "guardrail.question";

	private static final Pattern PLACE = Pattern.compile("(\\d{1,9})-(\\d{1,9})#(-?\\d+)");

	private static final String DEFAULT_HEADING = MessageTemplate
		.of(DefaultContentInjector.DEFAULT_PROMPT_TEMPLATE.template())
		.words()
		.get(1);

	/** Returns a message after retrieval, in which {@link #of} will find the question. */
	public static UserMessage mark(UserMessage question, UserMessage augmented) {
		List<String> asked = new ArgumentParts(question).texts();
		if (of(augmented).asked().equals(asked)) {
			return augmented;
		}
		String text = String.join("\n", asked);
		int start = joinedText(augmented).indexOf(text);
		Map<String, Object> attributes = new HashMap<>(augmented.attributes());
		attributes.put(QUESTION, (start >= 0) ? start + "-" + (start + text.length()) + "#" + text.hashCode() : "");
		return augmented.toBuilder().attributes(attributes).build();
	}

	static AugmentedMessage of(UserMessage message) {
		if (message.attributes().get(QUESTION) instanceof String place) {
			return splitAt(place, joinedText(message));
		}
		List<String> asked = new ArrayList<>();
		List<String> retrieved = new ArrayList<>();
		for (String text : new ArgumentParts(message).texts()) {
			int heading = text.indexOf(DEFAULT_HEADING);
			asked.add((heading >= 0) ? text.substring(0, heading) : text);
			if (heading >= 0) {
				retrieved.add(text.substring(heading + DEFAULT_HEADING.length()));
			}
		}
		return new AugmentedMessage(asked, retrieved);
	}

	/**
	 * Splits a text at the marked place. If the question is no longer there, all of the
	 * text counts as retrieved.
	 */
	private static AugmentedMessage splitAt(String place, String text) {
		Matcher parts = PLACE.matcher(place);
		if (parts.matches()) {
			int end = Math.min(Integer.parseInt(parts.group(2)), text.length());
			int start = Math.min(Integer.parseInt(parts.group(1)), end);
			String question = text.substring(start, end);
			if (parts.group(3).equals(String.valueOf(question.hashCode()))) {
				return new AugmentedMessage(List.of(question), List.of(text.substring(0, start), text.substring(end)));
			}
		}
		return new AugmentedMessage(List.of(), List.of(text));
	}

	private static String joinedText(UserMessage message) {
		return String.join("\n", new ArgumentParts(message).texts());
	}

}
