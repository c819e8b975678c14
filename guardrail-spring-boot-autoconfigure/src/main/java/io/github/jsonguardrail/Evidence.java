package io.github.jsonguardrail;

import java.util.Objects;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * The passage of the input that one value of an answer came from. Two pieces of evidence
 * are equal where they name the same passage for the same path, confidential or not.
 * <p>
 * Of several passages, a value takes the one beside its property's name, as in
 * {@code Total: 9.00}, or beside the other values of its list's element. So name
 * properties in the documents' language for the best evidence. It is chosen among a
 * value's first 1,000 passages, and this call's input is preferred to an earlier turn.
 *
 * @param path where the value is, in JSON names, such as {@code $.lines[2].quantity}
 * @param source the whole text that holds the passage: an argument as the caller gave it,
 * a tool's result, a retrieved segment or an earlier turn
 * @param start the index of the passage's first {@code char}
 * @param end the index after its last
 * @param confidential whether the source can hold what a reader must not see, as any
 * source but an argument can. Jackson 2 and 3 then write the passage in its place, and so
 * does {@link #toString()}.
 */
public record Evidence(String path, String source, int start, int end, boolean confidential) {

	/**
	 * Creates evidence from a text that anyone who sees the answer may read.
	 * @param path where the value is
	 * @param source the whole text that holds the passage
	 * @param start the index of the passage's first {@code char}
	 * @param end the index after its last
	 */
	public Evidence(String path, String source, int start, int end) {
		this(path, source, start, end, false);
	}

	/**
	 * Returns the passage as its source writes it.
	 * @return {@code source.substring(start, end)}
	 */
	public String passage() {
		return this.source.substring(this.start, this.end);
	}

	@Override
	public boolean equals(@Nullable Object object) {
		return object instanceof Evidence other && this.start == other.start && this.end == other.end
				&& Objects.equals(this.path, other.path) && Objects.equals(this.source, other.source);
	}

	@Override
	public int hashCode() {
		return Objects.hash(this.path, this.source, this.start, this.end);
	}

	@Override
	public String toString() {
		Json shown = toJson();
		return "Evidence[path=%s, source=%s, start=%s, end=%s]".formatted(shown.path, shown.source, shown.start,
				shown.end);
	}

	@JsonValue
	private Json toJson() {
		return this.confidential ? new Json(this.path, passage(), 0, this.end - this.start)
				: new Json(this.path, this.source, this.start, this.end);
	}

	@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
	@SuppressWarnings("unused") // Jackson calls it.
	private static Evidence fromJson(Json json) {
		return new Evidence(json.path, json.source, json.start, json.end);
	}

	private record Json(String path, String source, int start, int end) {
	}

}
