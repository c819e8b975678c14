package io.github.jsonguardrail.internal.spring;

import java.util.List;

import io.github.jsonguardrail.internal.guard.GivenSettings;
import io.github.jsonguardrail.internal.guard.Settings;

/**
 * One value that the user gave, in a property or an annotation.
 *
 * @param key its name in kebab case, such as {@code max-attempts}
 * @param value the value
 * @param source where it was given, for messages
 */
record ConfiguredValue(String key, Object value, String source) {

	/**
	 * Returns settings with this value. A key that is no setting, such as {@code type},
	 * leaves them as they are.
	 * @throws InvalidDeclarationException if the value is not allowed
	 */
	Settings applyTo(Settings settings) {
		try {
			return GivenSettings.KEYS.contains(this.key) ? settings.with(this.key, this.value) : settings;
		}
		catch (IllegalArgumentException ex) {
			throw new InvalidDeclarationException(this.source, String.valueOf(ex.getMessage()), "Correct the value.");
		}
	}

	/** Stops the start-up if this value is not allowed, even where no output uses it. */
	void requireAllowed() {
		applyTo(Settings.DEFAULTS);
	}

	/** Returns the entries of a value that is a list. */
	List<String> entries() {
		return ((List<?>) this.value).stream().map(String::valueOf).toList();
	}

}
