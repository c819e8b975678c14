package io.github.jsonguardrail.internal.guard.examples;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.ExampleQuery;
import io.github.jsonguardrail.ExampleSource;
import org.jspecify.annotations.Nullable;

/**
 * Ranks examples by the words that they share with a text. The score is BM25 over
 * distinct words: a rare word counts more, and a long example less. Of two with the same
 * score, the one added later is nearer. Thread-safe.
 * <p>
 * Each example has a number, in the order of adding. Removing one leaves a gap, and the
 * index is built again once half of the numbers are gaps.
 *
 * @param <T> the type of the truths
 */
public final class ExampleIndex<T> implements ExampleSource<T> {

	/** BM25's two constants, at their usual values. */
	private static final float K1 = 1.2f;

	private static final float B = 0.75f;

	private static final int GAP = -1;

	private final ReadWriteLock lock = new ReentrantReadWriteLock();

	private final List<@Nullable Example<T>> examples = new ArrayList<>();

	private final Map<String, Integer> numberByText = new HashMap<>();

	private final Map<String, Postings> postingsByWord = new HashMap<>();

	/** The number of words of each example, or {@link #GAP}. */
	private int[] lengths = new int[4];

	private long totalLength;

	/** Adds an example, in place of any with the same text. */
	public void add(Example<T> example) {
		holding(this.lock.writeLock(), () -> {
			remove(example.text());
			return append(example);
		});
	}

	/** Removes the example of a text, and returns whether there was one. */
	public boolean remove(String text) {
		return holding(this.lock.writeLock(), () -> {
			Integer number = this.numberByText.remove(SameText.key(text));
			if (number != null) {
				leaveGap(number);
			}
			return number != null;
		});
	}

	public int size() {
		return holding(this.lock.readLock(), this.numberByText::size);
	}

	/** Returns as many as are asked for, even where few share a word with the text. */
	@Override
	public List<Example<T>> nearest(ExampleQuery query) {
		Set<String> words = Words.of(query.text());
		return holding(this.lock.readLock(), () -> best(sharedRarity(words), query.maxResults()));
	}

	private int append(Example<T> example) {
		int number = this.examples.size();
		Set<String> words = Words.of(example.text());
		words.forEach((word) -> this.postingsByWord.computeIfAbsent(word, (unseen) -> new Postings()).add(number));
		this.examples.add(example);
		this.numberByText.put(SameText.key(example.text()), number);
		this.lengths = withRoomAt(number, this.lengths);
		this.lengths[number] = words.size();
		this.totalLength += words.size();
		return number;
	}

	private void leaveGap(int number) {
		Example<T> removed = Objects.requireNonNull(this.examples.set(number, null));
		for (String word : Words.of(removed.text())) {
			this.postingsByWord.computeIfPresent(word, (key, postings) -> (--postings.present > 0) ? postings : null);
		}
		this.totalLength -= this.lengths[number];
		this.lengths[number] = GAP;
		if (this.examples.size() > 2 * this.numberByText.size()) {
			List<Example<T>> left = this.examples.stream().filter(Objects::nonNull).toList();
			this.examples.clear();
			this.postingsByWord.clear();
			this.totalLength = 0;
			left.forEach(this::append);
		}
	}

	/** Returns for each example the summed rarity of those of some words that it has. */
	private float[] sharedRarity(Set<String> words) {
		float[] sums = new float[this.examples.size()];
		for (String word : words) {
			Postings postings = this.postingsByWord.get(word);
			if (postings != null) {
				float rarity = (float) StrictMath
					.log1p((this.numberByText.size() - postings.present + 0.5) / (postings.present + 0.5));
				for (int i = 0; i < postings.size; i++) {
					sums[postings.numbers[i]] += rarity;
				}
			}
		}
		return sums;
	}

	private List<Example<T>> best(float[] rarities, int limit) {
		float weightOfAWord = K1 * B * this.numberByText.size() / Math.max(this.totalLength, 1);
		Queue<Scored> best = new PriorityQueue<>(Scored.FARTHEST_FIRST);
		float toBeat = -1;
		for (int number = rarities.length - 1; number >= 0; number--) {
			if (this.lengths[number] != GAP) {
				float score = rarities[number] / (1 + K1 * (1 - B) + weightOfAWord * this.lengths[number]);
				if (score > toBeat) {
					best.add(new Scored(number, score));
					toBeat = (best.size() > limit) ? best.remove().score() : toBeat;
				}
			}
		}
		return best.stream()
			.sorted(Scored.FARTHEST_FIRST.reversed())
			.map((scored) -> Objects.requireNonNull(this.examples.get(scored.number())))
			.toList();
	}

	private static int[] withRoomAt(int index, int[] array) {
		return (index < array.length) ? array : Arrays.copyOf(array, 2 * index);
	}

	private static <R> R holding(Lock lock, Supplier<R> action) {
		lock.lock();
		try {
			return action.get();
		}
		finally {
			lock.unlock();
		}
	}

	/** The numbers of the examples that have one word. */
	private static final class Postings {

		private int[] numbers = new int[1];

		private int size;

		/** How many of these examples have not been removed. */
		private int present;

		void add(int number) {
			this.numbers = withRoomAt(this.size, this.numbers);
			this.numbers[this.size++] = number;
			this.present++;
		}

	}

	private record Scored(int number, float score) {

		static final Comparator<Scored> FARTHEST_FIRST = Comparator.comparingDouble(Scored::score)
			.thenComparingInt(Scored::number);

	}

}
