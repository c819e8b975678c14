package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.ResolvedRecursiveType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.ClassUtil;

/**
 * Finds the types that a value may hold, by the fields of its class and without a mapper.
 */
public final class ReachableTypes {

	private static final Pattern LIBRARY = Pattern
		.compile("(?:com\\.fasterxml\\.jackson|tools\\.jackson|kotlin|dev\\.langchain4j|org\\.springframework)\\..*");

	private ReachableTypes() {
	}

	/**
	 * Returns some types with their type arguments, elements, listed subtypes and the
	 * types of their fields, at any depth.
	 */
	public static Set<JavaType> from(Collection<? extends Type> roots) {
		Set<JavaType> found = new LinkedHashSet<>();
		Queue<JavaType> pending = new ArrayDeque<>(roots.stream().map(ReachableTypes::resolve).toList());
		while (!pending.isEmpty()) {
			JavaType next = pending.remove();
			if (!(next instanceof ResolvedRecursiveType) && found.add(next)) {
				directlyInside(next).forEach(pending::add);
			}
		}
		return found;
	}

	private static Stream<JavaType> directlyInside(JavaType type) {
		Class<?> raw = type.getRawClass();
		Stream<JavaType> contents = Stream.concat(type.getBindings().getTypeParameters().stream(),
				Stream.ofNullable(type.getContentType()));
		if (!isApplications(raw)) {
			return contents;
		}
		JsonSubTypes listed = raw.getAnnotation(JsonSubTypes.class);
		Stream<Type> subtypes = Stream.concat(raw.isSealed() ? Stream.of(raw.getPermittedSubclasses()) : Stream.empty(),
				(listed != null) ? Stream.of(listed.value()).map(JsonSubTypes.Type::value) : Stream.empty());
		return Stream.concat(contents,
				Stream.concat(subtypes, dataFields(raw).map(Field::getGenericType)).map(ReachableTypes::resolve));
	}

	/** Returns the fields of a class that a reply may fill. */
	public static Stream<Field> dataFields(Class<?> type) {
		return Members.fields(type)
			.filter((field) -> isApplications(field.getDeclaringClass()) && !type.isEnum() && !isExcluded(field));
	}

	/** Returns whether no reply can fill a field. */
	static boolean isExcluded(Field field) {
		return Modifier.isStatic(field.getModifiers()) || field.isSynthetic()
				|| field.isAnnotationPresent(JsonIgnore.class);
	}

	/**
	 * Returns whether a class is the application's, and not the JDK's or a framework's.
	 */
	public static boolean isApplications(Class<?> type) {
		return !type.isPrimitive() && !type.isArray() && !ClassUtil.isJDKClass(type)
				&& !LIBRARY.matcher(type.getName()).matches();
	}

	private static JavaType resolve(Type type) {
		return TypeFactory.defaultInstance().constructType(type);
	}

}
