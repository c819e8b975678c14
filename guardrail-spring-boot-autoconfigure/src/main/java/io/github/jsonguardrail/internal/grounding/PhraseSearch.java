package io.github.jsonguardrail.internal.grounding;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * Finds many phrases in one pass over a text, with the automaton of Aho and Corasick. Its
 * states are the phrases' prefixes, numbered by length from 0, the empty one.
 * <p>
 * The JDK cannot do this job in time. {@link String#indexOf(String)} reads the text once
 * for each phrase, and takes the product of both lengths where they repeat one letter.
 * {@code VerbatimBenchmark} measures both.
 */
final class PhraseSearch {

	private static final int NO_PHRASE = -1;

	private final int[] lengths;

	private final int[] parent;

	private final char[] last;

	/** For each state, the state of its longest proper suffix. */
	private final int[] fallback;

	/** For each state, a suffix of it such that no wanted phrase ends between the two. */
	private final int[] shortcut;

	/** For each state, the first wanted phrase that ends there. */
	private final int[] firstPhrase;

	/** For each phrase, the next wanted one that is equal to it. */
	private final int[] nextPhrase;

	/** The states, hashed by parent and last character. A free place holds 0. */
	private final int[] table;

	/** Random, so that no reply can be made to collide. */
	private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;

	private int states = 1;

	/** Prepares a search for phrases, of which none is empty. */
	PhraseSearch(List<String> phrases) {
		this.lengths = phrases.stream().mapToInt(String::length).toArray();
		int capacity = IntStream.of(this.lengths).sum() + 1;
		this.parent = new int[capacity];
		this.last = new char[capacity];
		this.fallback = new int[capacity];
		this.firstPhrase = new int[capacity];
		this.nextPhrase = new int[phrases.size()];
		this.table = new int[Integer.highestOneBit(capacity) * 4];
		Arrays.fill(this.firstPhrase, NO_PHRASE);
		int[] ends = add(phrases);
		for (int phrase = 0; phrase < ends.length; phrase++) {
			this.nextPhrase[phrase] = this.firstPhrase[ends[phrase]];
			this.firstPhrase[ends[phrase]] = phrase;
		}
		this.shortcut = this.fallback.clone();
	}

	/**
	 * Adds all the phrases a character at a time, so that each state's fallback exists
	 * before it does. Returns the state of each whole phrase.
	 */
	private int[] add(List<String> phrases) {
		int[] longestFirst = IntStream.range(0, phrases.size())
			.boxed()
			.sorted(Comparator.comparingInt((phrase) -> -this.lengths[phrase]))
			.mapToInt(Integer::intValue)
			.toArray();
		int[] ends = new int[phrases.size()];
		int longest = IntStream.of(this.lengths).max().orElse(0);
		for (int depth = 0; depth < longest; depth++) {
			for (int i = 0; i < ends.length && depth < this.lengths[longestFirst[i]]; i++) {
				int phrase = longestFirst[i];
				ends[phrase] = extend(ends[phrase], phrases.get(phrase).charAt(depth));
			}
		}
		return ends;
	}

	private int extend(int state, char character) {
		int place = place(state, character);
		if (this.table[place] == 0) {
			int added = this.states++;
			this.parent[added] = state;
			this.last[added] = character;
			this.fallback[added] = (state == 0) ? 0 : next(this.fallback[state], character);
			this.table[place] = added;
		}
		return this.table[place];
	}

	/**
	 * Reports each occurrence within a stretch of a text, in the order of their ends. A
	 * phrase that the listener has dropped is not reported again, in this or a later
	 * scan.
	 */
	void scan(String text, int from, int to, Listener listener) {
		int state = 0;
		for (int i = from; i < to; i++) {
			state = next(state, text.charAt(i));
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
			}
			else if (previous == NO_PHRASE) {
				this.firstPhrase[state] = this.nextPhrase[phrase];
			}
			else {
				this.nextPhrase[previous] = this.nextPhrase[phrase];
			}
		}
	}

	private int next(int from, char character) {
		int state = from;
		int next = this.table[place(state, character)];
		while (next == 0 && state != 0) {
			state = this.fallback[state];
			next = this.table[place(state, character)];
		}
		return next;
	}

	private int place(int state, char character) {
		int mask = this.table.length - 1;
		long hash = (((long) state << Character.SIZE) | character) * this.multiplier;
		// Consecutive states would cluster under one multiplication alone.
		int place = (int) (((hash ^ (hash >>> Integer.SIZE)) * this.multiplier) >>> Integer.SIZE) & mask;
		while (this.table[place] != 0
				&& (this.parent[this.table[place]] != state || this.last[this.table[place]] != character)) {
			place = (place + 1) & mask;
		}
		return place;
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

	}

}
