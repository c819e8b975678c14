package io.github.jsonguardrail.internal.guard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Checked} as Jackson 2 and 3 write and read it. Users store this JSON, so each
 * form that was ever written must stay readable. The first had only {@code value},
 * {@code doubts} and {@code evidence}, with the whole source in each piece of evidence.
 *
 * @param <T> the output type
 * @param value the answer
 * @param needsReview for readers of the JSON, and never read back
 * @param doubts the values that may be wrong
 * @param confidence the model's confidence by path
 * @param evidence where in the input the values were found
 * @param texts each source that is not confidential, once
 */
@JsonInclude(Include.ALWAYS)
@JsonIgnoreProperties(ignoreUnknown = true)
public record CheckedJson<T>(T value, @Nullable Boolean needsReview, List<Problem> doubts,
		Map<String, Double> confidence, List<Piece> evidence, List<String> texts) {

	/** Jackson passes null for a property that is not there. */
	public CheckedJson {
		if (value == null) {
			throw new IllegalArgumentException("The JSON of a Checked has no \"value\"");
		}
		doubts = (doubts != null) ? List.copyOf(doubts) : List.of();
		if (doubts.stream()
			.anyMatch((doubt) -> doubt.path() == null || doubt.kind() == null || doubt.message() == null)) {
			throw new IllegalArgumentException("A doubt needs a \"path\", a \"kind\" and a \"message\"");
		}
		confidence = (confidence != null) ? Collections.unmodifiableMap(confidence) : Map.of();
		evidence = (evidence != null) ? evidence : List.of();
		texts = (texts != null) ? texts : List.of();
	}

	public static <T> CheckedJson<T> of(Checked<T> checked) {
		Map<String, Integer> texts = new LinkedHashMap<>();
		List<Piece> pieces = new ArrayList<>();
		for (Evidence found : checked.evidence()) {
			pieces.add(found.confidential()
					? new Piece(found.path(), null, found.passage(), 0, found.end() - found.start())
					: new Piece(found.path(), texts.computeIfAbsent(found.source(), (unseen) -> texts.size()), null,
							found.start(), found.end()));
		}
		return new CheckedJson<>(checked.value(), checked.needsReview(), checked.doubts(), checked.confidence(), pieces,
				List.copyOf(texts.keySet()));
	}

	List<Evidence> toEvidence() {
		return this.evidence.stream().map((piece) -> piece.toEvidence(this.texts)).toList();
	}

	/**
	 * One piece of evidence, which has either {@code text} or {@code source}.
	 *
	 * @param path where the value is
	 * @param text the index of the source among the texts
	 * @param source the source itself
	 * @param start the index of the passage's first {@code char} in the source
	 * @param end the index after its last
	 */
	@JsonInclude(Include.NON_NULL)
	@JsonIgnoreProperties(ignoreUnknown = true)
	record Piece(String path, @Nullable Integer text, @Nullable String source, int start, int end) {

		Evidence toEvidence(List<String> texts) {
			String whole = (this.text != null && this.text >= 0 && this.text < texts.size()) ? texts.get(this.text)
					: this.source;
			if (whole == null) {
				throw new IllegalArgumentException(
						"The evidence for " + this.path + " has no \"source\", and names none of the \"texts\"");
			}
			if (this.start < 0 || this.start > this.end || this.end > whole.length()) {
				throw new IllegalArgumentException("The evidence for " + this.path + " lies outside its source");
			}
			// Only a source that is the passage alone is confidential again. The first
			// form has whole sources, which would be cut when they are written again.
			boolean passageAlone = this.text == null && this.start == 0 && this.end == whole.length();
			return new Evidence(this.path, whole, this.start, this.end, passageAlone);
		}

	}

}
