package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * Finds, reads and sets the private members of LangChain4j's classes. A missing one is an
 * {@link IllegalStateException}, so that a service is never left unguarded in silence.
 */
final class Members {

	private static final String DIFFERENT = "This version of LangChain4j is built differently from 1.24.0: ";

	private Members() {
	}

	/** Loads a class from the same library as another one. */
	static Class<?> classNamed(String name, Class<?> neighbour) {
		try {
			return Class.forName(name, false, neighbour.getClassLoader());
		}
		catch (ClassNotFoundException ex) {
			throw new IllegalStateException(DIFFERENT + "it has no class " + name, ex);
		}
	}

	static Method method(Class<?> owner, String name, Class<?>... parameters) {
		try {
			Method method = owner.getDeclaredMethod(name, parameters);
			method.setAccessible(true);
			return method;
		}
		catch (NoSuchMethodException ex) {
			throw new IllegalStateException(DIFFERENT + owner.getName() + " has no method " + name, ex);
		}
	}

	/** Returns the only field of a type. That survives a change of the field's name. */
	static Field field(Class<?> owner, Class<?> type) {
		return field(owner, (field) -> type.isAssignableFrom(field.getType()), "of type " + type.getSimpleName());
	}

	static Field field(Class<?> owner, String name) {
		return field(owner, (field) -> field.getName().equals(name), "named " + name);
	}

	private static Field field(Class<?> owner, Predicate<Field> filter, String description) {
		List<Field> fields = Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass)
			.flatMap((level) -> Stream.of(level.getDeclaredFields()))
			.filter(filter)
			.toList();
		if (fields.size() != 1 || !fields.get(0).trySetAccessible()) {
			throw new IllegalStateException(
					DIFFERENT + owner.getName() + " does not have exactly one accessible field " + description);
		}
		return fields.get(0);
	}

	/** Returns the value of an object's only field of a type. */
	static <V> V read(Object owner, Class<V> type) {
		return type.cast(read(owner, field(owner.getClass(), type)));
	}

	static Object read(Object owner, String name) {
		return read(owner, field(owner.getClass(), name));
	}

	static Object read(Object owner, Field field) {
		try {
			return field.get(owner);
		}
		catch (IllegalAccessException ex) {
			throw new IllegalStateException("Cannot read " + field, ex);
		}
	}

	/**
	 * Changes the value of a field.
	 * @param change gives the new value, or null to leave the field as it is
	 */
	@SuppressWarnings("unchecked") // The caller knows the field's type.
	static <V> void update(Object owner, String name, Function<@Nullable V, @Nullable V> change) {
		Field field = field(owner.getClass(), name);
		V changed = change.apply((V) read(owner, field));
		if (changed != null) {
			write(owner, field, changed);
		}
	}

	/** Gives an object the values that another has in the fields of a class. */
	static <T> T copy(Class<T> owner, T source, T target) {
		for (Field field : owner.getDeclaredFields()) {
			if (!Modifier.isStatic(field.getModifiers())) {
				field.setAccessible(true);
				write(target, field, read(source, field));
			}
		}
		return target;
	}

	/** Fails if a public method of a class overrides nothing, and so is never called. */
	static void requireOverrides(Class<?> subclass) {
		Stream.of(subclass.getDeclaredMethods())
			.filter((method) -> Modifier.isPublic(method.getModifiers()))
			.forEach((method) -> method(subclass.getSuperclass(), method.getName(), method.getParameterTypes()));
	}

	static void write(Object owner, Field field, Object value) {
		try {
			field.set(owner, value);
		}
		catch (IllegalAccessException ex) {
			throw new IllegalStateException("The JVM forbids setting " + field
					+ ", which is final. On Java 26 and later, start it with --enable-final-field-mutation=ALL-UNNAMED",
					ex);
		}
	}

}
