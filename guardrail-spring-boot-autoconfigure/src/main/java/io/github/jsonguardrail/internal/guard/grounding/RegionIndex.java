package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Tells where in a growing input a value can be, so that the thousandth tool call of a
 * service call need not read all of it again. It may name places that lack the value, and
 * leaves out none that has it. Not thread-safe.
 * <p>
 * The input is cut into blocks. A hash table lists the blocks in which each short run of
 * characters begins, and each number or date. A quotation can only be near the blocks of
 * its rarest run.
 */
final class RegionIndex {

	private static final int BLOCK_LENGTH = 64;

	/**
	 * This many characters around a match may belong to it, such as a sign or the rest of
	 * a date.
	 */
	private static final int MARGIN = 128;

	/** A quotation is looked up by the longest of these runs that fits into it. */
	private static final int[] RUN_LENGTHS = { 6, 3, 1 };

	private static final int FIRST_BLOCKS = 4;

	private static final int BUCKET_BITS = 18;

	private static final int[] EMPTY = { 0 };

	/** Each bucket holds its size, and then that many indexes of blocks. */
	private final int[][] buckets = new int[1 << BUCKET_BITS][];

	private final List<Block> blocks = new ArrayList<>();

	private final List<Region> regions = new ArrayList<>();

	private final ValueSearch reader;

	/**
	 * Creates an index that serves each search with the same spellings as the given one.
	 */
	RegionIndex(ValueSearch search) {
		this.reader = new ValueSearch(search.spellings(), false);
		Arrays.fill(this.buckets, EMPTY);
	}

	void add(Region region) {
		int first = this.blocks.size();
		for (int start = region.start(); start <= region.end(); start += BLOCK_LENGTH) {
			this.blocks.add(new Block(this.regions.size(), start));
		}
		this.regions.add(region);
		MappedText characters = charactersOf(region);
		String text = characters.text();
		int end = characters.indexOfOriginal(region.end());
		for (int i = characters.indexOfOriginal(region.start()); i < end; i++) {
			int block = first + (characters.originalStart(i) - region.start()) / BLOCK_LENGTH;
			for (int length : RUN_LENGTHS) {
				if (i + length <= end) {
					put(hashOf(text, i, length), block);
				}
			}
		}
		this.reader.readValues(region, (value, from, to, sure) -> put(value.hashCode(),
				first + (Math.min(Math.max(from, region.start()), region.end()) - region.start()) / BLOCK_LENGTH));
	}

	/** Returns whether this index reads the input as a search does. */
	boolean serves(ValueSearch search) {
		return this.reader.spellings().equals(search.spellings());
	}

	/** Runs a search. A value that is all over the input is found at its first places. */
	void run(ValueSearch search) {
		search.run(narrow(search, FIRST_BLOCKS));
		if (!search.hasFoundAll()) {
			search.run(narrow(search, Integer.MAX_VALUE));
		}
	}

	/** Returns the parts of the input in which a search may find something. */
	private List<Region> narrow(ValueSearch search, int maxBlocks) {
		List<Window> windows = new ArrayList<>();
		for (String quotation : search.soughtCharacters()) {
			if (!quotation.isEmpty()) {
				addWindows(rarestRunOf(quotation), maxBlocks, quotation.length(), windows);
			}
		}
		search.soughtValues()
			.forEach((value) -> addWindows(this.buckets[bucketOf(value.hashCode())], maxBlocks, 0, windows));
		return joined(windows);
	}

	private int[] rarestRunOf(String quotation) {
		int length = Arrays.stream(RUN_LENGTHS).filter((run) -> run <= quotation.length()).findFirst().orElseThrow();
		int[] rarest = this.buckets[bucketOf(hashOf(quotation, 0, length))];
		for (int i = 1; i + length <= quotation.length(); i++) {
			int[] bucket = this.buckets[bucketOf(hashOf(quotation, i, length))];
			rarest = (bucket[0] < rarest[0]) ? bucket : rarest;
		}
		return rarest;
	}

	/**
	 * Adds the stretch around each block of a bucket, wide enough for a quotation of the
	 * length {@code reach}.
	 */
	private void addWindows(int[] bucket, int maxBlocks, int reach, List<Window> windows) {
		for (int i = 1; i <= Math.min(bucket[0], maxBlocks); i++) {
			Block block = this.blocks.get(bucket[i]);
			Region region = this.regions.get(block.region());
			MappedText characters = charactersOf(region);
			int first = characters.indexOfOriginal(block.start()) - reach;
			int last = characters.indexOfOriginal(block.start() + BLOCK_LENGTH) + reach;
			int from = (first > 0) ? characters.originalStart(first - 1) - MARGIN : 0;
			int to = (last < characters.text().length()) ? characters.originalEnd(last) + MARGIN : region.end();
			windows.add(new Window(block.region(), Math.max(from, region.start()), Math.min(to, region.end())));
		}
	}

	private List<Region> joined(List<Window> windows) {
		windows.sort(Comparator.comparingInt(Window::region).thenComparingInt(Window::from));
		List<Region> joined = new ArrayList<>();
		int next = 0;
		while (next < windows.size()) {
			Window first = windows.get(next++);
			int to = first.to();
			while (next < windows.size() && windows.get(next).region() == first.region()
					&& windows.get(next).from() <= to) {
				to = Math.max(to, windows.get(next++).to());
			}
			joined.add(this.regions.get(first.region()).window(first.from(), to));
		}
		return joined;
	}

	private MappedText charactersOf(Region region) {
		return region.text().skeleton(this.reader.spellings()).characters();
	}

	private void put(int hash, int block) {
		int index = bucketOf(hash);
		int[] bucket = this.buckets[index];
		int size = bucket[0];
		if (size > 0 && bucket[size] == block) {
			return;
		}
		if (size + 1 == bucket.length) {
			bucket = Arrays.copyOf(bucket, bucket.length * 2);
			this.buckets[index] = bucket;
		}
		bucket[0] = size + 1;
		bucket[size + 1] = block;
	}

	private static int hashOf(String text, int start, int length) {
		int hash = length;
		for (int i = start; i < start + length; i++) {
			hash = hash * 65_599 + text.charAt(i);
		}
		return hash;
	}

	private static int bucketOf(int hash) {
		return (hash * 0x9e3779b9) >>> (Integer.SIZE - BUCKET_BITS);
	}

	private record Block(int region, int start) {
	}

	private record Window(int region, int from, int to) {
	}

}
