package io.github.jsonguardrail.internal.spring;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

import io.github.jsonguardrail.internal.guard.GivenSettings;
import io.github.jsonguardrail.internal.guard.SettingKeys;

/**
 * Sorts the properties under {@code guardrail} into the defaults, the tools and each
 * output, and reports a key that is unknown. Boot could bind the outputs as one map, but
 * it would take {@code GUARDRAIL_OUTPUTS_LINE_ITEMS_MAX_ATTEMPTS} for an output named
 * {@code line}, and pass over a misspelt variable.
 */
final class PropertySections {

	private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("guardrail");

	private static final Map<String, Map<String, Class<?>>> KEYS = Map.of("defaults",
			SettingKeys.of(GivenSettings.class), "tools", SettingKeys.of(GuardrailProperties.Tools.class), "outputs",
			SettingKeys.of(GuardrailProperties.Output.class));

	private final Declarations declarations;

	private final PropertySection defaults = new PropertySection(GivenSettings.class);

	private final PropertySection tools = new PropertySection(GuardrailProperties.Tools.class);

	private final Map<Declaration, PropertySection> outputs = new LinkedHashMap<>();

	private PropertySections(Declarations declarations) {
		this.declarations = declarations;
	}

	/** Binds all the properties, and adds what they say to the declarations. */
	static void bind(Environment environment, Declarations declarations) {
		PropertySections sections = new PropertySections(declarations);
		entriesUnder(ROOT, environment).forEach(sections::add);
		sections.defaults.bind(environment).forEach(declarations::addDefault);
		sections.tools.bind(environment).forEach(declarations.tools()::add);
		sections.outputs.forEach((output, section) -> section.bind(environment).forEach(output::addProperty));
	}

	/** Binds the properties under {@code guardrail.tools} alone. */
	static ToolProperties bindTools(Environment environment) {
		PropertySections sections = new PropertySections(new Declarations());
		entriesUnder(ROOT.append("tools"), environment).forEach(sections::add);
		ToolProperties tools = new ToolProperties();
		sections.tools.bind(environment).forEach(tools::add);
		return tools;
	}

	private static List<Entry> entriesUnder(ConfigurationPropertyName parent, Environment environment) {
		List<Entry> entries = new ArrayList<>();
		for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
			if (source instanceof IterableConfigurationPropertySource names) {
				names.stream()
					.filter(parent::isAncestorOf)
					.map(source::getConfigurationProperty)
					.filter(Objects::nonNull)
					.forEach((property) -> entries.add(new Entry(source, property)));
			}
		}
		return entries;
	}

	private void add(Entry entry) {
		String section = entry.name().getElement(1, Form.UNIFORM);
		Map<String, Class<?>> keys = KEYS.get(section);
		if (keys == null || entry.size() == 2) {
			boolean harmless = entry.size() == 2 && (section.equals("enabled") || (keys != null && entry.isEmpty()));
			// Other software has variables such as GUARDRAIL_ID.
			if (!harmless && !entry.isVariable()) {
				throw new InvalidDeclarationException(entry.origin(), "the key is unknown",
						"Use guardrail.enabled, guardrail.tools.<setting>, guardrail.defaults.<setting> or guardrail.outputs.<name>.<setting>.");
			}
		}
		else if (section.equals("outputs")) {
			addToOutput(entry, keys);
		}
		else if (!entry.isEmptyGroup(2, keys)) {
			entry.addTo(section.equals("tools") ? this.tools : this.defaults,
					entry.keyAt(2, keys).orElseThrow(() -> entry.unknown(2, keys)));
		}
	}

	private void addToOutput(Entry entry, Map<String, Class<?>> keys) {
		if (entry.isEmptyGroup(3, keys)) {
			return;
		}
		if (entry.size() == 3 && entry.isEmpty()) {
			outputNamedBy(entry, 3);
			return;
		}
		// In a variable, an underscore also stands for a dash, so the output's name can
		// be several elements.
		for (int start = 3; start < (entry.isVariable() ? entry.size() : 4); start++) {
			Optional<String> key = entry.keyAt(start, keys);
			if (key.isPresent()) {
				entry.addTo(outputNamedBy(entry, start), key.get());
				return;
			}
		}
		throw entry.unknown(3, keys);
	}

	private PropertySection outputNamedBy(Entry entry, int end) {
		return this.outputs.computeIfAbsent(this.declarations.named(entry.join(2, end), entry.origin()),
				(absent) -> new PropertySection(GuardrailProperties.Output.class));
	}

	/** One property of one source. Positions count the elements of its name from 0. */
	private record Entry(ConfigurationPropertySource source, ConfigurationProperty property) {

		ConfigurationPropertyName name() {
			return this.property.getName();
		}

		int size() {
			return name().getNumberOfElements();
		}

		String origin() {
			return PropertySection.sourceOf(this.property);
		}

		boolean isVariable() {
			return this.source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource;
		}

		/** An empty YAML node is a property with an empty value. */
		boolean isEmpty() {
			return this.property.getValue().toString().isBlank();
		}

		/**
		 * Returns whether this is a node such as {@code retry:} with nothing under it.
		 */
		boolean isEmptyGroup(int start, Map<String, Class<?>> keys) {
			String group = name().getLastElement(Form.UNIFORM) + ".";
			return isEmpty() && size() == start + 1 && keys.keySet().stream().anyMatch((key) -> key.startsWith(group));
		}

		/** Returns the key that the name spells from a position on. */
		Optional<String> keyAt(int start, Map<String, Class<?>> keys) {
			return isIndexed() ? keyBetween(start, size() - 1, keys).filter((key) -> keys.get(key) == List.class)
					: keyBetween(start, size(), keys);
		}

		void addTo(PropertySection section, String key) {
			section.add(this.source, key, isIndexed() ? "[" + name().getLastElement(Form.ORIGINAL) + "]" : "",
					this.property);
		}

		InvalidDeclarationException unknown(int start, Map<String, Class<?>> keys) {
			for (int end = start + 1; end < size(); end++) {
				if (keyBetween(start, end, keys).isPresent()) {
					return new InvalidDeclarationException(origin(),
							name().chop(end) + " takes one value, but was read as a list or a map",
							"In YAML, put quotes around a value that starts with { or [.");
				}
			}
			return new InvalidDeclarationException(origin(), "the key is unknown",
					"Under " + name().chop(start) + ", use " + String.join(", ", keys.keySet()) + ".");
		}

		String join(int start, int end) {
			return IntStream.range(start, end)
				.mapToObj((i) -> name().getElement(i, Form.ORIGINAL))
				.collect(Collectors.joining("-"));
		}

		private boolean isIndexed() {
			return name().isNumericIndex(size() - 1);
		}

		/**
		 * Boot reads the variable {@code MAX_DEPTH} as {@code max.depth}, which would be
		 * a wrong key in a file.
		 */
		private Optional<String> keyBetween(int start, int end, Map<String, Class<?>> keys) {
			String spelt = OutputNames.uniform(join(start, end));
			return keys.keySet()
				.stream()
				.filter((key) -> OutputNames.uniform(key).equals(spelt))
				.filter((key) -> isVariable() || ConfigurationPropertyName.of(key).getNumberOfElements() == end - start)
				.findFirst();
		}

	}

}
