package io.github.jsonguardrail.internal.format;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import io.github.jsonguardrail.problem.Problem;

/**
 * A reprompt with placeholders. It is filled in one pass, so text from a reply is never
 * expanded.
 *
 * @param text the reprompt as it was given
 */
public record RepromptTemplate(String text) {

	private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*([\\p{L}\\p{N}_. -]*?)\\s*}}");

	private static final Set<String> NAMES = Set.of("problems", "format", "type");

	public RepromptTemplate {
		if (text.isBlank()) {
			throw new IllegalArgumentException("reprompt must not be blank");
		}
		for (Matcher placeholder = PLACEHOLDER.matcher(text); placeholder.find();) {
			if (!NAMES.contains(placeholder.group(1))) {
				throw new IllegalArgumentException("reprompt has the unknown placeholder " + placeholder.group()
						+ "; the placeholders are {{problems}}, {{format}} and {{type}}");
			}
		}
	}

	public boolean showsFormat() {
		return PLACEHOLDER.matcher(this.text)
			.results()
			.anyMatch((placeholder) -> placeholder.group(1).equals("format"));
	}

	public String fill(List<Problem> problems, Format format) {
		return PLACEHOLDER.matcher(this.text)
			.replaceAll((placeholder) -> Matcher.quoteReplacement(switch (placeholder.group(1)) {
				case "problems" -> problems.stream().map((problem) -> "- " + problem).collect(Collectors.joining("\n"));
				case "format" -> format.outline();
				default -> format.typeName();
			}));
	}

}
