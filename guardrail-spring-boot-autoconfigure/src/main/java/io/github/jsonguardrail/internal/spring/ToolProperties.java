package io.github.jsonguardrail.internal.spring;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

import io.github.jsonguardrail.internal.call.tool.ToolSettings;
import io.github.jsonguardrail.internal.call.tool.ToolSettings.Scope;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.spring.ApprovalSettings.SchemaInitialization;

/** Collects the properties under {@code guardrail.tools}. */
final class ToolProperties {

	private static final Duration DEFAULT_EXPIRY = Duration.ofDays(7);

	private final Map<String, ConfiguredValue> values = new HashMap<>();

	private Settings arguments = Settings.TOOL_DEFAULTS;

	void add(ConfiguredValue property) {
		this.arguments = property.applyTo(this.arguments);
		this.values.put(property.key(), property);
	}

	/** Returns whether {@code guardrail.tools.enabled} is set to true. */
	boolean isEnabled() {
		return valueOf("enabled", Boolean.class, false);
	}

	/**
	 * Returns what the properties say.
	 * @param hasRule whether there is a tool rule, which by default has all tools checked
	 */
	ToolSettings resolve(boolean hasRule) {
		boolean isSet = this.values.containsKey("enabled");
		boolean checksAll = isSet ? isEnabled() : hasRule;
		Scope scope = checksAll ? Scope.ALL : (isSet ? Scope.ANNOTATED : Scope.DECLARED);
		ApprovalSettings approval = approval();
		return new ToolSettings(scope, names("exclude"), names("read-only"), approval.enabled(), approval.tools(),
				this.arguments);
	}

	/**
	 * Returns what {@code guardrail.tools.approval} says.
	 * @throws InvalidDeclarationException if a named tool would run without approval, or
	 * no call could be approved in time
	 */
	ApprovalSettings approval() {
		Set<String> tools = names("approval.tools");
		boolean enabled = valueOf("approval.enabled", Boolean.class, !tools.isEmpty());
		if (!enabled && !tools.isEmpty()) {
			throw invalid("approval.enabled", "it is false, but guardrail.tools.approval.tools names tools to hold",
					"Remove one of the two.");
		}
		for (String key : List.of("exclude", "read-only")) {
			List<String> both = names(key).stream().filter(tools::contains).sorted().toList();
			if (!both.isEmpty()) {
				throw invalid(key, "guardrail.tools.approval.tools names " + String.join(" and ", both) + " too",
						"A tool that needs approval is checked, and is taken to change something. Name it in only one of the two.");
			}
		}
		Duration expiresAfter = valueOf("approval.expires-after", Duration.class, DEFAULT_EXPIRY);
		if (expiresAfter.toSeconds() < 1) {
			throw invalid("approval.expires-after", "it is less than a second",
					"Give a duration with its unit, such as 12h or 7d. A number alone counts milliseconds.");
		}
		return new ApprovalSettings(enabled, tools, expiresAfter,
				valueOf("approval.initialize-schema", SchemaInitialization.class, SchemaInitialization.EMBEDDED));
	}

	private <T> T valueOf(String key, Class<T> type, T unset) {
		ConfiguredValue given = this.values.get(key);
		return (given != null) ? type.cast(given.value()) : unset;
	}

	private InvalidDeclarationException invalid(String key, String problem, String remedy) {
		return new InvalidDeclarationException(Objects.requireNonNull(this.values.get(key)).source(), problem, remedy);
	}

	private Set<String> names(String key) {
		ConfiguredValue names = this.values.get(key);
		return (names != null) ? Set.copyOf(names.entries()) : Set.of();
	}

}
