package io.github.jsonguardrail.internal.type;

import java.lang.annotation.Annotation;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Puts Jakarta Validation's built-in constraints into words. Annotations are read by
 * name, so the API need not be on the class path.
 */
final class Constraints {

	private static final String PACKAGE = "jakarta.validation.constraints";

	private static final Set<String> NOT_NULL = Set.of("NotNull", "NotBlank", "NotEmpty");

	private Constraints() {
	}

	static boolean forbidNull(Set<Annotation> annotations) {
		return applicable(annotations)
			.anyMatch((constraint) -> NOT_NULL.contains(constraint.annotationType().getSimpleName()));
	}

	static List<String> describe(Set<Annotation> annotations, Shape shape) {
		String unit = (shape instanceof Shape.Scalar) ? "length" : "size";
		return applicable(annotations).map((constraint) -> describe(constraint, unit))
			.filter((words) -> !words.isEmpty())
			.distinct()
			.toList();
	}

	private static Stream<Annotation> applicable(Set<Annotation> annotations) {
		return annotations.stream()
			.filter((annotation) -> annotation.annotationType().getPackageName().equals(PACKAGE))
			.flatMap((annotation) -> annotation.annotationType().getSimpleName().equals("List")
					? Arrays.stream((Annotation[]) attribute(annotation, "value")) : Stream.of(annotation))
			.filter(Constraints::isInDefaultGroup);
	}

	private static boolean isInDefaultGroup(Annotation constraint) {
		Class<?>[] groups = (Class<?>[]) attribute(constraint, "groups");
		return groups.length == 0 || Arrays.stream(groups)
			.anyMatch((group) -> group.getName().equals("jakarta.validation.groups.Default"));
	}

	private static String describe(Annotation constraint, String unit) {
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
			case "Size" -> unit + " " + range((int) attribute(constraint, "min"), (int) attribute(constraint, "max"));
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

	private static String range(int min, int max) {
		if (max == Integer.MAX_VALUE) {
			return "at least " + min;
		}
		if (min == max) {
			return "exactly " + min;
		}
		return (min == 0) ? "at most " + max : min + " to " + max;
	}

	private static Object attribute(Annotation annotation, String name) {
		try {
			return annotation.annotationType().getMethod(name).invoke(annotation);
		}
		catch (ReflectiveOperationException ex) {
			throw new IllegalStateException("Cannot read '" + name + "' of " + annotation, ex);
		}
	}

}
