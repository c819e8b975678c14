package io.github.jsonguardrail.internal.guard.grounding;

import java.util.Arrays;
import java.util.stream.IntStream;

import org.jspecify.annotations.Nullable;

/**
 * One text of the input. No match spans two of them. It is normalised when a search first
 * needs it, and only once, however many replies are checked. Thread-safe.
 */
final class SourceText {

	private final String original;

	private final boolean json;

	private volatile @Nullable MappedText folded;

	private volatile @Nullable SkeletonText skeleton;

	private int @Nullable [] lineBreaks;

	private SourceText(String original, boolean json) {
		this.original = original;
		this.json = json;
	}

	static SourceText of(String text) {
		return new SourceText(text, false);
	}

	/** Returns the text of a tool's result, whose escapes are decoded if it is JSON. */
	static SourceText ofToolResult(String text) {
		return new SourceText(text, JsonDecoding.isJson(text));
	}

	/**
	 * Decodes HTML's entities and folds the characters, for the input and for a quotation
	 * alike.
	 */
	static MappedText normalise(MappedText text) {
		return Folding.fold(HtmlEntities.decode(text));
	}

	String original() {
		return this.original;
	}

	boolean isJson() {
		return this.json;
	}

	MappedText folded() {
		MappedText known = this.folded;
		if (known == null) {
			MappedText text = MappedText.of(this.original);
			known = normalise(this.json ? JsonDecoding.decode(text) : text);
			this.folded = known;
		}
		return known;
	}

	SkeletonText skeleton(Spellings spellings) {
		SkeletonText known = this.skeleton;
		if (known == null || !known.spellings().equals(spellings)) {
			known = new SkeletonBuilder(folded(), spellings).build();
			this.skeleton = known;
		}
		return known;
	}

	/** Returns the number of the line at an index of the folded text. */
	synchronized int lineAt(int index) {
		if (this.lineBreaks == null) {
			String text = folded().text();
			this.lineBreaks = IntStream.range(0, text.length())
				.filter((i) -> text.charAt(i) == '\n' && Characters.at(text, i - 1) != '\n')
				.toArray();
		}
		return Math.abs(Arrays.binarySearch(this.lineBreaks, index) + 1);
	}

}
