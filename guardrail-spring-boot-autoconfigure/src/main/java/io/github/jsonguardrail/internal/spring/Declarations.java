package io.github.jsonguardrail.internal.spring;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.internal.call.tool.ToolSettings;
import io.github.jsonguardrail.internal.guard.Setting;
import io.github.jsonguardrail.internal.shape.jackson.Layers;

/**
 * All the outputs of one application context.
 */
public final class Declarations {

	private final Map<String, ConfiguredValue> defaults = new HashMap<>();

	private final Map<String, Declaration> outputs = new TreeMap<>();

	private ToolSettings toolSettings = ToolSettings.DEFAULTS;

	void addToolSetting(ConfiguredValue setting) {
		try {
			this.toolSettings = this.toolSettings.with(setting.key(), setting.value());
		}
		catch (IllegalArgumentException ex) {
			throw new InvalidDeclarationException(setting.source(), String.valueOf(ex.getMessage()),
					"Correct the value.");
		}
	}

	public ToolSettings toolSettings() {
		return this.toolSettings;
	}

	/** Returns those of {@code guardrail.defaults} that apply to tools too. */
	public Map<Setting, ConfiguredValue> toolDefaults() {
		ConfiguredValue locales = this.defaults.get(Setting.LOCALES.key());
		return (locales != null) ? Map.of(Setting.LOCALES, locales) : Map.of();
	}

	void addDefault(ConfiguredValue setting) {
		this.defaults.putIfAbsent(setting.key(), setting);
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

	public List<Declaration> all() {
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
	public Optional<NestedOutput> elementOf(Declaration container) {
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
	public Map<Setting, ConfiguredValue> settingsOf(Declaration output) {
		Map<String, ConfiguredValue> settings = new HashMap<>(this.defaults);
		elementOf(output).ifPresent((element) -> element.output().override(settings));
		output.override(settings);
		return Stream.of(Setting.values())
			.filter((setting) -> settings.containsKey(setting.key()))
			.collect(Collectors.toMap(Function.identity(), (setting) -> settings.get(setting.key())));
	}

	/**
	 * An output inside a number of containers.
	 */
	public record NestedOutput(Declaration output, int levels) {
	}

}
