package io.github.jsonguardrail.internal.guard.grounding;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Year;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.guard.grounding.QuotationSearch.Quotation;
import io.github.jsonguardrail.internal.guard.grounding.SoughtValue.Kind;
import io.github.jsonguardrail.internal.json.JsonPath;

/**
 * Looks for the values of one answer together. Add each value with its path, hand the
 * search to {@link CallTexts#search}, and then ask each {@link SoughtValue} for its
 * passage.
 */
public final class ValueSearch {

	/**
	 * This many characters around a region are read too, since a number may go on beyond
	 * its edge.
	 */
	private static final int CONTEXT_LENGTH = 200;

	private static final int FIRST_REGIONS = 8;

	private static final int MAX_ID_LENGTH = 64;

	/** An id has a digit, and is no number with a unit, as {@code 500ml} is. */
	private static final Pattern ID = Pattern.compile("(?!\\d++\\p{L}++$)\\D*+\\d.*");

	private final Map<Skeleton, Occurrences> texts = new LinkedHashMap<>();

	/**
	 * The quotations that read differently if they were copied from JSON as it stands.
	 */
	private final Map<Skeleton, Occurrences> textsAsJson = new LinkedHashMap<>();

	/** The numbers and dates, as a {@link ValueReader} reports them. */
	private final Map<Object, Occurrences> values = new HashMap<>();

	/** The letters and digits of each quotation that may be an id. */
	private final Set<String> ids = new HashSet<>();

	private final List<SoughtValue> sought = new ArrayList<>();

	private final Spellings spellings;

	private final boolean forEvidence;

	private boolean seeksNumbers;

	/**
	 * Creates an empty search.
	 * @param forEvidence whether each value needs its best passage, and not just any
	 */
	public ValueSearch(Spellings spellings, boolean forEvidence) {
		this.spellings = spellings;
		this.forEvidence = forEvidence;
	}

	/** Returns whether a text is only white space, and so quotes nothing. */
	public static boolean isBlank(String text) {
		return text.chars().allMatch(Folding::isWhiteSpace);
	}

	/** Returns the first time of day that a text has, or else midnight. */
	public static LocalTime timeIn(String text) {
		return ClockTime.allIn(Folding.fold(text))
			.stream()
			.filter(ClockTime::unmistakable)
			.map(ClockTime::time)
			.findFirst()
			.orElse(LocalTime.MIDNIGHT);
	}

	public SoughtValue addText(String quotation, JsonPath path) {
		Skeleton skeleton = Skeleton.of(MappedText.of(quotation), this.spellings);
		SoughtValue value = add(this.texts, skeleton, path, Kind.TEXT);
		if (quotation.contains("\\") || quotation.contains("[")) {
			Skeleton decoded = Skeleton.of(JsonDecoding.decode(MappedText.of(quotation)), this.spellings);
			if (!decoded.equals(skeleton)) {
				this.textsAsJson.putIfAbsent(decoded, value.occurrences());
			}
		}
		if (skeleton.length() <= MAX_ID_LENGTH && ID.matcher(skeleton.characters()).matches()) {
			this.ids.add(skeleton.characters());
		}
		return value;
	}

	/**
	 * Adds a number.
	 * @param integer whether its type has no fractions
	 */
	public SoughtValue addNumber(BigDecimal number, boolean integer, JsonPath path) {
		this.seeksNumbers = true;
		// No input has a number such as 100e2147483647, whose scale would overflow.
		BigDecimal plain = (number.scale() < Integer.MIN_VALUE / 2) ? number : number.stripTrailingZeros();
		return add(this.values, plain, path, integer ? Kind.INTEGER : Kind.DECIMAL);
	}

	/** Adds a year, which unlike another number may be a part of a date or an id. */
	public SoughtValue addYear(Year year, JsonPath path) {
		this.seeksNumbers = true;
		return add(this.values, year, path, Kind.DATE);
	}

	/** Adds a day, which must have the time beside it unless that is midnight. */
	public SoughtValue addDate(LocalDate day, LocalTime time, JsonPath path) {
		return add(this.values, time.equals(LocalTime.MIDNIGHT) ? day : day.atTime(time.withNano(0)), path, Kind.DATE);
	}

	private <K> SoughtValue add(Map<K, Occurrences> known, K key, JsonPath path, Kind kind) {
		Occurrences occurrences = known.computeIfAbsent(key, (absent) -> new Occurrences(this.forEvidence));
		occurrences.addValue();
		SoughtValue value = new SoughtValue(path, kind, occurrences);
		this.sought.add(value);
		return value;
	}

