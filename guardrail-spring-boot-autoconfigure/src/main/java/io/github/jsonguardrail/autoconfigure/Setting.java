package io.github.jsonguardrail.autoconfigure;

import java.util.LinkedHashMap;
import java.util.Map;

import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.OnTruncation;
import io.github.jsonguardrail.internal.output.Settings;
import io.github.jsonguardrail.internal.service.Guard;

/**
 * One value that the user gave, in a property or an annotation.
 *
 * @param key its name in kebab case, such as {@code max-attempts}
 * @param value the value, of the type that {@link GuardrailProperties} gives the key
 * @param source where it was given, for messages
 */
record Setting(String key, Object value, String source) {

	/**
	 * Returns the settings that a guard runs with, by key.
	 */
	static Map<String, Object> inEffect(Guard guard) {
		Settings settings = guard.output().settings();
		Map<String, Object> values = new LinkedHashMap<>();
		values.put("max-attempts", guard.maxAttempts());
		values.put("message", settings.message());
		values.put("reprompt", settings.reprompt().text());
		values.put("strict", settings.reading().strict());
		values.put("repair", settings.reading().repair());
		values.put("on-truncation", settings.repromptsOnTruncation() ? OnTruncation.REPROMPT : OnTruncation.FAIL);
		values.put("max-length", settings.reading().maxLength());
		values.put("max-depth", settings.reading().maxDepth());
		return values;
	}

	/**
	 * Fails now for a value that the builder would refuse, even if no output ends up with
	 * it.
	 */
	Setting checked() {
		try {
			applyTo(JsonExtractorOutputGuardrail.builder(Object.class));
			return this;
		}
		catch (IllegalArgumentException ex) {
			throw new InvalidDeclarationException(this.source, String.valueOf(ex.getMessage()), "Correct the value.");
		}
	}

	void applyTo(JsonExtractorOutputGuardrail.Builder<?> builder) {
		switch (this.key) {
			case "max-attempts" -> builder.maxAttempts((Integer) this.value);
			case "message" -> builder.message((String) this.value);
			case "reprompt" -> builder.reprompt((String) this.value);
			case "strict" -> builder.strict((Boolean) this.value);
			case "repair" -> builder.repair((Boolean) this.value);
			case "on-truncation" -> builder.onTruncation((OnTruncation) this.value);
			case "max-length" -> builder.maxLength((Integer) this.value);
			case "max-depth" -> builder.maxDepth((Integer) this.value);
			default -> {
				// The other keys say what is guarded, not how.
			}
		}
	}

}
