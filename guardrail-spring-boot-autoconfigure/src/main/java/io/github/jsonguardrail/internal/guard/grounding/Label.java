package io.github.jsonguardrail.internal.guard.grounding;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.json.JsonPath;

/**
 * The words of a property's name, which the input may have as a label beside the value.
 *
 * @param words the folded words, such as {@code due} and {@code date}
 */
record Label(List<String> words) {

	static final Label NONE = new Label(List.of());

	/** The {@link #mismatch} of a place that has none of the words beside it. */
	static final double ABSENT = 10;

	/** The {@link #mismatch} of a word that only holds the name, as "subtotal" does. */
	static final double DISTANT = 6;

	private static final int REACH = 60;

	private static final Pattern HUMP = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");

	/** "Sub total" is one word, and words of two letters, as "RM", say too little. */
	private static final Pattern WORD = Pattern.compile("(?:sub[ _-]?)?\\p{L}{3,}|\\p{IsHan}+|\\d[\\d.,]*");

	/**
	 * Matches a line with at most a currency before the value. Its label is then on the
	 * line above.
	 */
	private static final Pattern BARE = Pattern.compile("[^\\p{L}\\d]*+\\p{L}{0,3}[^\\p{L}\\d]*+");

	/** Takes the keys of a value and of the object around it, as of {@code total.net}. */
	static Label of(JsonPath path) {
		return new Label(Stream.of(path, path.parent())
			.flatMap((step) -> Stream.ofNullable((step != null) ? step.key() : null))
			.filter((key) -> key.length() <= REACH)
			.flatMap((key) -> wordsOf(Folding.fold(HUMP.matcher(key).replaceAll(" "))).stream())
			.toList());
	}

	private static List<String> wordsOf(String text) {
		return WORD.matcher(text)
			.results()
			.map(MatchResult::group)
			.map((word) -> word.startsWith("sub") ? word.replaceAll("[ _-]", "") : word)
			.toList();
	}

	/**
	 * Returns how badly the words beside a place fit: 0 for {@code Total: 9.00}, more for
	 * {@code Total before tax 9.00}, and {@link #ABSENT} for {@code Cash 9.00}.
	 */
	double mismatch(Place place) {
		if (this.words.isEmpty()) {
			return ABSENT;
		}
		String text = place.text().folded().text();
		String before = text.substring(Math.max(place.start() - REACH, 0), place.start());
		int line = before.lastIndexOf('\n');
		if (line > 0 && BARE.matcher(before.substring(line + 1)).matches()) {
			line = before.substring(0, line).stripTrailing().lastIndexOf('\n');
		}
		// The name may follow, as in "4 guests".
		String after = text.substring(place.end(), Math.min(place.end() + REACH, text.length()));
		boolean follows = after.startsWith(" ")
				&& wordsOf(after.split("[\\s\\p{P}]", 3)[1]).stream().anyMatch(this::isNamedBy);
		return Math.min(mismatch(wordsOf(before.substring(line + 1))), follows ? 2 : ABSENT);
	}

	private double mismatch(List<String> label) {
		double between = 0;
		for (int i = label.size() - 1; i >= 0; i--) {
			String word = label.get(i);
			if (isNamedBy(word)) {
				boolean qualified = i > 0 && !isNumber(label.get(i - 1)) && !isNamedBy(label.get(i - 1));
				long lacking = this.words.stream()
					.filter((name) -> label.stream().noneMatch((other) -> isAlike(name, other)))
					.count();
				return Math.min(between + (qualified ? 1.5 : 0) + 2.0 * lacking / this.words.size(), DISTANT);
			}
			between += isNumber(word) ? 2 : 0.7;
		}
		return label.stream().anyMatch((word) -> this.words.stream().anyMatch(word::contains)) ? DISTANT : ABSENT;
	}

	private static boolean isNumber(String word) {
		return Characters.isDigit(word.charAt(0));
	}

	private boolean isNamedBy(String word) {
		return this.words.stream().anyMatch((name) -> isAlike(name, word));
	}

	/** "Totaal" and "tot." are like "total". */
	private static boolean isAlike(String name, String word) {
		return !isNumber(word) && (name.startsWith(word) || word.startsWith(name) || name.regionMatches(0, word, 0, 4));
	}

}
