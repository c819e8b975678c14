package io.github.jsonguardrail.internal.guard;

import static java.util.Objects.requireNonNull;

/**
 * The settings under {@code examples}, apart from where the examples come from.
 *
 * @param count how many are shown
 * @param maxLength the most characters that their texts and truths have together
 */
public record ExampleSettings(int count, int maxLength) {

	/** Checks the given values, whose gaps have been filled with the defaults. */
	static ExampleSettings of(GivenSettings.Examples given) {
		return new ExampleSettings(requireNonNull(SettingLimits.upTo(1000, "examples.count", given.count())),
				requireNonNull(SettingLimits.positive("examples.max-length", given.maxLength())));
	}

}
