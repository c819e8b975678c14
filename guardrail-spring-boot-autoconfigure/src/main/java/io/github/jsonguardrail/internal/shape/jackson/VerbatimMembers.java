package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonIgnore;

/**
 * Finds {@code @Verbatim} by reflection alone, which works for a type that has no shape.
 */
public final class VerbatimMembers {

	private VerbatimMembers() {
	}

	/**
	 * Returns whether a creator's parameter has a {@code @Verbatim}, on it or in its
	 * type.
	 */
	static boolean occursIn(Parameter parameter) {
		return Annotations.anyVerbatim(Site.ofWriter(parameter).everyAnnotation())
				|| occursInside(parameter.getParameterizedType());
	}

	/**
	 * Returns whether a class's fields have a {@code @Verbatim}, on them or in their
	 * types.
	 */
	static boolean occursInFieldsOf(Class<?> type) {
		return Members.fields(type)
			.anyMatch((field) -> Annotations.anyVerbatim(Site.of(field).everyAnnotation())
					|| occursInside(field.getGenericType()));
	}

	/**
	 * Returns one marked member of each class that some types are, or hold at any depth.
	 */
	static List<Member> markedInside(List<? extends Type> roots) {
		return ReachableTypes.from(roots).stream().flatMap((type) -> marked(type.getRawClass()).limit(1)).toList();
	}

	/** Returns whether a type, or one that it holds, has a {@code @Verbatim} member. */
	public static boolean occursInside(Type type) {
		return !markedInside(List.of(type)).isEmpty();
	}

	/** Returns whether a class itself has a {@code @Verbatim} member. */
	public static boolean occursOnMemberOf(Class<?> type) {
		return marked(type).findAny().isPresent();
	}

	/** Returns whether {@code @Verbatim} stands on a method or in its return type. */
	public static boolean occursOnResultOf(Method method) {
		return Annotations.anyVerbatim(Site.ofAccessor(method).everyAnnotation());
	}

	/**
	 * Returns the members that have a {@code @Verbatim} anywhere in their declaration.
	 */
	static Stream<Member> marked(Class<?> owner) {
		return Members.ownHierarchy(owner).flatMap((type) -> {
			Stream<Member> fields = Arrays.stream(type.getDeclaredFields())
				.filter((field) -> !ReachableTypes.isExcluded(field)
						&& Annotations.anyVerbatim(Site.of(field).everyAnnotation()))
				.map(Member.class::cast);
			Stream<Executable> executables = Stream.concat(Stream.of(type.getDeclaredMethods()),
					Stream.of(type.getDeclaredConstructors()));
			return Stream.concat(fields, executables.filter(VerbatimMembers::isMarked));
		});
	}

	static boolean isMarked(Executable executable) {
		if (executable.isSynthetic() || executable.isAnnotationPresent(JsonIgnore.class)) {
			return false;
		}
		return (executable instanceof Method method && occursOnResultOf(method))
				|| Arrays.stream(executable.getParameters())
					.anyMatch((parameter) -> Annotations.anyVerbatim(Site.ofWriter(parameter).everyAnnotation()));
	}

}
