package io.github.jsonguardrail.internal.tool;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.check.Input;
import io.github.jsonguardrail.internal.format.RepromptTemplate;
import io.github.jsonguardrail.internal.read.ReadOptions;
import io.github.jsonguardrail.internal.settings.Setting;
import io.github.jsonguardrail.internal.settings.Settings;

/**
 * The properties under {@code guardrail.tools}.
 *
 * @param enabled whether every tool is checked, and not just the annotated ones
 * @param exclude the names of the tools that are left alone
 * @param reading how arguments are read, which is always strictly
 * @param maxAttempts the number of rounds in a row with a rejected call at which the
 * service call fails
 * @param reprompt the text of the result for a rejected call
 */
public record ToolSettings(boolean enabled, Set<String> exclude, ReadOptions reading, int maxAttempts,
		RepromptTemplate reprompt) {

	/** Says in words that a result is an error, since some clients drop the flag. */
	static final String DID_NOT_RUN = Input.REJECTED_TOOL_CALL;

	private static final String DEFAULT_REPROMPT = DID_NOT_RUN + "\n\nProblems:\n{{problems}}\n\n"
			+ "Correct the call and make it again. Where you lack a value, ask the user, and do not invent one.";

	public static final ToolSettings DEFAULTS = new ToolSettings(false, Set.of(),
			new ReadOptions(true, false, Settings.DEFAULT_MAX_LENGTH, 128), 3, template(DEFAULT_REPROMPT));

	private static RepromptTemplate template(String text) {
		return new RepromptTemplate(text, "tool");
	}

	/**
	 * Returns these settings with one more value, from a property or an annotation.
	 * @param key the setting's name in kebab case
	 * @throws IllegalArgumentException if the value is not allowed
	 */
	public ToolSettings with(String key, Object value) {
		ReadOptions newReading = new ReadOptions(true, key.equals("repair") ? (boolean) value : this.reading.repair(),
				number(Setting.MAX_LENGTH, key, value, this.reading.maxLength()),
				number(Setting.MAX_DEPTH, key, value, this.reading.maxDepth()));
		return new ToolSettings(key.equals("enabled") ? (boolean) value : this.enabled,
				key.equals("exclude") ? names((String[]) value) : this.exclude, newReading,
				number(Setting.MAX_ATTEMPTS, key, value, this.maxAttempts),
				key.equals("reprompt") ? template((String) value) : this.reprompt);
	}

	private static int number(Setting setting, String key, Object value, int otherwise) {
		return setting.key().equals(key) ? (int) setting.checked(value) : otherwise;
	}

	private static Set<String> names(String[] given) {
		return Stream.of(given).map(String::strip).collect(Collectors.toUnmodifiableSet());
	}

}
