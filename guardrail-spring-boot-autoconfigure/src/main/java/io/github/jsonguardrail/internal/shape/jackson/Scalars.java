package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Field;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.EnumNamingStrategy;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.std.FromStringDeserializer;
import com.fasterxml.jackson.databind.deser.std.StringDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.EnumNamingStrategyFactory;
import com.fasterxml.jackson.databind.type.LogicalType;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.Meaning;
import org.jspecify.annotations.Nullable;

/**
 * Describes the types that bind from a single JSON token.
 */
final class Scalars {

	private static final String DATE_TIME = "ISO date and time with offset, such as 2030-12-31T23:59:00Z";

	private static final Map<Class<?>, String> HINTS = Map.ofEntries(Map.entry(LocalDate.class, "YYYY-MM-DD"),
			Map.entry(LocalTime.class, "ISO time, HH:MM:SS"),
			Map.entry(LocalDateTime.class, "ISO date and time without offset, YYYY-MM-DDTHH:MM:SS"),
			Map.entry(OffsetTime.class, "ISO time with offset, such as 23:59:00+01:00"),
			Map.entry(Instant.class, DATE_TIME), Map.entry(OffsetDateTime.class, DATE_TIME),
			Map.entry(ZonedDateTime.class, DATE_TIME), Map.entry(Date.class, DATE_TIME),
			Map.entry(Calendar.class, DATE_TIME), Map.entry(Year.class, "ISO year, YYYY"),
			Map.entry(YearMonth.class, "ISO month, YYYY-MM"), Map.entry(MonthDay.class, "ISO month and day, --MM-DD"),
			Map.entry(Duration.class, "ISO duration, such as PT1H30M"),
			Map.entry(Period.class, "ISO period, such as P1Y2M3D"),
			Map.entry(ZoneId.class, "time zone id, such as Europe/Oslo"), Map.entry(UUID.class, "UUID"),
			Map.entry(URI.class, "URI"), Map.entry(URL.class, "URL"),
			Map.entry(Currency.class, "ISO 4217 currency code"), Map.entry(Character.class, "one character"),
			Map.entry(char.class, "one character"), Map.entry(byte[].class, "Base64"));

	private Scalars() {
	}

	/**
	 * Returns the shape that a deserializer reads, which is {@link Shape.Any} unless it
	 * is known to be a scalar.
	 */
	static Shape describe(JavaType type, JsonDeserializer<?> deserializer, @Nullable BeanProperty property,
			ObjectMapper mapper) {
		DeserializationConfig config = mapper.getDeserializationConfig();
		Class<?> raw = type.getRawClass();
		LogicalType logical = deserializer.logicalType();
		if (logical == LogicalType.Enum && type.isEnumType()) {
			return describeEnum(type, new DeserializerBinder(mapper, deserializer), config);
		}
		JsonType jsonType = (logical != null) ? jsonType(raw, logical, deserializer) : null;
		if (jsonType == null) {
			return new Shape.Any();
		}
		if (deserializer.getClass() == StringDeserializer.class) {
			return Scalar.of(JsonType.STRING);
		}
		DeserializerBinder binder = new DeserializerBinder(mapper, deserializer);
		String hint = HINTS.getOrDefault(raw, "");
		if (logical == LogicalType.DateTime) {
			JsonFormat.Value format = (property != null) ? property.findPropertyFormat(config, raw)
					: config.getDefaultPropertyFormat(raw);
			hint = format.hasPattern() ? "in the pattern " + format.getPattern() : hint;
			binder = binder.withFormOf(raw, format);
		}
		return new Scalar(jsonType, hint, List.of(), List.of(), meaning(raw, jsonType, binder), binder);
	}

	private static Meaning meaning(Class<?> raw, JsonType jsonType, DeserializerBinder binder) {
		if (jsonType == JsonType.INTEGER || jsonType == JsonType.NUMBER || raw == Year.class) {
			return Meaning.NUMBER;
		}
		if (raw == String.class) {
			return Meaning.TEXT;
		}
		return (binder.dateForm() != null) ? Meaning.DATE : Meaning.OTHER;
	}

	private static @Nullable JsonType jsonType(Class<?> raw, LogicalType logical, JsonDeserializer<?> deserializer) {
		if (raw == char.class || raw == Character.class || raw == char[].class) {
			return JsonType.STRING;
		}
		return switch (logical) {
			case Integer -> (raw == Number.class) ? JsonType.NUMBER : JsonType.INTEGER;
			case Float -> JsonType.NUMBER;
			case Boolean -> JsonType.BOOLEAN;
			case Textual, DateTime, Binary -> JsonType.STRING;
			// A custom scalar deserializer reports this too, whatever it reads.
			case OtherScalar -> (deserializer instanceof FromStringDeserializer) ? JsonType.STRING : null;
			default -> null;
		};
	}

	private static Shape describeEnum(JavaType type, DeserializerBinder binder, DeserializationConfig config) {
		BeanDescription description = config.introspect(type);
		Enum<?>[] constants = (Enum<?>[]) type.getRawClass().getEnumConstants();
		AnnotatedMember accessor = description.findJsonValueAccessor();
		if (accessor != null) {
			accessor.fixAccess(true);
		}
		List<?> values = (accessor != null) ? Arrays.stream(constants).map(accessor::getValue).toList()
				: names(constants, description.getClassInfo(), config);
		JsonType jsonType = (accessor != null && values.stream()
			.allMatch((value) -> value == null || value instanceof Integer || value instanceof Long)) ? JsonType.INTEGER
					: JsonType.STRING;
		return new Scalar(jsonType, "", values.stream().filter(Objects::nonNull).map(Object::toString).toList(),
				descriptions(description, constants, values, jsonType), Meaning.OTHER, binder);
	}

	private static List<String> descriptions(BeanDescription type, Enum<?>[] constants, List<?> values,
			JsonType jsonType) {
		Map<String, String> byName = new HashMap<>();
		for (Field field : type.getBeanClass().getDeclaredFields()) {
			Annotations.description(List.of(field.getAnnotations()))
				.ifPresent((text) -> byName.put(field.getName(), text));
		}
		List<String> descriptions = new ArrayList<>(List.of(StructReader.describe(type)));
		for (int i = 0; i < constants.length; i++) {
			String text = byName.get(constants[i].name());
			if (text != null && values.get(i) != null) {
				String value = values.get(i).toString();
				descriptions.add(((jsonType == JsonType.STRING) ? JsonText.quote(value) : value) + ": " + text);
			}
		}
		descriptions.removeIf(String::isEmpty);
		return List.copyOf(descriptions);
	}

	private static List<String> names(Enum<?>[] constants, AnnotatedClass type, DeserializationConfig config) {
		AnnotationIntrospector introspector = config.getAnnotationIntrospector();
		String[] explicit = introspector.findEnumValues(config, type, constants, new String[constants.length]);
		EnumNamingStrategy naming = EnumNamingStrategyFactory.createEnumNamingStrategyInstance(
				introspector.findEnumNamingStrategy(config, type), true, config.getEnumNamingStrategy());
		UnaryOperator<String> rename = (naming != null) ? naming::convertEnumToExternalName : UnaryOperator.identity();
		return IntStream.range(0, constants.length)
			.mapToObj((i) -> (explicit[i] != null) ? explicit[i] : rename.apply(constants[i].name()))
			.toList();
	}

}
