package io.github.jsonguardrail.internal.call.tool;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.guard.Setting;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.shape.RepromptTemplate;

/**
 * The properties under {@code guardrail.tools}.
 *
 * @param scope which tools are checked
 * @param exclude the names of the tools that are left alone
 * @param readOnly the names of the tools that change nothing, and so may always run again
 * @param reading how arguments are read
 * @param maxAttempts the number of rounds in a row with a rejected call at which the
 * service call fails
 * @param reprompt the text of the result for a rejected call
 */
public record ToolSettings(Scope scope, Set<String> exclude, Set<String> readOnly, ReadOptions reading, int maxAttempts,
		RepromptTemplate reprompt) {

	/** It says in words that the result is an error, since some clients drop the flag. */
	private static final String DEFAULT_REPROMPT = "Error: this call was rejected, and the tool did not run.\n\nProblems:\n{{problems}}\n\n"
			+ "Correct the call and make it again. Where you lack a value, ask the user, and do not invent one.";

	public static final ToolSettings DEFAULTS = new ToolSettings(Scope.DECLARED, Set.of(), Set.of(),
			new ReadOptions(false, false, Settings.DEFAULT_MAX_LENGTH, 128), 3, template(DEFAULT_REPROMPT));

	/** Returns whether every tool is checked. */
	public boolean enabled() {
		return this.scope == Scope.ALL;
	}

	private static RepromptTemplate template(String text) {
		return new RepromptTemplate(text, "tool");
	}

	/**
	 * Returns these settings with one more value, from a property or an annotation.
	 * @param key the setting's name in kebab case
	 * @throws IllegalArgumentException if the value is not allowed
	 */
	public ToolSettings with(String key, Object value) {
		ReadOptions newReading = new ReadOptions(false, key.equals("repair") ? (boolean) value : this.reading.repair(),
				number(Setting.MAX_LENGTH, key, value, this.reading.maxLength()),
				number(Setting.MAX_DEPTH, key, value, this.reading.maxDepth()));
		return new ToolSettings(key.equals("enabled") ? Scope.of((boolean) value) : this.scope,
				key.equals("exclude") ? names((String[]) value) : this.exclude,
				key.equals("read-only") ? names((String[]) value) : this.readOnly, newReading,
				number(Setting.MAX_ATTEMPTS, key, value, this.maxAttempts),
				key.equals("reprompt") ? template((String) value) : this.reprompt);
	}

	private static int number(Setting setting, String key, Object value, int otherwise) {
		return setting.key().equals(key) ? (int) setting.checked(value) : otherwise;
	}

	private static Set<String> names(String[] given) {
		return Stream.of(given).map(String::strip).collect(Collectors.toUnmodifiableSet());
	}

	/** The three values of {@code guardrail.tools.enabled}. */
	public enum Scope {

		/** Unset: each tool that declares a check, and all once there is a tool rule. */
		DECLARED,

		/** True: every tool. */
		ALL,

		/** False: only the tools with {@code @JsonGuardrail}. */
		ANNOTATED;

		static Scope of(boolean enabled) {
			return enabled ? ALL : ANNOTATED;
		}

	}

}
