package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.List;

/**
 * Looks for quotations in the input, in time that is linear in both.
 * <p>
 * {@link PhraseSearch} finds where a quotation's characters occur, and the gaps are then
 * compared there. Hostile input can have such a place for every quotation at every word,
 * so each quotation has an allowance of comparisons, and the rest is shared. A quotation
 * that has used up both is looked for no further.
 */
final class QuotationSearch {

	/** A pass over the input takes at least this many characters of quotations. */
	private static final int MIN_BATCH_LENGTH = 500_000;

	/** A comparison counts once, and once more for each stretch of this length. */
	private static final int CHARACTERS_PER_COMPARISON = 32;

	private static final int OWN_COMPARISONS = 100;

	private final List<Region> regions;

	private final Spellings spellings;

	private final boolean onlyInJson;

	/**
	 * The limit bounds memory, and grows with the input so that the time stays linear.
	 */
	private final long batchLength;

	/**
	 * What is left of the shared allowance, which is two for each character of the input.
	 */
	private long sharedComparisons;

	QuotationSearch(List<Region> regions, Spellings spellings, boolean onlyInJson) {
		this.regions = regions;
		this.spellings = spellings;
		this.onlyInJson = onlyInJson;
		long inputLength = Region.lengthOf(regions);
		this.batchLength = Math.max(MIN_BATCH_LENGTH, inputLength / 4);
		this.sharedComparisons = 2 * inputLength;
	}

	/** Adds the passages of each quotation to its occurrences. */
	void find(List<Quotation> quotations) {
		List<Quotation> batch = new ArrayList<>();
		long length = 0;
		for (Quotation quotation : quotations) {
			batch.add(quotation);
			length += quotation.skeleton().length();
			if (length >= this.batchLength) {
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
		int[] comparisons = new int[batch.size()];
		int firstOpen = 0;
		for (int rank = 0; rank < this.regions.size(); rank++) {
			Region region = this.regions.get(rank);
			while (firstOpen < batch.size() && !batch.get(firstOpen).occurrences().isOpenIn(region)) {
				firstOpen++;
			}
			if (firstOpen < batch.size() && (!this.onlyInJson || region.text().isJson())) {
				scan(rank, search, batch, comparisons);
			}
		}
	}

	private void scan(int rank, PhraseSearch search, List<Quotation> batch, int[] comparisons) {
		Region region = this.regions.get(rank);
		SkeletonText text = region.text().skeleton(this.spellings);
		MappedText characters = text.characters();
		search.scan(characters.text(), characters.indexOfOriginal(region.start()),
				characters.indexOfOriginal(region.end()), new PhraseSearch.Listener() {

					@Override
					public boolean mayEndAt(int end) {
						return text.skeleton().mayCutAt(end);
					}

					@Override
					public boolean found(int phrase, int start) {
						Quotation quotation = batch.get(phrase);
						Span span = text.spanOf(quotation.skeleton(), start);
						if (span != null) {
							quotation.occurrences().offer(new Place(region, rank, span.start(), span.end(), true));
						}
						return quotation.occurrences().isOpenIn(region)
								&& (++comparisons[phrase] <= OWN_COMPARISONS || afford(quotation));
					}

				});
	}

	private boolean afford(Quotation quotation) {
		this.sharedComparisons -= 1 + quotation.skeleton().length() / CHARACTERS_PER_COMPARISON;
		return this.sharedComparisons > 0;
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
