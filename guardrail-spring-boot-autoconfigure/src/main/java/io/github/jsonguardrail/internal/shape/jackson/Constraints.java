package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Recognizes Jakarta Validation's constraints. Annotations are read by name, so the API
 * need not be on the class path.
 */
public final class Constraints {

	/** Whether Jakarta Validation's API is on the class path. */
	public static final boolean API_PRESENT = Constraints.class
		.getResource("/jakarta/validation/Validator.class") != null;

	/** How a class file begins the name of a standard constraint. */
	public static final String DESCRIPTOR_PREFIX = "Ljakarta/validation/constraints/";

	private static final Set<String> NOT_NULL = Set.of("NotNull", "NotBlank", "NotEmpty");

	private Constraints() {
	}

	static boolean forbidNull(List<Annotation> annotations) {
		return applicable(annotations)
			.anyMatch((constraint) -> NOT_NULL.contains(constraint.annotationType().getSimpleName()));
	}

	static boolean anyIn(Collection<Annotation> annotations) {
		return applicable(annotations).findAny().isPresent();
	}

	/** Returns whether a value has a constraint, or holds an object that has one. */
	public static boolean occurIn(Slot slot) {
		return slot.selfAndInner().anyMatch((inner) -> !inner.constraints().isEmpty()) || slot.shape()
			.selfAndDescendants()
			.anyMatch((shape) -> shape instanceof Struct struct && struct.type() != null && areOn(struct.type()));
	}

	/** Returns whether a class has a constraint on itself, a field or a getter. */
	private static boolean areOn(Class<?> type) {
		return Members.hierarchy(type)
			.flatMap((level) -> Stream.<Stream<? extends AnnotatedElement>>of(Stream.of(level),
					Stream.of(level.getDeclaredFields()),
					Stream.of(level.getDeclaredMethods()).filter((method) -> method.getParameterCount() == 0)))
			.flatMap((elements) -> elements)
			.anyMatch((element) -> anyIn(List.of(element.getAnnotations())));
	}

	static boolean isCascade(Annotation annotation) {
		return annotation.annotationType().getName().equals("jakarta.validation.Valid");
	}

	/**
	 * Returns whether an annotation means something to a validator.
	 */
	static boolean isForValidator(Annotation annotation) {
		return isCascade(annotation) || anyIn(List.of(annotation));
	}

	/** Returns the constraints that a validator checks: those of the default group. */
	static Stream<Annotation> applicable(Collection<Annotation> annotations) {
		return annotations.stream()
			.flatMap(Constraints::unpack)
			.filter((annotation) -> API_PRESENT && isConstraint(annotation.annotationType()))
			.filter(Constraints::isInDefaultGroup);
	}

	/**
	 * Returns the constraints in the container of a repeated one, or else the annotation.
	 */
	private static Stream<Annotation> unpack(Annotation annotation) {
		boolean repeats = Arrays.stream(annotation.annotationType().getDeclaredMethods())
			.anyMatch((method) -> method.getName().equals("value") && method.getReturnType().isArray()
					&& isConstraint(method.getReturnType().getComponentType()));
		return repeats ? Arrays.stream((Annotation[]) Annotations.attribute(annotation, "value"))
				: Stream.of(annotation);
	}

	private static boolean isConstraint(Class<?> type) {
		return type.isAnnotation() && Annotations.has(type, "jakarta.validation.Constraint");
	}

	private static boolean isInDefaultGroup(Annotation constraint) {
		Class<?>[] groups = (Class<?>[]) Annotations.attribute(constraint, "groups");
		return groups.length == 0 || Arrays.stream(groups)
			.anyMatch((group) -> group.getName().equals("jakarta.validation.groups.Default"));
	}

}
