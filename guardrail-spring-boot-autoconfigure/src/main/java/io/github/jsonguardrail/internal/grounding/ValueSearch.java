package io.github.jsonguardrail.internal.grounding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import io.github.jsonguardrail.internal.grounding.QuotationSearch.Quotation;
import org.jspecify.annotations.Nullable;

/**
 * Looks for all the values of one answer together. Add each value, {@link #run} the
 * search, and then ask each {@link Result} for its passage.
 * <p>
 * Each value is added to a series, such as the quantities of an invoice's lines. Equal
 * values of one series take successive passages.
 */
public final class ValueSearch {

	private final Map<Skeleton, Occurrences> texts = new LinkedHashMap<>();

	/**
	 * The quotations that read differently if they were copied from JSON as it stands.
	 */
	private final Map<Skeleton, Occurrences> textsAsJson = new LinkedHashMap<>();

	/** For each value, how often each series has had it so far. */
	private final Map<Occurrences, Map<String, Integer>> repeats = new HashMap<>();

	/** Returns whether a text is only white space, and so quotes nothing. */
	public static boolean isBlank(String text) {
		return text.chars().allMatch(Folding::isWhiteSpace);
	}

	public Result addText(String quotation, String series) {
		Skeleton skeleton = Skeleton.of(MappedText.of(quotation));
		Occurrences occurrences = this.texts.computeIfAbsent(skeleton, (key) -> new Occurrences());
		if (quotation.contains("\\") || quotation.contains("[")) {
			Skeleton decoded = Skeleton.of(JsonDecoding.decode(MappedText.of(quotation)));
			if (!decoded.equals(skeleton)) {
				this.textsAsJson.putIfAbsent(decoded, occurrences);
			}
		}
		return next(occurrences, series);
	}

	private Result next(Occurrences occurrences, String series) {
		int count = this.repeats.computeIfAbsent(occurrences, (key) -> new HashMap<>()).merge(series, 1, Integer::sum);
		occurrences.want(count);
		return () -> occurrences.get(count - 1);
	}

	/** Searches the regions in their order, in which those of last resort come last. */
	public void run(List<Region> regions) {
		findTexts(this.texts, regions);
		findTexts(this.textsAsJson, regions.stream().filter((region) -> region.text().isJson()).toList());
	}

	private static void findTexts(Map<Skeleton, Occurrences> texts, List<Region> regions) {
		List<Quotation> missing = new ArrayList<>();
		texts.forEach((skeleton, occurrences) -> {
			if (!skeleton.isEmpty() && occurrences.get(0) == null) {
				missing.add(new Quotation(skeleton, occurrences));
			}
		});
		new QuotationSearch(regions).find(missing);
	}

	/** What the search found for one value. */
	@FunctionalInterface
	public interface Result {

		/** Returns the value's passage, or null where the input lacks the value. */
		@Nullable Passage passage();

	}

}
