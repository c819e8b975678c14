package io.github.jsonguardrail.internal.grounding;

import org.jspecify.annotations.Nullable;

/**
 * One text of the input. No match spans two of them. It is normalised when a search first
 * needs it, and only once, however many replies are checked. Thread-safe.
 */
public final class SourceText {

	private final String original;

	private final boolean json;

	private volatile @Nullable MappedText folded;

	private volatile @Nullable SkeletonText skeleton;

	private SourceText(String original, boolean json) {
		this.original = original;
		this.json = json;
	}

	public static SourceText of(String text) {
		return new SourceText(text, false);
	}

	/** Returns the text of a tool's result, whose escapes are decoded if it is JSON. */
	public static SourceText ofToolResult(String text) {
		return new SourceText(text, JsonDecoding.isJson(text));
	}

	/** Runs the stages that the input and a quotation have in common. */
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

	SkeletonText skeleton() {
		SkeletonText known = this.skeleton;
		if (known == null) {
			known = SkeletonText.of(folded());
			this.skeleton = known;
		}
		return known;
	}

}
