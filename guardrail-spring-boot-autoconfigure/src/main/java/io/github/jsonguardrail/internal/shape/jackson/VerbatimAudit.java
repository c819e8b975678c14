package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;

/**
 * Finds each {@code @Verbatim} of a type that would check nothing, because it marks no
 * value in the shape.
 */
final class VerbatimAudit {

	private final Set<String> errors = new LinkedHashSet<>();

	/** Returns a sentence for each, with its remedy. */
	List<String> errors() {
		return List.copyOf(this.errors);
	}

	/** Looks at a member, and at the slot that was read from it. */
	void checkMember(String member, TypeUse use, Slot slot) {
		if (!use.mentionsVerbatim()
				|| slot.selfAndContents().anyMatch((inner) -> inner.shape() instanceof Shape.Unbindable)) {
			return;
		}
		if (use.marksKey() || slot.selfAndContents().noneMatch(Slot::verbatim)) {
			this.errors.add(member + " is @Verbatim, but is no String, number or date, nor a collection, array or"
					+ " Optional of them: move the annotation to the value that is quoted");
		}
	}

	/** Looks at the parameter of a {@code @JsonAnySetter} that takes the key. */
	void checkKey(String setter, Parameter key) {
		if (key.isAnnotationPresent(Verbatim.class)) {
			this.errors
				.add(setter + " has @Verbatim on a key, where it is not checked: move the annotation to the value");
		}
	}

	/** Looks at what is written on a class itself, and on its supertypes' arguments. */
	void checkClass(Class<?> type) {
		Stream<AnnotatedType> supertypes = Stream.concat(Stream.ofNullable(type.getAnnotatedSuperclass()),
				Arrays.stream(type.getAnnotatedInterfaces()));
		if (type.isAnnotationPresent(Verbatim.class)
				|| supertypes.anyMatch((supertype) -> Annotations.anyVerbatim(Annotations.annotationsIn(supertype)))) {
			this.errors.add(type.getName() + " has @Verbatim in its class declaration, where it is not checked:"
					+ " move the annotation to the property that is quoted");
		}
	}

	/**
	 * Looks at the fields and accessors of a class whose JSON is known.
	 * @param isRead whether a member belongs to a value in that JSON
	 */
	void checkUnread(Class<?> type, Predicate<Member> isRead) {
		VerbatimMembers.marked(type)
			.filter((member) -> isFieldOrAccessor(member) && !isRead.test(member))
			.forEach((member) -> this.errors.add(name(member) + " is @Verbatim, but cannot be matched with a value in"
					+ " the JSON: move the annotation to the property, or the creator's parameter, that is read"));
	}

	/**
	 * Looks through a type whose JSON is not known, and through all that it holds.
	 * @param cause why it is not known, such as "is read by a custom deserializer"
	 * @param subtypes classes that the type is known to stand for
	 */
	void checkHidden(JavaType type, String cause, Collection<Class<?>> subtypes) {
		List<Type> roots = Stream.<Type>concat(Stream.of(type), subtypes.stream()).toList();
		for (Member member : VerbatimMembers.markedInside(roots)) {
			this.errors.add(name(member) + " is @Verbatim, but cannot be found in the JSON, since " + type.toCanonical()
					+ " " + cause + ": let Jackson bind the class by its properties, or check the value in an"
					+ " OutputRule in place of the annotation");
		}
	}

	/**
	 * Kotlin's {@code component1()} only repeats a property, with its type's annotations.
	 */
	private static boolean isFieldOrAccessor(Member member) {
		return member instanceof Field || (member instanceof Method method && method.getParameterCount() == 0
				&& !method.getName().matches("component\\d+"));
	}

	private static String name(Member member) {
		String owner = member.getDeclaringClass().getName();
		return member.getName().equals(owner) ? "A constructor parameter of " + owner : owner + "." + member.getName();
	}

}
