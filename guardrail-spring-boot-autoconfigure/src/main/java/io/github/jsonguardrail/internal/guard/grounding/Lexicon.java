package io.github.jsonguardrail.internal.guard.grounding;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;

/**
 * Finds the longest known word at an index of a folded text. It is filled by one thread,
 * and may then be read by many.
 * <p>
 * A word may have joints, which the text can write as a space, as a hyphen or not at all:
 * {@code quatre-vingt-dix} is also {@code quatre vingt dix}. A word may lack its accents.
 *
 * @param <T> what a word means
 */
final class Lexicon<T> {

	/** Locale data marks the joints within a compound with soft hyphens. */
	static final Pattern JOINTS = Pattern.compile("[\\p{Z}\\p{Pd}\\u00AD\\u200B]+");

	private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036F]");

	private final Branch<T> root = new Branch<>();

	/** Adds a word as locale data writes it, unless it has a meaning already. */
	void add(String word, T meaning) {
		add(word, meaning, (known, added) -> known);
	}

	/** Adds a word, and merges its meaning with any that it has. */
	void add(String word, T meaning, BinaryOperator<T> merge) {
		String folded = fold(word);
		addExactly(folded, meaning, merge);
		String decomposed = Normalizer.normalize(folded, Normalizer.Form.NFD);
		if (ACCENTS.matcher(decomposed).find()) {
			addExactly(withoutAccents(decomposed), meaning, merge);
			// A diaeresis can be written as an e, as in fuenf.
			addExactly(withoutAccents(decomposed.replace('\u0308', 'e')), meaning, merge);
		}
	}

	/** Folds a word of locale data, with one space for each joint. */
	static String fold(String word) {
		return Folding.fold(JOINTS.matcher(word).replaceAll(" ")).strip();
	}

	private static String withoutAccents(String decomposed) {
		return Normalizer.normalize(ACCENTS.matcher(decomposed).replaceAll(""), Normalizer.Form.NFC);
	}

	private void addExactly(String word, T meaning, BinaryOperator<T> merge) {
		if (word.isEmpty()) {
			return;
		}
		Branch<T> branch = this.root;
		for (int i = 0; i < word.length(); i++) {
			if (word.charAt(i) == ' ') {
				branch.joint = true;
			}
			else {
				branch = branch.children.computeIfAbsent(word.charAt(i), (character) -> new Branch<>());
			}
		}
		branch.meaning = (branch.meaning != null) ? merge.apply(branch.meaning, meaning) : meaning;
	}

	/**
	 * Returns the longest word at an index that ends with a word of the text, or before
	 * what could be the next part of a compound. Returns null where there is none.
	 */
	@Nullable Match<T> longestAt(String text, int start) {
		Match<T> longest = null;
		Branch<T> branch = this.root.children.get(Characters.at(text, start));
		int index = start + 1;
		while (branch != null) {
			if (branch.meaning != null && (Characters.isWordBoundary(text, index)
					|| this.root.children.containsKey(Characters.at(text, index)))) {
				longest = new Match<>(branch.meaning, index);
			}
			if (branch.joint || text.startsWith("-\n", index)) {
				index = skipJoint(text, index);
			}
			branch = branch.children.get(Characters.at(text, index++));
		}
		return longest;
	}

	/** Returns the index after the spaces, marks or hyphen that may join two words. */
	static int skipJoint(String text, int from) {
		int index = (Characters.at(text, from) == '-') ? from + 1 : from;
		while (Characters.isSpace(Characters.at(text, index)) || Characters.isMarkup(Characters.at(text, index))) {
			index++;
		}
		return index;
	}

	/**
	 * A word in a text.
	 *
	 * @param <T> what a word means
	 * @param meaning what this one means
	 * @param end the index after it
	 */
	record Match<T>(T meaning, int end) {
	}

	/** The words that share a prefix. */
	private static final class Branch<T> {

		private final Map<Character, Branch<T>> children = new HashMap<>(2);

		private @Nullable T meaning;

		/** Whether one of the words has a joint after the prefix. */
		private boolean joint;

	}

}
