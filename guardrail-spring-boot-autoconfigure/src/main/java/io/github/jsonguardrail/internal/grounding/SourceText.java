package io.github.jsonguardrail.internal.grounding;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The input of a call, in which quotations are looked up.
 */
public record SourceText(String normalised) {

	private static final String QUOTES = "\"'`\u00B4\u02BC\u201A\u201E\u2032\u2033\u300C\u300D\u300E\u300F\u301D\u301E\uFF02\uFF07";

	/** The characters of quotations that one search takes, which bounds its memory. */
	private static final int BATCH_LENGTH = 500_000;

	public static SourceText of(List<String> texts) {
		// No normalised quotation has a line break, so none can span two texts.
		return new SourceText(texts.stream().map(SourceText::normalise).collect(Collectors.joining("\n")));
	}

	/**
	 * Returns those of the quotations that occur in none of the texts.
	 */
	public Set<String> absent(Collection<String> quotations) {
		Map<String, String> forms = new HashMap<>();
		quotations.forEach((quotation) -> forms.computeIfAbsent(quotation, SourceText::normalise));
		Set<String> present = new HashSet<>();
		List<String> batch = new ArrayList<>();
		long length = 0;
		for (String form : new HashSet<>(forms.values())) {
			if (form.length() <= this.normalised.length()) {
				batch.add(form);
				length += form.length();
			}
			if (length >= BATCH_LENGTH) {
				present.addAll(PhraseSearch.find(batch, this.normalised));
				batch.clear();
				length = 0;
			}
		}
		present.addAll(PhraseSearch.find(batch, this.normalised));
		forms.values().removeIf(present::contains);
		return forms.keySet();
	}

	private static String normalise(String text) {
		StringBuilder out = new StringBuilder(text.length());
		int previous = ' ';
		for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
			int folded = fold(text.codePointAt(i));
			if (folded == '\u00DF') {
				// The capital of a sharp s is two letters.
				out.append("ss");
			}
			else if (folded != previous || (folded != ' ' && folded != '-')) {
				out.appendCodePoint(folded);
			}
			previous = folded;
		}
		return out.toString().stripTrailing();
	}

	private static int fold(int character) {
		if (Character.isLetterOrDigit(character) && character != '\u02BC') {
			return Character.toLowerCase(Character.toUpperCase(character));
		}
		if (Character.isWhitespace(character) || Character.isSpaceChar(character) || character == '\u0085') {
			return ' ';
		}
		int type = Character.getType(character);
		if (type == Character.DASH_PUNCTUATION || character == '\u2212') {
			return '-';
		}
		return (type == Character.INITIAL_QUOTE_PUNCTUATION || type == Character.FINAL_QUOTE_PUNCTUATION
				|| QUOTES.indexOf(character) >= 0) ? '"' : Character.toLowerCase(character);
	}

}
