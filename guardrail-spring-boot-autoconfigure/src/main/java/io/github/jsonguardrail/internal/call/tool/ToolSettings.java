package io.github.jsonguardrail.internal.call.tool;

import java.util.Set;

import io.github.jsonguardrail.internal.guard.Settings;

/**
 * Which tools of an application are checked, as {@code guardrail.tools} says.
 *
 * @param scope which tools are checked
 * @param exclude the names of the tools that are left alone
 * @param readOnly the names of the tools that change nothing, and so may always run again
 * @param holds whether calls can be held for a person
 * @param alwaysHeld the names of the tools whose every call is held
 * @param arguments the settings of the check, where a tool's annotation gives no others
 */
public record ToolSettings(Scope scope, Set<String> exclude, Set<String> readOnly, boolean holds,
		Set<String> alwaysHeld, Settings arguments) {

	/** Returns whether every tool is checked. */
	public boolean enabled() {
		return this.scope == Scope.ALL;
	}

	/** The three values of {@code guardrail.tools.enabled}. */
	public enum Scope {

		/** Unset: each tool that declares a check, and all once there is a tool rule. */
		DECLARED,

		/** True: every tool. */
		ALL,

		/** False: only the tools with {@code @JsonGuardrail}. */
		ANNOTATED

	}

}
