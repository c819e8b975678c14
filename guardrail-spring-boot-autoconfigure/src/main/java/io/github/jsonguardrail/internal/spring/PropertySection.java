package io.github.jsonguardrail.internal.spring;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;

import io.github.jsonguardrail.internal.guard.SettingKeys;

/**
 * The properties of the defaults, of the tools or of one output. Boot's {@link Binder}
 * sees them under their proper keys, however they were spelt, and fills a record.
 */
final class PropertySection {

	private static final Pattern SPACE = Pattern.compile("[\\h\\v]+");

	private final Class<? extends Record> type;

	/** The section's part of each property source, in order of precedence. */
	private final Map<ConfigurationPropertySource, Part> parts = new LinkedHashMap<>();

	/** The property that decides each key. */
	private final Map<String, ConfigurationProperty> deciding = new HashMap<>();

	PropertySection(Class<? extends Record> type) {
		this.type = type;
	}

	/**
	 * Adds a property, after those that take precedence.
	 * @param index such as {@code [0]} for an entry of a list, and otherwise empty
	 */
	void add(ConfigurationPropertySource source, String key, String index, ConfigurationProperty property) {
		this.deciding.putIfAbsent(key, property);
		this.parts.computeIfAbsent(source, (absent) -> new Part(new LinkedHashMap<>()))
			.properties()
			.putIfAbsent(ConfigurationPropertyName.of(key + index), property);
	}

	/** Returns the values that are set and not blank, each with where it was set. */
	List<ConfiguredValue> bind(Environment environment) {
		Binder binder = new Binder(List.copyOf(this.parts.values()),
				new PropertySourcesPlaceholdersResolver(environment));
		try {
			Record bound = binder.bindOrCreate(ConfigurationPropertyName.EMPTY, Bindable.of(this.type), null);
			return SettingKeys.valuesOf(bound)
				.entrySet()
				.stream()
				.map((entry) -> new ConfiguredValue(entry.getKey(), tidy(entry.getKey(), entry.getValue()),
						sourceOf(propertyOf(entry.getKey()))))
				.filter((value) -> !value.value().equals(List.of()) && !value.value().toString().isBlank())
				.toList();
		}
		catch (BindException ex) {
			throw invalid(ex.getName().toString().replaceFirst("\\[.*", ""), ex);
		}
	}

	private InvalidDeclarationException invalid(String key, BindException cause) {
		ConfigurationProperty property = propertyOf(key);
		Class<?> expected = Objects.requireNonNull(SettingKeys.of(this.type).get(key));
		if (expected == List.class) {
			return new InvalidDeclarationException(sourceOf(property), "the list cannot be read",
					"Give text, or a list that starts at index 0 and has no gap.", cause);
		}
		return new InvalidDeclarationException(sourceOf(property), "'" + property.getValue() + "' is not a valid value",
				"Give " + describe(expected) + ".", cause);
	}

	/**
	 * Drops the blank entries of a list. White space also separates locales and the names
	 * of models, since neither can contain any.
	 */
	private static Object tidy(String key, Object value) {
		if (!(value instanceof List<?> entries)) {
			return value;
		}
		boolean words = key.equals("locales") || key.equals("retry.model");
		return entries.stream()
			.map(String::valueOf)
			.flatMap((entry) -> words ? SPACE.splitAsStream(entry) : Stream.of(entry.strip()))
			.filter((entry) -> !entry.isEmpty())
			.toList();
	}

	private ConfigurationProperty propertyOf(String key) {
		return Objects.requireNonNull(this.deciding.get(key));
	}

	private static String describe(Class<?> type) {
		if (type.isEnum()) {
			return Stream.of(type.getEnumConstants())
				.map((constant) -> constant.toString().toLowerCase(Locale.ROOT))
				.collect(Collectors.joining(" or "));
		}
		return Map
			.<Class<?>, String>of(Boolean.class, "true or false", Integer.class, "a whole number", Double.class,
					"a number, with a point before any decimals", Duration.class, "a duration, such as 12h or 7d")
			.getOrDefault(type, "text");
	}

	/** Returns a property's name as the user wrote it, and its file and line. */
	static String sourceOf(ConfigurationProperty property) {
		return property.getName() + ((property.getOrigin() != null) ? " (" + property.getOrigin() + ")" : "");
	}

	private record Part(Map<ConfigurationPropertyName, ConfigurationProperty> properties)
			implements
				IterableConfigurationPropertySource {

		@Override
		public @Nullable ConfigurationProperty getConfigurationProperty(ConfigurationPropertyName name) {
			return this.properties.get(name);
		}

		@Override
		public Stream<ConfigurationPropertyName> stream() {
			return this.properties.keySet().stream();
		}

	}

}
