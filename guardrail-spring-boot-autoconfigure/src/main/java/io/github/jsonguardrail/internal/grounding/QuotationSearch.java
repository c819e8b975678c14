package io.github.jsonguardrail.internal.grounding;

import java.util.ArrayList;
import java.util.List;

/**
 * Looks for quotations in the input, in time that is linear in both.
 * <p>
 * {@link PhraseSearch} finds where a quotation's characters occur, and the gaps are then
 * compared there. A place where only the gaps differ is a near miss. Hostile input can
 * have one for every quotation at every character, so each quotation has an allowance for
 * them, and the rest is shared. A quotation that has used up both counts as absent.
 */
final class QuotationSearch {

	/** The characters of quotations that one search takes, which bounds its memory. */
	private static final int BATCH_LENGTH = 500_000;

	/** A near miss counts once, and once more for each so many characters compared. */
	private static final int CHARACTERS_PER_MISS = 32;

	private static final int OWN_MISSES = 100;

	private final List<Region> regions;

	/** There is one for each character of the input. */
	private long sharedMisses;

	QuotationSearch(List<Region> regions) {
		this.regions = regions;
		this.sharedMisses = regions.stream().mapToLong((region) -> region.source().length()).sum();
	}

	/** Adds the passages of each quotation to its occurrences. */
	void find(List<Quotation> quotations) {
		List<Quotation> batch = new ArrayList<>();
		long length = 0;
		for (Quotation quotation : quotations) {
			if (quotation.skeleton().length() == 0) {
				findPunctuation(quotation);
				continue;
			}
			batch.add(quotation);
			length += quotation.skeleton().length();
			if (length >= BATCH_LENGTH) {
				findBatch(batch);
				batch.clear();
				length = 0;
			}
		}
		findBatch(batch);
	}

	private void findBatch(List<Quotation> batch) {
		PhraseSearch search = new PhraseSearch(
				batch.stream().map((quotation) -> quotation.skeleton().characters()).toList());
		int[] misses = new int[batch.size()];
		int firstOpen = 0;
		for (Region region : this.regions) {
			while (firstOpen < batch.size() && !batch.get(firstOpen).occurrences().isOpenIn(region)) {
				firstOpen++;
			}
			if (firstOpen == batch.size()) {
				return;
			}
			MappedText characters = region.text().skeleton().characters();
			search.scan(characters.text(), characters.indexOfOriginal(region.start()),
					characters.indexOfOriginal(region.end()), (phrase, start) -> {
						Quotation quotation = batch.get(phrase);
						return quotation.occurrences().isOpenIn(region) && (take(quotation, region, start)
								|| ++misses[phrase] <= OWN_MISSES || affordMiss(quotation));
					});
		}
	}

	private boolean affordMiss(Quotation quotation) {
		this.sharedMisses -= 1 + quotation.skeleton().length() / CHARACTERS_PER_MISS;
		return this.sharedMisses > 0;
	}

	/** Returns false for a near miss. An overlap with the last passage is none. */
	private static boolean take(Quotation quotation, Region region, int start) {
		SkeletonText text = region.text().skeleton();
		Occurrences occurrences = quotation.occurrences();
		if (occurrences.get(0) != null && occurrences.hasPassed(region, text.characters().originalStart(start))) {
			return true;
		}
		Span span = text.passageOf(quotation.skeleton(), start);
		return span != null && occurrences.offer(region, span);
	}

	/** Finds a quotation that is only dashes or quotes, as an empty cell's "-" is. */
	private void findPunctuation(Quotation quotation) {
		for (Region region : this.regions) {
			SkeletonText text = region.text().skeleton();
			int last = text.characters().indexOfOriginal(region.end());
			for (int gap = text.characters().indexOfOriginal(region.start()); gap <= last
					&& quotation.occurrences().isOpenIn(region); gap++) {
				Span span = text.passageOf(quotation.skeleton(), gap);
				if (span != null) {
					quotation.occurrences().offer(region, span);
				}
			}
		}
	}

	/**
	 * A text to look for.
	 *
	 * @param skeleton its skeleton, which is not empty
	 * @param occurrences where its passages go
	 */
	record Quotation(Skeleton skeleton, Occurrences occurrences) {
	}

}
