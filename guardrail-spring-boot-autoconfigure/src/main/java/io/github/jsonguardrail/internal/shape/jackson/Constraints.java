package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Puts Jakarta Validation's constraints into words. Annotations are read by name, so the
 * API need not be on the class path.
 */
public final class Constraints {

	/** Whether Jakarta Validation's API is on the class path. */
	public static final boolean API_PRESENT = Constraints.class
		.getResource("/jakarta/validation/Validator.class") != null;

	/** How a class file begins the name of a standard constraint. */
	public static final String DESCRIPTOR_PREFIX = "Ljakarta/validation/constraints/";

	private static final String PACKAGE = "jakarta.validation.constraints";

	private static final String HIBERNATE = "org.hibernate.validator.constraints";

	private static final Set<String> NOT_NULL = Set.of("NotNull", "NotBlank", "NotEmpty");

	private static final Set<String> RANGES = Set.of(PACKAGE + ".Size", HIBERNATE + ".Length",
			HIBERNATE + ".CodePointLength", HIBERNATE + ".Range");

	private Constraints() {
	}

	static boolean forbidNull(List<Annotation> annotations) {
		return applicable(annotations)
			.anyMatch((constraint) -> NOT_NULL.contains(constraint.annotationType().getSimpleName()));
	}

	static List<String> describe(List<Annotation> annotations, Shape shape) {
		String unit = (shape instanceof Shape.Scalar) ? "length" : "size";
		return applicable(annotations).map((constraint) -> describe(constraint, unit))
			.filter((words) -> !words.isEmpty())
			.distinct()
			.toList();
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

	private static Stream<Annotation> applicable(Collection<Annotation> annotations) {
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
		return repeats ? Arrays.stream((Annotation[]) attribute(annotation, "value")) : Stream.of(annotation);
	}

	private static boolean isConstraint(Class<?> type) {
		return type.isAnnotation() && Annotations.has(type, "jakarta.validation.Constraint");
	}

	private static boolean isInDefaultGroup(Annotation constraint) {
		Class<?>[] groups = (Class<?>[]) attribute(constraint, "groups");
		return groups.length == 0 || Arrays.stream(groups)
			.anyMatch((group) -> group.getName().equals("jakarta.validation.groups.Default"));
	}

	private static String describe(Annotation constraint, String unit) {
		if (!constraint.annotationType().getPackageName().equals(PACKAGE)) {
			return describeCustom(constraint, unit);
		}
		return switch (constraint.annotationType().getSimpleName()) {
			case "NotBlank" -> "not blank";
			case "NotEmpty" -> "not empty";
			case "Min" -> "at least " + attribute(constraint, "value");
			case "Max" -> "at most " + attribute(constraint, "value");
			case "DecimalMin" -> bound(constraint, "at least ", "greater than ");
			case "DecimalMax" -> bound(constraint, "at most ", "less than ");
			case "Positive" -> "greater than 0";
			case "PositiveOrZero" -> "at least 0";
			case "Negative" -> "less than 0";
			case "NegativeOrZero" -> "at most 0";
			case "Size" -> unit + " " + range(constraint);
			case "Digits" -> "at most %s digits before the point and %s after it"
				.formatted(attribute(constraint, "integer"), attribute(constraint, "fraction"));
			case "Pattern" -> "matches " + attribute(constraint, "regexp");
			case "Email" -> "an email address";
			case "Past" -> "in the past";
			case "PastOrPresent" -> "not in the future";
			case "Future" -> "in the future";
			case "FutureOrPresent" -> "not in the past";
			case "AssertTrue" -> "must be true";
			case "AssertFalse" -> "must be false";
			default -> "";
		};
	}

	private static String bound(Annotation constraint, String inclusive, String exclusive) {
		return ((boolean) attribute(constraint, "inclusive") ? inclusive : exclusive) + attribute(constraint, "value");
	}

	/**
	 * Describes a constraint by its message where that is plain text, else by the
	 * constraints that it is made of, else by its name.
	 */
	private static String describeCustom(Annotation constraint, String unit) {
		Class<?> type = constraint.annotationType();
		if (hasRange(constraint)) {
			return (type.getSimpleName().equals("Range") ? "" : "length ") + range(constraint);
		}
		String message = (String) attribute(constraint, "message");
		for (Method method : type.getDeclaredMethods()) {
			Object value = attribute(constraint, method.getName());
			message = message.replace("{" + method.getName() + "}",
					(value instanceof Object[] values) ? Arrays.toString(values) : value.toString());
		}
		if (!message.isBlank() && !message.contains("{")) {
			return message.startsWith("must ") ? message : "must not give the error " + JsonText.quote(message);
		}
		// Parts that are overridden or joined by "or" do not hold as they are written.
		boolean plain = !Annotations.has(type, HIBERNATE + ".ConstraintComposition")
				&& Arrays.stream(type.getDeclaredMethods())
					.noneMatch((method) -> Annotations.has(method, "jakarta.validation.OverridesAttribute"));
		String parts = applicable(List.of(type.getAnnotations())).map((part) -> plain ? describe(part, unit) : "")
			.filter((words) -> !words.isEmpty())
			.collect(Collectors.joining("; "));
		return parts.isEmpty() ? "satisfies " + type.getSimpleName() : parts;
	}

	/**
	 * Returns whether a constraint is one of those with a {@code min} and a {@code max}.
	 */
	public static boolean hasRange(Annotation constraint) {
		return RANGES.contains(constraint.annotationType().getName());
	}

	/**
	 * Puts a {@code min} and a {@code max} into words. It leaves out a bound that is only
	 * the default, so {@code @Size(min = 2)} gives "at least 2".
	 */
	public static String range(Annotation constraint) {
		long min = ((Number) attribute(constraint, "min")).longValue();
		Number max = (Number) attribute(constraint, "max");
		boolean isSize = max instanceof Integer;
		if (max.longValue() == (isSize ? Integer.MAX_VALUE : Long.MAX_VALUE)) {
			return "at least " + min;
		}
		if (min == max.longValue()) {
			return "exactly " + min;
		}
		return (min == 0 && isSize) ? "at most " + max : min + " to " + max;
	}

	static Object attribute(Annotation annotation, String name) {
		try {
			Method method = annotation.annotationType().getMethod(name);
			method.trySetAccessible();
			return method.invoke(annotation);
		}
		catch (ReflectiveOperationException ex) {
			throw new IllegalStateException("Cannot read '" + name + "' of " + annotation, ex);
		}
	}

}
