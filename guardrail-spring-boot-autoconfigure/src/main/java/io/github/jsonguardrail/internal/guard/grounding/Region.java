package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;

/**
 * A part of the input that is searched, and that evidence names as its source: a whole
 * text, or a method's argument within the message that a template made of it. An argument
 * is searched in its message, so that it proves nothing that the model did not see.
 *
 * @param text the text that holds the region
 * @param start the index in that text at which the region begins
 * @param source the region's own text
 * @param lastResort whether it is searched only for values that no earlier region has
 * @param passed a text for whose values the region is no source
 */
record Region(SourceText text, int start, String source, boolean lastResort, @Nullable SourceText passed) {

	/** A long part is looked for by its opening, and then compared as a whole. */
	private static final int OPENING_LENGTH = 256;

	/**
	 * A part whose opening misleads so often is given up, which keeps the time linear.
	 */
	private static final int MAX_TRIES = 100;

	static Region of(SourceText text) {
		return new Region(text, 0, text.original(), false, null);
	}

	static long lengthOf(List<Region> regions) {
		return regions.stream().mapToLong((region) -> region.source.length()).sum();
	}

	Region asLastResort() {
		return new Region(this.text, this.start, this.source, true, this.passed);
	}

	/**
	 * Returns this region as one that is no source for the values of another text, as a
	 * tool's result is none for the arguments of its call.
	 */
	Region except(SourceText arguments) {
		return new Region(this.text, this.start, this.source, this.lastResort, arguments);
	}

	/**
	 * Returns for each text the regions of the parts in it, in their order. A part is
	 * found in each text that equals it, or else in the first that holds it.
	 */
	static List<List<Region>> locate(List<Region> texts, List<String> parts) {
		Set<String> allParts = new HashSet<>(parts);
		Set<String> wholeTexts = texts.stream().map(Region::source).collect(Collectors.toSet());
		List<String> inner = parts.stream()
			.filter((part) -> !part.isBlank() && !wholeTexts.contains(part))
			.distinct()
			.toList();
		PhraseSearch openings = new PhraseSearch(
				inner.stream().map((part) -> part.substring(0, Math.min(part.length(), OPENING_LENGTH))).toList());
		int[] tries = new int[inner.size()];
		return texts.stream()
			.map((text) -> allParts.contains(text.source) ? List.of(text) : text.locate(inner, openings, tries))
			.toList();
	}

	private List<Region> locate(List<String> parts, PhraseSearch openings, int[] tries) {
		List<Region> regions = new ArrayList<>();
		openings.scan(this.source, 0, this.source.length(), (part, offset) -> {
			if (!this.source.startsWith(parts.get(part), offset)) {
				return ++tries[part] < MAX_TRIES;
			}
			regions.add(new Region(this.text, this.start + offset, parts.get(part), false, this.passed));
			return false;
		});
		regions.sort(Comparator.comparingInt(Region::start));
		return regions;
	}

	/**
	 * Returns the regions, each after one for the text that it {@link #except excepts}.
	 */
	static List<Region> withExceptions(List<Region> regions) {
		List<Region> all = new ArrayList<>();
		SourceText last = null;
		for (Region region : regions) {
			if (region.passed != null && !region.passed.equals(last)) {
				last = region.passed;
				all.add(new Region(last, 0, last.original(), region.lastResort, last));
			}
			all.add(region);
		}
		return all;
	}

	/** Returns the part of this region between two offsets of its text. */
	Region window(int from, int to) {
		return new Region(this.text, from, this.text.original().substring(from, to), this.lastResort, this.passed);
	}

	/** Returns whether this is the text that the next region excepts, and no source. */
	boolean isException() {
		return this.text.equals(this.passed);
	}

	int end() {
		return this.start + this.source.length();
	}

	/** Returns a span of the text as a passage of this region, or null if it is not. */
	@Nullable Passage passageAt(Span span) {
		return (span.start() >= this.start && span.end() <= end())
				? new Passage(this.source, span.start() - this.start, span.end() - this.start) : null;
	}

}
