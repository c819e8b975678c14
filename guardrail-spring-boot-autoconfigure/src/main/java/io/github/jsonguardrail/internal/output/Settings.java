package io.github.jsonguardrail.internal.output;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.Module;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import jakarta.validation.Validator;
import org.jspecify.annotations.Nullable;

/**
 * What a guardrail was built with.
 *
 * @param values the settings that were given
 * @param modules the mapper's modules
 * @param validator the validator, or null for the default one
 */
public record Settings(Map<Setting, Object> values, List<Module> modules,
		@Nullable Supplier<? extends Validator> validator) {

	public static final String DEFAULT_MESSAGE = "Invalid JSON";

	public static final String DEFAULT_PROMPT = "Answer again with valid JSON in the requested format, and nothing else.";

	public Object get(Setting setting) {
		return this.values.getOrDefault(setting, setting.defaultValue());
	}

	/**
	 * Returns these settings, with a value for one that they leave open.
	 */
	public Settings orElse(Setting setting, Object value) {
		Map<Setting, Object> merged = new HashMap<>(this.values);
		merged.putIfAbsent(setting, value);
		return new Settings(Map.copyOf(merged), this.modules, this.validator);
	}

	public int maxAttempts() {
		return (int) get(Setting.MAX_ATTEMPTS);
	}

	public String message() {
		return (String) get(Setting.MESSAGE);
	}

	public ReadOptions reading() {
		return new ReadOptions((boolean) get(Setting.STRICT), (boolean) get(Setting.REPAIR),
				(int) get(Setting.MAX_LENGTH), (int) get(Setting.MAX_DEPTH));
	}

}
