package io.github.jsonguardrail.internal.spring;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

import io.github.jsonguardrail.internal.call.tool.ToolSettings;
import io.github.jsonguardrail.internal.call.tool.ToolSettings.Scope;
import io.github.jsonguardrail.internal.guard.Settings;

/** Collects the properties under {@code guardrail.tools}. */
final class ToolProperties {

	private final Map<String, ConfiguredValue> values = new HashMap<>();

	private Settings arguments = Settings.TOOL_DEFAULTS;

	void add(ConfiguredValue property) {
		this.arguments = property.applyTo(this.arguments);
		this.values.put(property.key(), property);
	}

	/** Returns whether {@code guardrail.tools.enabled} is set to true. */
	boolean isEnabled() {
		ConfiguredValue enabled = this.values.get("enabled");
		return enabled != null && (boolean) enabled.value();
	}

	/**
	 * Returns what the properties say.
	 * @param hasRule whether there is a tool rule, which by default has all tools checked
	 */
	ToolSettings resolve(boolean hasRule) {
		boolean isSet = this.values.containsKey("enabled");
		boolean checksAll = isSet ? isEnabled() : hasRule;
		Scope scope = checksAll ? Scope.ALL : (isSet ? Scope.ANNOTATED : Scope.DECLARED);
		return new ToolSettings(scope, names("exclude"), names("read-only"), this.arguments);
	}

	private Set<String> names(String key) {
		ConfiguredValue names = this.values.get(key);
		return (names != null) ? Set.copyOf(names.entries()) : Set.of();
	}

}
