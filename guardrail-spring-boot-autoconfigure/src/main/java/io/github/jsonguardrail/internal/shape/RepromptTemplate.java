package io.github.jsonguardrail.internal.shape;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import io.github.jsonguardrail.problem.Problem;

/**
 * A reprompt with placeholders. It is filled in one pass, so text from a reply is never
 * expanded.
 */
public final class RepromptTemplate {

	private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*([\\p{L}\\p{N}_. -]*?)\\s*}}");

	private final String text;

	private final Set<String> used = new HashSet<>();

	/**
	 * Parses a reprompt.
	 * @throws IllegalArgumentException if it is blank, or has an unknown placeholder
	 */
	public RepromptTemplate(String text) {
		this(text, "type");
	}

	/**
	 * Parses a reprompt.
	 * @param subject the placeholder that names what was rejected: a type or a tool
	 * @throws IllegalArgumentException if it is blank, or has an unknown placeholder
	 */
	public RepromptTemplate(String text, String subject) {
		if (text.isBlank()) {
			throw new IllegalArgumentException("reprompt must not be blank");
		}
		for (Matcher placeholder = PLACEHOLDER.matcher(text); placeholder.find();) {
			if (!Set.of("problems", "format", subject).contains(placeholder.group(1))) {
				throw new IllegalArgumentException("reprompt has the unknown placeholder " + placeholder.group()
						+ "; the placeholders are {{problems}}, {{format}} and {{" + subject + "}}");
			}
			this.used.add(placeholder.group(1));
		}
		this.text = text;
	}

	/** Returns the reprompt as it was given. */
	public String text() {
		return this.text;
	}

	public boolean showsFormat() {
		return this.used.contains("format");
	}

	public String fill(List<Problem> problems, Format format) {
		return fill(problems, format.outline(), format.typeName());
	}

	public String fill(List<Problem> problems, String outline, String subject) {
		return PLACEHOLDER.matcher(this.text)
			.replaceAll((placeholder) -> Matcher.quoteReplacement(switch (placeholder.group(1)) {
				case "problems" -> problems.stream().map((problem) -> "- " + problem).collect(Collectors.joining("\n"));
				case "format" -> outline;
				default -> subject;
			}));
	}

}
