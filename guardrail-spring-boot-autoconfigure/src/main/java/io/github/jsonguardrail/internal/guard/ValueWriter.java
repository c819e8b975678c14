package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;

/**
 * Writes a value as the JSON that a model would give for it. Jackson writes some values
 * in another form than it reads, so its JSON is then fitted to the type's shape.
 * Thread-safe, and costly to create.
 */
public final class ValueWriter {

	private final BoundType bound;

	private final ObjectMapper mapper;

	public ValueWriter(BoundType bound) {
		this.bound = bound;
		this.mapper = bound.mapper()
			.copy()
			.setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
			.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
			.configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false)
			.disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS, SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS,
					SerializationFeature.FAIL_ON_EMPTY_BEANS);
		this.mapper.setAnnotationIntrospector(
				new InputAnnotations(this.mapper.getSerializationConfig().getAnnotationIntrospector()));
	}

	/**
	 * Returns a value's JSON.
	 * @throws IllegalStateException if Jackson cannot write all of the value. Its message
	 * has no text of the value.
	 */
	public String write(Object value) {
		ShapeFitter fitted = fit(value);
		if (fitted.lostProperty() != null) {
			throw new IllegalStateException(cannotWrite(value) + "the property '" + fitted.lostProperty()
					+ "' can be set, but not read. Add a getter or a field of that name");
		}
		return fitted.result().toString();
	}

	/** Returns a value's JSON, without any property that cannot be read. */
	JsonNode toTree(Object value) {
		return fit(value).result();
	}

	private ShapeFitter fit(Object value) {
		Object content = (value instanceof Optional<?> optional) ? optional.orElse(null) : value;
		JavaType type = this.bound.content();
		// Only the declared type tells that the elements of a list need their tags.
		boolean asDeclared = type.isContainerType()
				|| (type.hasGenericTypes() && content != null && type.hasRawClass(content.getClass()));
		try {
			return fitToShape(this.mapper.writerFor(asDeclared ? type : null).writeValueAsString(content));
		}
		catch (IOException | UncheckedIOException ex) {
			throw new IllegalStateException(cannotWrite(value) + "Jackson 2 cannot write it. Add a module for it", ex);
		}
	}

	private static String cannotWrite(Object value) {
		return "A value of " + value.getClass().getSimpleName() + " cannot be checked, since ";
	}

	/** Reads valid JSON into a tree that can be compared with those of values. */
	JsonNode parse(String json) {
		try (JsonParser parser = JsonSlice.parserOf(json)) {
			return this.mapper.readTree(parser);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private ShapeFitter fitToShape(String json) throws IOException {
		ShapeFitter fitter = new ShapeFitter(parse(json));
		try {
			ShapeWalker.walk(this.mapper, this.bound.answer(), json, null, fitter);
		}
		catch (StreamConstraintsException ex) {
			// A value past the output's limits stays as it is, for its checks to reject.
		}
		return fitter;
	}

}
