package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.internal.guard.Settings;

/** Reads {@link JsonGuardrail} where it stands on a tool. */
final class ToolAnnotation {

	private ToolAnnotation() {
	}

	/**
	 * Returns the settings of an annotated tool. Its attributes beat the properties, as
	 * they beat {@code guardrail.defaults} for an output.
	 * @throws IllegalArgumentException if an attribute's value is not allowed
	 */
	static Settings apply(JsonGuardrail annotation, Settings defaults) {
		Settings settings = defaults;
		settings = with(settings, "repair", annotation.repair());
		settings = with(settings, "max-attempts", annotation.maxAttempts());
		settings = with(settings, "max-length", annotation.maxLength());
		settings = with(settings, "max-depth", annotation.maxDepth());
		return annotation.reprompt().isEmpty() ? settings : settings.with("reprompt", annotation.reprompt());
	}

	private static Settings with(Settings settings, String key, Object values) {
		int count = Array.getLength(values);
		if (count > 1) {
			throw new IllegalArgumentException(key + " has " + count + " values, where it takes one");
		}
		return (count == 1) ? settings.with(key, Array.get(values, 0)) : settings;
	}

	/** Returns the attributes that are set, and mean nothing for a tool's arguments. */
	static List<String> idleAttributes(JsonGuardrail annotation) {
		Map<String, Boolean> isSet = new TreeMap<>(Map.of("name", !annotation.name().isEmpty(), "type",
				annotation.type() != void.class, "message", !annotation.message().isEmpty(), "strict",
				annotation.strict().length > 0 && !annotation.strict()[0], "onTruncation",
				annotation.onTruncation().length > 0, "attach", annotation.attach().length > 0));
		return isSet.keySet().stream().filter(isSet::get).toList();
	}

}
