package io.github.jsonguardrail.internal.guard.grounding;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds many phrases in one pass over a text, with the automaton of Aho and Corasick. Its
 * states are the phrases' prefixes, numbered by length from 0, the empty one.
 * <p>
 * The JDK cannot do this job in time. {@link String#indexOf(String)} reads the text once
 * for each phrase, and takes the product of both lengths where they repeat one letter:
 * minutes for 1,000 phrases in 1 MB. {@code VerbatimBenchmark} measures both.
 */
final class PhraseSearch {

	private static final int NO_PHRASE = -1;

	private final int[] lengths;

	/** For each state, its last character. */
	private final char[] last;

	/** For each state, the first of those that are one character longer. */
	private final int[] firstChild;

	/** For each state, how many those are. They are consecutive, and sorted. */
	private final int[] children;

	/** For each state, the state of its longest proper suffix. */
	private final int[] fallback;

	/** For each state, a suffix of it such that no wanted phrase ends between the two. */
	private final int[] shortcut;

	/** For each state, the first wanted phrase that ends there. */
	private final int[] firstPhrase;

	/** For each phrase, the next wanted one that is equal to it. */
	private final int[] nextPhrase;

	private int states = 1;

	private int wantedPhrases;

	/** Prepares a search for phrases, of which none is empty. */
	PhraseSearch(List<String> phrases) {
		this.lengths = phrases.stream().mapToInt(String::length).toArray();
		int capacity = IntStream.of(this.lengths).sum() + 1;
		this.last = new char[capacity];
		this.firstChild = new int[capacity];
		this.children = new int[capacity];
		this.fallback = new int[capacity];
		this.firstPhrase = new int[capacity];
		this.nextPhrase = new int[phrases.size()];
		Arrays.fill(this.firstPhrase, NO_PHRASE);
		int[] ends = add(phrases);
		for (int phrase = 0; phrase < ends.length; phrase++) {
			this.nextPhrase[phrase] = this.firstPhrase[ends[phrase]];
			this.firstPhrase[ends[phrase]] = phrase;
		}
		this.shortcut = this.fallback.clone();
		this.wantedPhrases = phrases.size();
	}

	/**
	 * Adds all the phrases a character at a time, so that each state's fallback exists
	 * before it does. Returns the state of each whole phrase.
	 */
	private int[] add(List<String> phrases) {
		int[] unfinished = IntStream.range(0, phrases.size())
			.boxed()
			.sorted(Comparator.comparing(phrases::get))
			.mapToInt(Integer::intValue)
			.toArray();
		int[] ends = new int[phrases.size()];
		int count = unfinished.length;
		for (int depth = 0; count > 0; depth++) {
			int kept = 0;
			for (int i = 0; i < count; i++) {
				int phrase = unfinished[i];
				ends[phrase] = extend(ends[phrase], phrases.get(phrase).charAt(depth));
				if (depth + 1 < this.lengths[phrase]) {
					unfinished[kept++] = phrase;
				}
			}
			count = kept;
		}
		return ends;
	}

	/** The phrases come in sorted order, so a child that exists is the newest state. */
	private int extend(int state, char character) {
		if (this.children[state] == 0) {
			this.firstChild[state] = this.states;
		}
		else if (this.last[this.states - 1] == character) {
			return this.states - 1;
		}
		int added = this.states++;
		this.last[added] = character;
		this.fallback[added] = (state == 0) ? 0 : next(this.fallback[state], character);
		this.children[state]++;
		return added;
	}

	/**
	 * Reports each occurrence within a stretch of a text, in the order of their ends. A
	 * phrase that the listener has dropped is not reported again, in this or a later
	 * scan.
	 */
	void scan(String text, int from, int to, Listener listener) {
		int state = 0;
		for (int i = from; i < to && this.wantedPhrases > 0; i++) {
			state = next(state, text.charAt(i));
			if (!listener.mayEndAt(i + 1)) {
				continue;
			}
			for (int suffix = wantedSuffix(state); suffix != 0; suffix = wantedSuffix(this.shortcut[suffix])) {
				report(suffix, i + 1, listener);
			}
		}
	}

	/**
	 * Returns the longest suffix of a state, or the state itself, at which a wanted
	 * phrase ends. It shortens the way there, so that dropped phrases cost no more time.
	 */
	private int wantedSuffix(int state) {
		int found = state;
		while (found != 0 && this.firstPhrase[found] == NO_PHRASE) {
			found = this.shortcut[found];
		}
		int passed = state;
		while (passed != found) {
			int next = this.shortcut[passed];
			this.shortcut[passed] = found;
			passed = next;
		}
		return found;
	}

	private void report(int state, int end, Listener listener) {
		int previous = NO_PHRASE;
		for (int phrase = this.firstPhrase[state]; phrase != NO_PHRASE; phrase = this.nextPhrase[phrase]) {
			if (listener.found(phrase, end - this.lengths[phrase])) {
				previous = phrase;
				continue;
			}
			this.wantedPhrases--;
			if (previous == NO_PHRASE) {
				this.firstPhrase[state] = this.nextPhrase[phrase];
			}
			else {
				this.nextPhrase[previous] = this.nextPhrase[phrase];
			}
		}
	}

	private int next(int from, char character) {
		int state = from;
		int child = child(state, character);
		while (child < 0 && state != 0) {
			state = this.fallback[state];
			child = child(state, character);
		}
		return Math.max(child, 0);
	}

	/** Returns the state that is longer by a character, or a negative number. */
	private int child(int state, char character) {
		int first = this.firstChild[state];
		return Arrays.binarySearch(this.last, first, first + this.children[state], character);
	}

	/** Is told where the phrases occur. */
	@FunctionalInterface
	interface Listener {

		/**
		 * Takes an occurrence, and returns whether more of that phrase are wanted.
		 * @param phrase the phrase's position in the list
		 * @param start the index in the text at which it begins
		 */
		boolean found(int phrase, int start);

		/** Returns whether the occurrences that end before an index are of any use. */
		default boolean mayEndAt(int end) {
			return true;
		}

	}

}
