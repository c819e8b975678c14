package io.github.jsonguardrail.internal.jackson;

import java.io.IOException;
import java.time.DateTimeException;
import java.time.LocalDate;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.ScalarBinder;
import org.jspecify.annotations.Nullable;

/**
 * Binds a scalar with the very deserializer that binds it within its answer.
 *
 * @param mapper the mapper that the deserializer belongs to
 * @param deserializer the deserializer
 * @param dateForm how the scalar is written, if it is a date
 */
record DeserializerBinder(ObjectMapper mapper, JsonDeserializer<?> deserializer,
		@Nullable DateForm dateForm) implements ScalarBinder {

	DeserializerBinder(ObjectMapper mapper, JsonDeserializer<?> deserializer) {
		this(mapper, deserializer, null);
	}

	/** Returns this binder with the form of a class, if that is a date. */
	DeserializerBinder withFormOf(Class<?> type, JsonFormat.Value format) {
		return new DeserializerBinder(this.mapper, this.deserializer,
				DateForm.of(type, format, this.mapper.getDeserializationConfig().getLocale(), this::bindOrNull));
	}

	@Override
	public @Nullable Object bind(JsonParser parser) throws IOException {
		return this.deserializer.deserialize(parser, context(this.mapper, parser));
	}

	private @Nullable Object bindOrNull(String text) {
		try (JsonParser parser = this.mapper.createParser(JsonText.quote(text))) {
			parser.nextToken();
			return bind(parser);
		}
		catch (IOException | RuntimeException ex) {
			return null;
		}
	}

	@Override
	public @Nullable LocalDate day(String text) {
		try {
			return (this.dateForm != null) ? this.dateForm.day(text.strip()) : null;
		}
		catch (DateTimeException ex) {
			return null;
		}
	}

	@Override
	public @Nullable String spell(LocalDate day) {
		String text = (this.dateForm != null) ? this.dateForm.spell(day) : null;
		// A pattern such as dd.MM.yy cannot write every day.
		return (text != null && day.equals(day(text))) ? text : null;
	}

	@Override
	public boolean bindsJavaTime() {
		Class<?> type = this.deserializer.handledType();
		return type != null && type.getPackageName().equals("java.time");
	}

	static DeserializationContext context(ObjectMapper mapper, JsonParser parser) {
		return ((DefaultDeserializationContext) mapper.getDeserializationContext())
			.createInstance(mapper.getDeserializationConfig(), parser, null);
	}

}
