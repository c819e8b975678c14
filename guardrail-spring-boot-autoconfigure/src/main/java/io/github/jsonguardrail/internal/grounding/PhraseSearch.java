package io.github.jsonguardrail.internal.grounding;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * Finds which of many phrases occur in a text, in one pass over it: the automaton of Aho
 * and Corasick. Its states are the phrases' prefixes, numbered by length from 0, the
 * empty one.
 */
public final class PhraseSearch {

	private final int[] parent;

	private final char[] last;

	/** For each state, the state of its longest proper suffix. */
	private final int[] fallback;

	/** The states, hashed by parent and last character. A free place holds 0. */
	private final int[] table;

	/** Random, so that no reply can be made to collide. */
	private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;

	private int states = 1;

	private PhraseSearch(int length) {
		this.parent = new int[length + 1];
		this.last = new char[length + 1];
		this.fallback = new int[length + 1];
		this.table = new int[Integer.highestOneBit(length + 1) * 4];
	}

	/**
	 * Returns those of the phrases that occur in the text.
	 */
	public static List<String> find(List<String> phrases, String text) {
		if (phrases.isEmpty()) {
			return List.of();
		}
		List<String> longestFirst = phrases.stream()
			.sorted(Comparator.comparingInt(String::length).reversed())
			.toList();
		PhraseSearch search = new PhraseSearch(phrases.stream().mapToInt(String::length).sum());
		int[] ends = search.add(longestFirst);
		BitSet occurring = search.scan(text);
		return IntStream.range(0, ends.length)
			.filter((i) -> occurring.get(ends[i]))
			.mapToObj(longestFirst::get)
			.toList();
	}

	/**
	 * Adds all the phrases a character at a time, so that each state's fallback exists
	 * before it does. Returns the state of each whole phrase.
	 */
	private int[] add(List<String> longestFirst) {
		int[] ends = new int[longestFirst.size()];
		for (int depth = 0; depth < longestFirst.get(0).length(); depth++) {
			for (int i = 0; i < ends.length && depth < longestFirst.get(i).length(); i++) {
				ends[i] = extend(ends[i], longestFirst.get(i).charAt(depth));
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

	private BitSet scan(String text) {
		BitSet occurring = new BitSet(this.states);
		occurring.set(0);
		int state = 0;
		for (int i = 0; i < text.length(); i++) {
			state = next(state, text.charAt(i));
			for (int suffix = state; !occurring.get(suffix); suffix = this.fallback[suffix]) {
				occurring.set(suffix);
			}
		}
		return occurring;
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

}
