package io.github.jsonguardrail.internal.jackson;

import java.io.IOException;
import java.time.LocalDate;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import io.github.jsonguardrail.internal.shape.PlainBinder;
import io.github.jsonguardrail.internal.shape.ScalarBinder;
import org.jspecify.annotations.Nullable;

/**
 * Binds a scalar with the very deserializer that binds it within its answer.
 *
 * @param mapper the mapper that the deserializer belongs to
 * @param deserializer the deserializer
 * @param pattern the {@code @JsonFormat} of a date that is not written as ISO text
 */
record DeserializerBinder(ObjectMapper mapper, JsonDeserializer<?> deserializer,
		@Nullable DatePattern pattern) implements ScalarBinder {

	@Override
	public @Nullable Object bind(JsonParser parser) throws IOException {
		return this.deserializer.deserialize(parser, context(this.mapper, parser));
	}

	@Override
	public @Nullable LocalDate day(String text) {
		return (this.pattern != null) ? this.pattern.day(text.strip()) : PlainBinder.INSTANCE.day(text);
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
