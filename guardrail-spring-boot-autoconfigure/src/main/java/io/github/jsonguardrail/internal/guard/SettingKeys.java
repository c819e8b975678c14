package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * Reads and creates a record of settings by its property keys. The component
 * {@code tokenBudget} of the nested record {@code retry} has the key
 * {@code retry.token-budget}, so the record is the only list of the settings.
 */
public final class SettingKeys {

	private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

	private SettingKeys() {
	}

	/** Returns a record's keys, in its own order, each with the type of its value. */
	public static Map<String, Class<?>> of(Class<?> type) {
		Map<String, Class<?>> keys = new LinkedHashMap<>();
		for (RecordComponent component : type.getRecordComponents()) {
			if (component.getType().isRecord()) {
				of(component.getType()).forEach((key, inner) -> keys.put(keyOf(component) + "." + key, inner));
			}
			else {
				keys.put(keyOf(component), component.getType());
			}
		}
		return keys;
	}

	/** Returns the values of a record that are not null, by their keys. */
	public static Map<String, Object> valuesOf(Record settings) {
		Map<String, Object> values = new LinkedHashMap<>();
		for (RecordComponent component : settings.getClass().getRecordComponents()) {
			Object value = read(component, settings);
			if (value instanceof Record group) {
				valuesOf(group).forEach((key, inner) -> values.put(keyOf(component) + "." + key, inner));
			}
			else if (value != null) {
				values.put(keyOf(component), value);
			}
		}
		return values;
	}

	/** Creates a record with all its nested records, and null for each absent key. */
	static <R> R create(Class<R> type, Map<String, Object> values) {
		return create(type, "", values);
	}

	private static <R> R create(Class<R> type, String prefix, Map<String, Object> values) {
		RecordComponent[] components = type.getRecordComponents();
		Object[] arguments = Stream.of(components)
			.map((component) -> component.getType().isRecord()
					? create(component.getType(), prefix + keyOf(component) + ".", values)
					: values.get(prefix + keyOf(component)))
			.toArray();
		try {
			return type.getConstructor(Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
				.newInstance(arguments);
		}
		catch (ReflectiveOperationException ex) {
			throw new IllegalStateException("Cannot create " + type.getName(), ex);
		}
	}

	private static @Nullable Object read(RecordComponent component, Record settings) {
		Method accessor = component.getAccessor();
		accessor.setAccessible(true);
		try {
			return accessor.invoke(settings);
		}
		catch (ReflectiveOperationException ex) {
			throw new IllegalStateException("Cannot read " + accessor, ex);
		}
	}

	private static String keyOf(RecordComponent component) {
		return CAPITAL.matcher(component.getName()).replaceAll("-$0").toLowerCase(Locale.ROOT);
	}

}
