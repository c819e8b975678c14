package io.github.jsonguardrail.internal.output;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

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
 * @param rules the rules, which may be beans that do not exist yet
 */
public record Settings(Map<Setting, Object> values, List<Module> modules,
		@Nullable Supplier<? extends Validator> validator, Supplier<List<Rule>> rules) {

	public static final int DEFAULT_MAX_LENGTH = 4_000_000;

	public static final String DEFAULT_MESSAGE = "Invalid JSON";

	public static final String DEFAULT_PROMPT = "Answer again with valid JSON in the requested format, and nothing else.";

	/**
	 * Returns a setting that has a default.
	 */
	public Object get(Setting setting) {
		return Objects.requireNonNull(find(setting));
	}

	public @Nullable Object find(Setting setting) {
		return this.values.getOrDefault(setting, setting.defaultValue());
	}

	/**
	 * Returns these settings, with a value for one that they leave open.
	 */
	public Settings orElse(Setting setting, Object value) {
		Map<Setting, Object> merged = new EnumMap<>(this.values);
		merged.putIfAbsent(setting, value);
		return new Settings(merged, this.modules, this.validator, this.rules);
	}

	/**
	 * Returns these settings, with more rules after their own.
	 */
	public Settings withRules(Supplier<List<Rule>> more) {
		return new Settings(this.values, this.modules, this.validator, () -> {
			List<Rule> added = more.get();
			return added.isEmpty() ? this.rules.get()
					: Stream.concat(this.rules.get().stream(), added.stream()).distinct().toList();
		});
	}

	public int maxAttempts() {
		return (int) get(Setting.MAX_ATTEMPTS);
	}

	public RetryModels retryModels() {
		return (RetryModels) this.values.getOrDefault(Setting.RETRY_MODEL, RetryModels.NONE);
	}

	public String message() {
		return (String) get(Setting.MESSAGE);
	}

	public ReadOptions reading() {
		return new ReadOptions((boolean) get(Setting.STRICT), (boolean) get(Setting.REPAIR),
				(int) get(Setting.MAX_LENGTH), (int) get(Setting.MAX_DEPTH));
	}

}
