package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.langchain4j.model.input.structured.StructuredPrompt;
import org.jspecify.annotations.Nullable;

/**
 * A prompt template, read backwards. Given {@code Order {{id}} broke} and the message
 * {@code Order A-17 broke}, it finds the argument {@code A-17}.
 *
 * @param words the template's own words before, between and after its variables
 * @param variables the names of the variables
 */
public record MessageTemplate(List<String> words, List<String> variables) {

	private static final Pattern VARIABLE = Pattern.compile("\\{\\{([^{}\\n]++)}}");

	/** The variables that LangChain4j fills by itself. */
	private static final Set<String> CLOCK = Set.of("current_date", "current_time", "current_date_time");

	public static MessageTemplate of(String template) {
		List<String> words = new ArrayList<>();
		List<String> variables = new ArrayList<>();
		int end = 0;
		for (Matcher variable = VARIABLE.matcher(template); variable.find(); end = variable.end()) {
			words.add(template.substring(end, variable.start()));
			variables.add(variable.group(1).strip());
		}
		words.add(template.substring(end));
		return new MessageTemplate(words, variables);
	}

	/** Returns the template of a {@code @StructuredPrompt}, or null for another class. */
	public static @Nullable MessageTemplate ofClass(Class<?> type) {
		StructuredPrompt prompt = type.getAnnotation(StructuredPrompt.class);
		return (prompt != null) ? of(String.join(prompt.delimiter(), prompt.value())) : null;
	}

	/**
	 * Returns what was filled into the wordiest template that fits a message, or the
	 * whole message where none fits.
	 */
	static List<String> argumentsIn(String message, List<MessageTemplate> templates) {
		return templates.stream()
			.sorted(Comparator.comparingInt(MessageTemplate::lengthOfWords).reversed())
			.map((template) -> template.argumentsIn(message))
			.filter(Objects::nonNull)
			.findFirst()
			.orElse(List.of(message));
	}

	private int lengthOfWords() {
		return this.words.stream().mapToInt(String::length).sum();
	}

	/**
	 * The message may go on after the template's last words, since LangChain4j appends
	 * its format instructions. Returns null where the template does not fit.
	 */
	private @Nullable List<String> argumentsIn(String message) {
		if (!message.startsWith(this.words.get(0))) {
			return null;
		}
		List<String> arguments = new ArrayList<>();
		int argumentStart = this.words.get(0).length();
		int position = argumentStart;
		for (int i = 0; i < this.variables.size(); i++) {
			String next = this.words.get(i + 1);
			boolean isLast = i == this.variables.size() - 1;
			int end = isLast ? message.lastIndexOf(next) : message.indexOf(next, position);
			if (end < position) {
				return null;
			}
			position = end + next.length();
			if (isLast || !joinsArguments(i)) {
				if (!CLOCK.contains(this.variables.get(i))) {
					arguments.add(message.substring(argumentStart, end));
				}
				argumentStart = position;
			}
		}
		return (position == message.length() || message.charAt(position) == '\n') ? arguments : null;
	}

	/**
	 * Returns whether only punctuation parts a variable from the next. The template
	 * <code>{{a}}-{{b}}</code> fits many messages by chance, and must not cut their ids.
	 */
	private boolean joinsArguments(int variable) {
		return this.words.get(variable + 1).codePoints().noneMatch(Character::isLetterOrDigit)
				&& !CLOCK.contains(this.variables.get(variable)) && !CLOCK.contains(this.variables.get(variable + 1));
	}

}
