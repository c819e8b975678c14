package io.github.jsonguardrail.internal.shape.jackson;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A method's parameters, described and bound as a record's components would be.
 *
 * @param bound the mapper, the errors and the warnings. Its type is {@code Object}, since
 * no one class holds the arguments.
 * @param struct an object with one property for each parameter, in their order
 * @param deserializers what binds each parameter, by its JSON name
 */
public record BoundParameters(BoundType bound, Struct struct, Map<String, JsonDeserializer<?>> deserializers) {

	/**
	 * Describes the parameters of a method.
	 * @param owner the class that the method is called on, which may inherit it and give
	 * values to its type variables
	 * @param naming gives a parameter's JSON name, or null to leave the parameter out
	 */
	public static BoundParameters of(Class<?> owner, Method method, Function<Parameter, @Nullable String> naming,
			List<Module> modules, int maxDepth) {
		Map<String, JsonDeserializer<?>> deserializers = new LinkedHashMap<>();
		BoundType bound = BoundType.describe(Object.class, modules, maxDepth,
				(shapes) -> new ParameterReader(shapes, owner, method).read(naming, deserializers));
		return new BoundParameters(bound, (Struct) bound.shape(), Map.copyOf(deserializers));
	}

	/**
	 * Binds one argument.
	 * @param name the parameter's JSON name
	 * @param json its value. {@code null} gives an empty {@code Optional}, a primitive's
	 * default, or null.
	 */
	public @Nullable Object bind(String name, String json) throws IOException {
		ObjectMapper mapper = this.bound.mapper();
		JsonDeserializer<?> deserializer = Objects.requireNonNull(this.deserializers.get(name), name);
		try (JsonParser parser = new NumberParser(mapper.createParser(json))) {
			DeserializationContext context = DeserializerBinder.context(mapper, parser);
			return (parser.nextToken() == JsonToken.VALUE_NULL) ? deserializer.getNullValue(context)
					: deserializer.deserialize(parser, context);
		}
	}

}
