package io.github.jsonguardrail.internal.spring;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.internal.guard.GivenSettings;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.shape.jackson.Layers;

/**
 * All that one application context declares: its outputs, their defaults, and the
 * properties of its tools.
 */
final class Declarations {

	private final Map<String, ConfiguredValue> defaults = new HashMap<>();

	private final Map<String, Declaration> outputs = new TreeMap<>();

	private final ToolProperties tools = new ToolProperties();

	void addDefault(ConfiguredValue setting) {
		setting.requireAllowed();
		this.defaults.put(setting.key(), setting);
	}

	/** Returns those of {@code guardrail.defaults} that apply to tools too. */
	Settings defaultsForTools() {
		ConfiguredValue locales = this.defaults.get("locales");
		return (locales != null) ? locales.applyTo(Settings.DEFAULTS) : Settings.DEFAULTS;
	}

	ToolProperties tools() {
		return this.tools;
	}

	/**
	 * Returns the output of a name, which is added if it is new.
	 */
	Declaration named(String name, String source) {
		String key = OutputNames.uniform(name);
		if (key.isEmpty()) {
			throw new InvalidDeclarationException(source, "the output's name has no letter or digit",
					"Give it a name such as line-item.");
		}
		Declaration declaration = this.outputs.computeIfAbsent(key, (absent) -> new Declaration(source));
		declaration.respell(name);
		return declaration;
	}

	Optional<Declaration> find(String name) {
		return Optional.ofNullable(this.outputs.get(OutputNames.uniform(name)));
	}

	List<Declaration> all() {
		return List.copyOf(this.outputs.values());
	}

	/**
	 * Returns the attached outputs of a type or, failing that, of its class without type
	 * arguments.
	 */
	List<Declaration> of(JavaType type) {
		List<Declaration> exact = attached((output) -> output.resolvedType().equals(type));
		return exact.isEmpty() ? attached((output) -> output.type() == type.getRawClass()) : exact;
	}

	private List<Declaration> attached(Predicate<Declaration> filter) {
		return this.outputs.values()
			.stream()
			.filter(Declaration::isExplicit)
			.filter(filter)
			.filter(Declaration::isAttached)
			.toList();
	}

	/**
	 * Returns the one output that is declared for a container's element.
	 */
	Optional<NestedOutput> elementOf(Declaration container) {
		List<JavaType> layers = Layers.of(container.resolvedType());
		for (int levels = 1; levels < layers.size(); levels++) {
			JavaType layer = layers.get(levels);
			List<Declaration> found = attached(
					(output) -> output.isDeclaredForType() && output.resolvedType().equals(layer));
			if (found.size() == 1) {
				return Optional.of(new NestedOutput(found.get(0), levels));
			}
		}
		return Optional.empty();
	}

	/**
	 * Returns an output's settings: its own, then its element's, then the defaults.
	 */
	Map<String, ConfiguredValue> settingsOf(Declaration output) {
		Map<String, ConfiguredValue> settings = new TreeMap<>(this.defaults);
		elementOf(output).ifPresent((element) -> {
			element.output().override(settings);
			// The truths in the element's file are no containers.
			settings.remove(Settings.EXAMPLES_LOCATION);
		});
		output.override(settings);
		settings.keySet().retainAll(GivenSettings.KEYS);
		return settings;
	}

	/**
	 * An output inside a number of containers.
	 */
	record NestedOutput(Declaration output, int levels) {
	}

}
