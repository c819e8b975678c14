package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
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

	/** Returns the same, less the classes of the JDK and of frameworks. */
	static Stream<Class<?>> ownHierarchy(Class<?> type) {
		return hierarchy(type).filter(ReachableTypes::isApplications);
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

	/**
	 * Returns the parameter of a constructor, a factory method or a setter by which
	 * Jackson writes a property, or null where it writes a field.
	 */
	static @Nullable Parameter parameter(@Nullable AnnotatedMember writer) {
		int index = (writer instanceof AnnotatedParameter creator) ? creator.getIndex() : 0;
		return (writer != null && writer.getMember() instanceof Executable owner && index < owner.getParameterCount())
				? owner.getParameters()[index] : null;
	}

	/** Returns a method's other declarations in a class and its supertypes. */
	static Stream<Method> overriddenBy(Method method, Class<?> owner) {
		return hierarchy(owner).flatMap((type) -> Arrays.stream(type.getDeclaredMethods()))
			.filter((other) -> other.getName().equals(method.getName()) && !other.equals(method) && !other.isBridge()
					&& Arrays.equals(other.getParameterTypes(), method.getParameterTypes()));
	}

}
