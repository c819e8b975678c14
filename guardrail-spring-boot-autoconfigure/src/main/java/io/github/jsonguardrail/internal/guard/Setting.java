package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Locale;

/** The keys of the settings. */
public enum Setting {

	MAX_ATTEMPTS, MESSAGE, REPROMPT, STRICT, REPAIR, ON_TRUNCATION, MAX_LENGTH, MAX_DEPTH, LOCALES, RETRY_TEMPERATURE,
	RETRY_MAX_OUTPUT_TOKENS, RETRY_MODEL, RETRY_TOKEN_BUDGET, RETRY_FAILED_ELEMENTS, REVIEW_SAMPLES, REVIEW_TEMPERATURE;

	public String key() {
		return name().toLowerCase(Locale.ROOT).replaceFirst("^(retry|review)_", "$1.").replace('_', '-');
	}

	public boolean isOfTheLoop() {
		return this == MAX_ATTEMPTS || key().contains(".");
	}

	public Object checked(Object value) {
		Object stored = (value instanceof String[] words) ? List.of(words) : value;
		Settings.DEFAULTS.with(key(), stored);
		return stored;
	}

}
