package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.Type;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.langchain4j.service.MemoryId;
import org.jspecify.annotations.Nullable;

/**
 * Writes the memory ids of one service as JSON, and restores them. Only the types that
 * the service declares are ever made, whatever name a stored call gives. Thread-safe.
 */
final class MemoryIds {

	/** These also serve a parameter that is declared as {@code Object}. */
	private static final List<Type> PLAIN = List.of(String.class, Long.class, Integer.class, UUID.class);

	private final Class<?> service;

	private final Supplier<ObjectMapper> mapper;

	private final List<JavaType> types;

	MemoryIds(Class<?> service, Supplier<ObjectMapper> mapper) {
		this.service = service;
		this.mapper = mapper;
		TypeFactory factory = TypeFactory.defaultInstance();
		Stream<JavaType> declared = Stream.of(service.getMethods())
			.flatMap((method) -> ToolParameter.allOf(method).stream())
			.filter((parameter) -> parameter.parameter().isAnnotationPresent(MemoryId.class))
			.map((parameter) -> parameter.typeIn(service))
			.map((type) -> type.isPrimitive() ? factory.constructType(ClassUtil.wrapperType(type.getRawClass())) : type)
			.sorted(Comparator.comparing(JavaType::toCanonical));
		this.types = Stream.concat(PLAIN.stream().map(factory::constructType), declared).distinct().toList();
	}

	/**
	 * Returns a mapper that writes equal ids alike, and also reads their private fields.
	 */
	static ObjectMapper mapperWith(List<Module> modules) {
		return JsonMapper.builder()
			.addModules(modules)
			.visibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
			.enable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
			.enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
			.disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
			.build();
	}

	/** Returns an id as it is stored, or null where it would not come back equal. */
	@Nullable Stored write(Object id) {
		for (JavaType type : this.types) {
			try {
				Stored stored = type.getRawClass().isInstance(id)
						? new Stored(type.toCanonical(), this.mapper.get().writerFor(type).writeValueAsString(id))
						: null;
				if (stored != null && id.equals(read(stored))) {
					return stored;
				}
			}
			catch (JsonProcessingException ex) {
				// Another declared type may still fit.
			}
		}
		return null;
	}

	/** Returns a stored id, or null where its type is gone or no longer reads it. */
	@Nullable Object read(Stored id) {
		try {
			for (JavaType type : this.types) {
				if (type.toCanonical().equals(id.type())) {
					return this.mapper.get().readValue(id.json(), type);
				}
			}
			return null;
		}
		catch (JsonProcessingException ex) {
			return null;
		}
	}

	/** Says why an id cannot be stored, without its value. */
	String whyUnstorable(Object id) {
		return ("a memory id of %s does not come back equal from JSON. Declare the @MemoryId of %s as a String, "
				+ "a number, a UUID, or a record or other class that has equals and that Jackson can write and read")
			.formatted(id.getClass(), this.service.getName());
	}

	/**
	 * A memory id as text.
	 *
	 * @param type the name of its type
	 * @param json its value
	 */
	record Stored(String type, String json) {

	}

}
