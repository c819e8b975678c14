package io.github.jsonguardrail.internal.spring;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.guard.Setting;

import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.ResolvableType;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.util.StringUtils;

/**
 * Reads the properties under {@code guardrail}, key by key. Binding them as a whole would
 * make {@code line-items} and the variable {@code ..._LINE_ITEMS_...} two outputs, pass
 * over a misspelt variable, and forget where each value came from.
 */
final class PropertyReader {

	private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("guardrail");

	private static final List<Key> DEFAULT_KEYS = Stream.of(Setting.values())
		.map((setting) -> new Key(setting.key(), setting.type()))
		.toList();

	private static final List<Key> OUTPUT_KEYS = Stream
		.of(List.of(new Key("type", String.class), new Key("methods", String[].class),
				new Key("attach", Boolean.class)), DEFAULT_KEYS, List.of(new Key("schema", String.class)))
		.flatMap(List::stream)
		.toList();

	private static final List<Key> TOOL_KEYS = List.of(new Key("enabled", Boolean.class),
			new Key("exclude", String[].class), new Key("read-only", String[].class), new Key("repair", Boolean.class),
			new Key("max-attempts", Integer.class), new Key("reprompt", String.class));

	private static final Set<String> LISTS = Set.of("exclude", "read-only", "methods", "model", "locales");

	private static final Set<String> GROUPS = Set.of("retry", "review");

	private final Binder binder;

	private final Declarations declarations;

	private final Set<ConfigurationPropertyName> read = new HashSet<>();

	private PropertyReader(Environment environment, Declarations declarations) {
		this.binder = Binder.get(environment);
		this.declarations = declarations;
	}

	static void read(Environment environment, Declarations declarations) {
		PropertyReader reader = new PropertyReader(environment, declarations);
		// The sources come in order of precedence, and the first value of a key stays.
		for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
			if (source instanceof IterableConfigurationPropertySource names) {
				boolean variables = source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource;
				names.stream()
					.filter(ROOT::isAncestorOf)
					.map(source::getConfigurationProperty)
					.filter(Objects::nonNull)
					.forEach((property) -> reader.read(property, variables));
			}
		}
	}

	private void read(ConfigurationProperty property, boolean variable) {
		ConfigurationPropertyName name = property.getName();
		int size = name.getNumberOfElements();
		String section = name.getElement(1, Form.UNIFORM);
		// An empty YAML node is a property with an empty value.
		boolean empty = property.getValue().toString().isBlank();
		if (empty && GROUPS.contains(name.getLastElement(Form.UNIFORM))
				&& size == (section.equals("defaults") ? 3 : 4)) {
			return;
		}
		if (section.equals("defaults") && size > 2) {
			Key key = key(name, 2, end(name), variable, DEFAULT_KEYS)
				.orElseThrow(() -> unknown(property, 2, DEFAULT_KEYS));
			setting(property, source(property), name.chop(end(name)), key).map(ConfiguredValue::checked)
				.ifPresent(this.declarations::addDefault);
		}
		else if (section.equals("tools") && size > 2) {
			Key key = key(name, 2, end(name), variable, TOOL_KEYS).orElseThrow(() -> unknown(property, 2, TOOL_KEYS));
			setting(property, source(property), name.chop(end(name)), key).ifPresent(this.declarations::addToolSetting);
		}
		else if (section.equals("outputs") && size == 3 && empty) {
			this.declarations.named(name.getElement(2, Form.ORIGINAL), source(property));
		}
		else if (section.equals("outputs") && size > 2) {
			readOutput(property, variable);
		}
		// Other software has variables such as GUARDRAIL_ID.
		else if (!variable && !(size == 2 && (section.equals("enabled")
				|| (empty && Set.of("defaults", "outputs", "tools").contains(section))))) {
			throw new InvalidDeclarationException(source(property), "the key is unknown",
					"Use guardrail.enabled, guardrail.tools.<setting>, guardrail.defaults.<setting> or guardrail.outputs.<name>.<setting>.");
		}
	}

	private void readOutput(ConfigurationProperty property, boolean variable) {
		ConfigurationPropertyName name = property.getName();
		int end = end(name);
		// In a variable, an underscore also stands for a dash, so the output's name can
		// be several elements.
		for (int start = 3; start < (variable ? end : 4); start++) {
			Optional<Key> key = key(name, start, end, variable, OUTPUT_KEYS);
			if (key.isPresent()) {
				String source = source(property);
				Declaration output = this.declarations.named(join(name, 2, start), source);
				setting(property, source, name.chop(end), key.get()).map(ConfiguredValue::checked)
					.ifPresent(output::addProperty);
				return;
			}
		}
		throw unknown(property, 3, OUTPUT_KEYS);
	}

	/**
	 * Returns where a key ends: before the index, if it is an entry of a list.
	 */
	private static int end(ConfigurationPropertyName name) {
		int size = name.getNumberOfElements();
		return (name.isNumericIndex(size - 1) && LISTS.contains(name.getElement(size - 2, Form.UNIFORM))) ? size - 1
				: size;
	}

	private static Optional<Key> key(ConfigurationPropertyName name, int start, int end, boolean variable,
			List<Key> keys) {
		String given = OutputNames.uniform(join(name, start, end));
		return keys.stream()
			.filter((key) -> (variable || end - start == key.depth()) && key.uniform().equals(given))
			.findFirst();
	}

	private static String join(ConfigurationPropertyName name, int start, int end) {
		return IntStream.range(start, end)
			.mapToObj((i) -> name.getElement(i, Form.ORIGINAL))
			.collect(Collectors.joining("-"));
	}

	private Optional<ConfiguredValue> setting(ConfigurationProperty property, String source,
			ConfigurationPropertyName name, Key key) {
		if (!this.read.add(name)) {
			return Optional.empty();
		}
		try {
			Object value = this.binder.bind(name, Bindable.<Object>of(ResolvableType.forClass(key.type())))
				.orElseGet(() -> "");

			return ((value instanceof String[] list) ? String.join("", list) : value.toString()).isBlank()
					? Optional.empty() : Optional.of(new ConfiguredValue(key.name(), value, source));
		}
		catch (BindException ex) {
			String expected = (key.type() == Boolean.class) ? "true or false"
					: (key.type() == Integer.class) ? "a whole number" : (key.type() == Double.class)
							? "a number, with a point before any decimals" : "text, or a list that starts at index 0";
			throw new InvalidDeclarationException(source, "'" + property.getValue() + "' is not a valid value",
					"Give " + expected + ".", ex);
		}
	}

	private static InvalidDeclarationException unknown(ConfigurationProperty property, int position, List<Key> keys) {
		ConfigurationPropertyName name = property.getName();
		for (int end = position + 1; end < name.getNumberOfElements(); end++) {
			if (key(name, position, end, false, keys).isPresent()) {
				return new InvalidDeclarationException(source(property),
						name.chop(end) + " takes one value, but was read as a list or a map",
						"In YAML, put quotes around a value that starts with { or [.");
			}
		}
		return new InvalidDeclarationException(source(property), "the key is unknown", "Under " + name.chop(position)
				+ ", use " + keys.stream().map(Key::name).collect(Collectors.joining(", ")) + ".");
	}

	private static String source(ConfigurationProperty property) {
		return property.getName() + ((property.getOrigin() != null) ? " (" + property.getOrigin() + ")" : "");
	}

	private record Key(String name, Class<?> type, String uniform) {

		Key(String name, Class<?> type) {
			this(name, type, OutputNames.uniform(name));
		}

		int depth() {
			return StringUtils.countOccurrencesOf(this.name, ".") + 1;
		}

	}

}
