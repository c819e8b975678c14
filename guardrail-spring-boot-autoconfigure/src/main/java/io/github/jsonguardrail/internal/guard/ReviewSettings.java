package io.github.jsonguardrail.internal.guard;

import java.util.List;

import org.jspecify.annotations.Nullable;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

/**
 * The settings under {@code review}.
 *
 * @param samples how many answers are compared, the accepted one among them
 * @param temperature the temperature of the further samples, or null to leave it
 * @param minConfidence the confidence below which an answer is doubted, or null to ask
 * for no token probabilities
 * @param ignore the paths that confidence, samples and calibration leave out
 */
public record ReviewSettings(int samples, @Nullable Double temperature, @Nullable Double minConfidence,
		List<String> ignore) {

	/** Checks the given values, whose gaps have been filled with the defaults. */
	static ReviewSettings of(GivenSettings.Review given) {
		return new ReviewSettings(requireNonNull(SettingLimits.positive("review.samples", given.samples())),
				SettingLimits.temperature("review.temperature", given.temperature()),
				SettingLimits.probability("review.min-confidence", given.minConfidence()),
				requireNonNullElse(given.ignore(), List.of()));
	}

}
