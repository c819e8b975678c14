package io.github.jsonguardrail.internal.shape.jackson;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZonedDateTime;
import java.util.Set;
import java.util.regex.Pattern;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Holds Jackson's {@code java.time} deserializers to ISO text. On their own they also
 * take arrays and epoch numbers, read an empty string as null, and drop what a local type
 * has no room for. A year has four digits, and may be a number.
 */
final class IsoTimeModifier extends BeanDeserializerModifier {

	private static final Pattern EPOCH = Pattern.compile("[-+]?[\\d.]+");

	private static final Pattern YEAR = Pattern.compile("\\d{4}");

	private static final Set<Class<?>> INSTANTS = Set.of(Instant.class, OffsetDateTime.class, ZonedDateTime.class);

	@Override
	public JsonDeserializer<?> modifyDeserializer(DeserializationConfig config, BeanDescription bean,
			JsonDeserializer<?> deserializer) {
		boolean isJacksons = deserializer.getClass().getName().startsWith("com.fasterxml.jackson.datatype.jsr310.");
		return isJacksons ? new TextOnly(deserializer, false) : deserializer;
	}

	private static final class TextOnly extends DelegatingDeserializer {

		private final boolean hasPattern;

		TextOnly(JsonDeserializer<?> delegate, boolean hasPattern) {
			super(delegate);
			this.hasPattern = hasPattern;
		}

		@Override
		protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> delegate) {
			return new TextOnly(delegate, this.hasPattern);
		}

		@Override
		public JsonDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty property)
				throws JsonMappingException {
			JsonDeserializer<?> delegate = context.handleSecondaryContextualization(this._delegatee, property,
					context.constructType(handledType()));
			JsonFormat.Value format = findFormatOverrides(context, property, handledType());
			return new TextOnly(delegate, format != null && format.hasPattern());
		}

		@Override
		public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
			boolean isYearNumber = handledType() == Year.class && parser.hasToken(JsonToken.VALUE_NUMBER_INT)
					&& YEAR.matcher(parser.getText()).matches();
			if (!isYearNumber && !(parser.hasToken(JsonToken.VALUE_STRING) && isExact(parser.getText().strip()))) {
				return context.reportInputMismatch(this, "expected ISO text");
			}
			return super.deserialize(parser, context);
		}

		private boolean isExact(String text) {
			if (text.isEmpty() || this.hasPattern) {
				return !text.isEmpty();
			}
			if (INSTANTS.contains(handledType())) {
				return !EPOCH.matcher(text).matches();
			}
			if (handledType() == Year.class) {
				return YEAR.matcher(text).matches();
			}
			if (handledType() == LocalDateTime.class) {
				return !text.endsWith("Z");
			}
			return (handledType() != LocalDate.class && handledType() != LocalTime.class) || text.indexOf('T') < 0;
		}

	}

}
