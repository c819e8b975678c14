package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.util.ClassUtil;
import org.jspecify.annotations.Nullable;

/**
 * Finds the members of a class, those that it inherits included.
 */
final class Members {

	private Members() {
	}

	/** Returns a class and its supertypes, other than {@code Object}. */
	static Stream<Class<?>> hierarchy(Class<?> type) {
		return ClassUtil.findRawSuperTypes(type, Object.class, true).stream();
	}

	/** Returns the instance fields, those of the class itself first. */
	static Stream<Field> fields(Class<?> owner) {
		return hierarchy(owner).flatMap((type) -> Arrays.stream(type.getDeclaredFields()))
			.filter((field) -> !Modifier.isStatic(field.getModifiers()));
	}

	static @Nullable Field field(Class<?> owner, String name) {
		return fields(owner).filter((field) -> field.getName().equals(name)).findFirst().orElse(null);
	}

	/**
	 * Returns the methods such as {@code code()} and {@code getCode()} for a field's
	 * name.
	 */
	static Stream<Method> accessors(Class<?> owner, String name) {
		return hierarchy(owner).flatMap((type) -> Arrays.stream(type.getDeclaredMethods()))
			.filter((method) -> method.getParameterCount() == 0 && !method.isBridge()
					&& (method.getName().equals(name) || method.getName().equalsIgnoreCase("get" + name)));
	}

	/** Returns the methods that a method overrides, as a class has it. */
	static Stream<Method> overriddenBy(Method method, Class<?> owner) {
		return hierarchy(owner).flatMap((type) -> Arrays.stream(type.getDeclaredMethods()))
			.filter((other) -> other.getName().equals(method.getName()) && !other.equals(method) && !other.isBridge()
					&& Arrays.equals(other.getParameterTypes(), method.getParameterTypes()));
	}

}
