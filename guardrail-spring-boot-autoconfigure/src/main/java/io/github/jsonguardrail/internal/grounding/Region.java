package io.github.jsonguardrail.internal.grounding;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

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
 */
public record Region(SourceText text, int start, String source, boolean lastResort) {

	/** A long part is looked for by its opening, and then compared as a whole. */
	private static final int OPENING_LENGTH = 256;

	/**
	 * A part whose opening misleads so often is given up, which keeps the time linear.
	 */
	private static final int MAX_TRIES = 100;

	public static Region of(SourceText text) {
		return new Region(text, 0, text.original(), false);
	}

	public Region asLastResort() {
		return new Region(this.text, this.start, this.source, true);
	}

	/** Returns a region for each of the parts that occur in this one, in their order. */
	public List<Region> locate(List<String> parts) {
		if (parts.contains(this.source)) {
			return List.of(this);
		}
		List<String> fitting = parts.stream()
			.filter((part) -> !part.isBlank() && part.length() < this.source.length())
			.distinct()
			.toList();
		List<String> openings = fitting.stream()
			.map((part) -> part.substring(0, Math.min(part.length(), OPENING_LENGTH)))
			.toList();
		List<Region> regions = new ArrayList<>();
		int[] tries = new int[fitting.size()];
		new PhraseSearch(openings).scan(this.source, 0, this.source.length(), (part, offset) -> {
			if (!this.source.startsWith(fitting.get(part), offset)) {
				return ++tries[part] < MAX_TRIES;
			}
			regions.add(new Region(this.text, this.start + offset, fitting.get(part), false));
			return false;
		});
		regions.sort(Comparator.comparingInt(Region::start));
		return regions;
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