	/** Searches the regions in their order, in which those of last resort come last. */
	void run(List<Region> regions) {
		if (this.forEvidence) {
			find(regions);
			PassageChoice.choose(this.sought);
			return;
		}
		// Any passage will do, so search batches of doubling size until all is found.
		for (int from = 0; from < regions.size() && !hasFoundAll(); from = 2 * from + FIRST_REGIONS) {
			find(regions.subList(from, Math.min(2 * from + FIRST_REGIONS, regions.size())));
		}
	}

	private void find(List<Region> sources) {
		List<Region> regions = Region.withToolArguments(sources);
		findTexts(this.texts, regions, false);
		findTexts(this.textsAsJson, regions, true);
		findValues(regions);
	}

	private void findTexts(Map<Skeleton, Occurrences> quotations, List<Region> regions, boolean onlyInJson) {
		List<Quotation> missing = new ArrayList<>();
		quotations.forEach((skeleton, occurrences) -> {
			if (skeleton.length() > 0 && occurrences.places().isEmpty()) {
				missing.add(new Quotation(skeleton, occurrences));
			}
		});
		if (!missing.isEmpty()) {
			new QuotationSearch(regions, this.spellings, onlyInJson).find(missing);
		}
	}

	private void findValues(List<Region> regions) {
		Queue<Occurrences> open = new ArrayDeque<>(this.values.values());
		for (int i = 0; i < regions.size(); i++) {
			int rank = i;
			Region region = regions.get(rank);
			while (!open.isEmpty() && !open.element().isOpenIn(region)) {
				open.remove();
			}
			if (open.isEmpty()) {
				return;
			}
			read(region, this.seeksNumbers, (value, start, end, sure) -> {
				Occurrences wanted = this.values.get(value);
				if (wanted != null && wanted.isOpenIn(region) && !(value instanceof BigDecimal
						&& !region.isToolArguments() && isPartOfQuotedId(region.text().folded().text(), start, end))) {
					wanted.offer(new Place(region, rank, start, end, sure));
				}
			});
		}
	}

	/**
	 * Reports the values in and around a region, with their indexes in its folded text.
	 */
	private void read(Region region, boolean withNumbers, Mentions<Object> mentions) {
		MappedText folded = region.text().folded();
		int from = Math.max(folded.indexOfOriginal(region.start()) - CONTEXT_LENGTH, 0);
		int to = Math.min(folded.indexOfOriginal(region.end()) + CONTEXT_LENGTH, folded.text().length());
		ValueReader reader = new ValueReader(folded.slice(from, to), this.spellings);
		Mentions<Object> shifted = (value, start, end, sure) -> mentions.add(value, from + start, from + end, sure);
		if (withNumbers) {
			reader.readNumbers(shifted);
		}
		reader.readDates(shifted);
	}

	private boolean isPartOfQuotedId(String text, int start, int end) {
		if (this.ids.isEmpty()) {
			return false;
		}
		int from = start;
		int to = end;
		while (start - from < MAX_ID_LENGTH && continuesId(text, from - 1)) {
			from--;
		}
		while (to - end < MAX_ID_LENGTH && continuesId(text, to)) {
			to++;
		}
		if (from == start && to == end) {
			return false;
		}
		String id = text.substring(from, to).replaceAll("[-_/]", "");
		return id.length() > end - start && this.ids.contains(id);
	}

	private static boolean continuesId(String text, int index) {
		return Characters.isInWord(Characters.at(text, index)) || "-_/".indexOf(Characters.at(text, index)) >= 0;
	}

	/**
	 * Returns whether each value has a passage.
	 */
	boolean hasFoundAll() {
		return this.sought.stream().allMatch(SoughtValue::isFound);
	}

	boolean isForEvidence() {
		return this.forEvidence;
	}

	Spellings spellings() {
		return this.spellings;
	}

	/** Returns the characters of each quotation's skeleton. */
	List<String> soughtCharacters() {
		return Stream.concat(this.texts.keySet().stream(), this.textsAsJson.keySet().stream())
			.map(Skeleton::characters)
			.toList();
	}

	/** Returns the numbers and dates, as {@link #readValues} reports them. */
	Set<Object> soughtValues() {
		return this.values.keySet();
	}

	/** Reports each value in and around a region, with its offsets in the original. */
	void readValues(Region region, Mentions<Object> mentions) {
		read(region, true, (value, start, end, sure) -> {
			Span span = Span.inOriginal(region.text().folded(), start, end);
			mentions.add(value, span.start(), span.end(), sure);
		});
	}

}
