package io.github.jsonguardrail.internal.shape.jackson;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.PlainBinder;
import io.github.jsonguardrail.internal.shape.ScalarBinder;
import org.jspecify.annotations.Nullable;

/**
 * Binds a scalar with the very deserializer that binds it within its answer.
 *
 * @param mapper the mapper that the deserializer belongs to
 * @param deserializer the deserializer
 * @param dateForm how the scalar is written, if it is a date
 * @param type the class that it binds, boxed
 */
record DeserializerBinder(ObjectMapper mapper, JsonDeserializer<?> deserializer, @Nullable DateForm dateForm,
		Class<?> type) implements ScalarBinder {

	DeserializerBinder(ObjectMapper mapper, JsonDeserializer<?> deserializer) {
		this(mapper, deserializer, null, boxed(deserializer.handledType()));
	}

	private static Class<?> boxed(@Nullable Class<?> type) {
		return (type == null) ? Object.class : MethodType.methodType(type).wrap().returnType();
	}

	/** Returns this binder with the form of a class, if that is a date. */
	DeserializerBinder withFormOf(Class<?> date, JsonFormat.Value format) {
		return new DeserializerBinder(this.mapper, this.deserializer,
				DateForm.of(date, format, this.mapper.getDeserializationConfig().getLocale(), this::bindOrNull),
				this.type);
	}

	@Override
	public @Nullable Object bind(JsonParser parser) throws IOException {
		return this.deserializer.deserialize(parser, context(this.mapper, parser));
	}

	private @Nullable Object bindOrNull(String text) {
		return bindJsonOrNull(JsonText.quote(text));
	}

	/** Returns the value of a JSON document, or null where it does not bind. */
	@Nullable Object bindJsonOrNull(String json) {
		try (JsonParser parser = this.mapper.createParser(json)) {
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
		return this.type.getPackageName().equals("java.time");
	}

	@Override
	public boolean bindsUnchanged(JsonToken kind) {
		if (this.type == Integer.class || this.type == Long.class || this.type == BigInteger.class) {
			return kind == JsonToken.VALUE_NUMBER_INT;
		}
		return (this.type == BigDecimal.class) ? kind.isNumeric() : this.type == Boolean.class && kind.isBoolean();
	}

	@Override
	public boolean bindsUnchanged(JsonParser parser) throws IOException {
		JsonToken token = parser.currentToken();
		if (this.type == Double.class) {
			return token.isNumeric() && NumberParser.isShort(parser);
		}
		return token == JsonToken.VALUE_STRING && this.dateForm instanceof DateForm.Unpatterned form && !form.legacy()
				&& PlainBinder.INSTANCE.day(parser.getText()) != null;
	}

	static DeserializationContext context(ObjectMapper mapper, JsonParser parser) {
		return ((DefaultDeserializationContext) mapper.getDeserializationContext())
			.createInstance(mapper.getDeserializationConfig(), parser, null);
	}

}
