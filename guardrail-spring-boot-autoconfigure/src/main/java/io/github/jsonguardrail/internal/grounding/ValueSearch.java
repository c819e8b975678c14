package io.github.jsonguardrail.internal.grounding;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.BiConsumer;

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

	/** So much around a region is read too, since a number may go on beyond its edge. */
	private static final int CONTEXT_LENGTH = 200;

	private final Map<Skeleton, Occurrences> texts = new LinkedHashMap<>();

	/**
	 * The quotations that read differently if they were copied from JSON as it stands.
	 */
	private final Map<Skeleton, Occurrences> textsAsJson = new LinkedHashMap<>();

	/** The keys have no trailing zeros, so that 2.50 equals 2.5. */
	private final Map<BigDecimal, Occurrences> numbers = new HashMap<>();

	private final Map<LocalDate, Occurrences> dates = new HashMap<>();

	/** For each value, how often each series has had it so far. */
	private final Map<Occurrences, Map<String, Integer>> repeats = new HashMap<>();

	private final Spellings spellings;

	public ValueSearch(Spellings spellings) {
		this.spellings = spellings;
	}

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

	public Result addNumber(BigDecimal number, String series) {
		// No input has a number such as 100e2147483647, whose scale would overflow.
		BigDecimal plain = (number.scale() < Integer.MIN_VALUE / 2) ? number : number.stripTrailingZeros();
		return next(this.numbers.computeIfAbsent(plain, (key) -> new Occurrences()), series);
	}

	public Result addDate(LocalDate date, String series) {
		return next(this.dates.computeIfAbsent(date, (key) -> new Occurrences()), series);
	}

	private Result next(Occurrences occurrences, String series) {
		int count = this.repeats.computeIfAbsent(occurrences, (key) -> new HashMap<>()).merge(series, 1, Integer::sum);
		occurrences.want(count);
		return () -> occurrences.get(count - 1);
	}

	/** Searches the regions in their order, in which those of last resort come last. */
	public void run(List<Region> sources) {
		List<Region> regions = Region.withExceptions(sources);
		findTexts(this.texts, regions);
		findTexts(this.textsAsJson, regions.stream().filter((region) -> region.text().isJson()).toList());
		findMentioned(this.numbers, regions, (text, mentions) -> new NumberReader(text, this.spellings,
				(number, start, end) -> mentions.add(number.stripTrailingZeros(), start, end))
			.read());
		findMentioned(this.dates, regions, (text, mentions) -> new DateReader(text, this.spellings, mentions).read());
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

	private static <T> void findMentioned(Map<T, Occurrences> values, List<Region> regions,
			BiConsumer<String, Mentions<T>> reader) {
		Queue<Occurrences> open = new ArrayDeque<>(values.values());
		for (Region region : regions) {
			while (!open.isEmpty() && !open.element().isOpenIn(region)) {
				open.remove();
			}
			if (open.isEmpty()) {
				return;
			}
			MappedText folded = region.text().folded();
			int from = Math.max(folded.indexOfOriginal(region.start()) - CONTEXT_LENGTH, 0);
			int to = Math.min(folded.indexOfOriginal(region.end()) + CONTEXT_LENGTH, folded.text().length());
			reader.accept(folded.text().substring(from, to), (value, start, end) -> {
				Occurrences wanted = values.get(value);
				if (wanted != null && wanted.isOpenIn(region)) {
					wanted.offer(region, Span.inOriginal(folded, from + start, from + end));
				}
			});
		}
	}

	/** What the search found for one value. */
	@FunctionalInterface
	public interface Result {

		/** Returns the value's passage, or null where the input lacks the value. */
		@Nullable Passage passage();

	}

}
