package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Shape;

/**
 * Puts constraints into words for a model, such as "at least 1" for {@code @Min(1)}.
 */
public final class ConstraintWording {

	private static final String PACKAGE = "jakarta.validation.constraints";

	private static final String HIBERNATE = "org.hibernate.validator.constraints";

	private static final Set<String> RANGES = Set.of(PACKAGE + ".Size", HIBERNATE + ".Length",
			HIBERNATE + ".CodePointLength", HIBERNATE + ".Range");

	private ConstraintWording() {
	}

	static List<String> describe(List<Annotation> annotations, Shape shape) {
		String unit = (shape instanceof Shape.Scalar) ? "length" : "size";
		return Constraints.applicable(annotations)
			.map((constraint) -> describe(constraint, unit))
			.filter((words) -> !words.isEmpty())
			.distinct()
			.toList();
	}

	private static String describe(Annotation constraint, String unit) {
		if (!constraint.annotationType().getPackageName().equals(PACKAGE)) {
			return describeCustom(constraint, unit);
		}
		return switch (constraint.annotationType().getSimpleName()) {
			case "NotBlank" -> "not blank";
			case "NotEmpty" -> "not empty";
			case "Min" -> "at least " + Annotations.attribute(constraint, "value");
			case "Max" -> "at most " + Annotations.attribute(constraint, "value");
			case "DecimalMin" -> bound(constraint, "at least ", "greater than ");
			case "DecimalMax" -> bound(constraint, "at most ", "less than ");
			case "Positive" -> "greater than 0";
			case "PositiveOrZero" -> "at least 0";
			case "Negative" -> "less than 0";
			case "NegativeOrZero" -> "at most 0";
			case "Size" -> unit + " " + range(constraint);
			case "Digits" -> "at most %s digits before the point and %s after it"
				.formatted(Annotations.attribute(constraint, "integer"), Annotations.attribute(constraint, "fraction"));
			case "Pattern" -> "matches " + Annotations.attribute(constraint, "regexp");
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
		return ((boolean) Annotations.attribute(constraint, "inclusive") ? inclusive : exclusive)
				+ Annotations.attribute(constraint, "value");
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
		String message = (String) Annotations.attribute(constraint, "message");
		for (Method method : type.getDeclaredMethods()) {
			Object value = Annotations.attribute(constraint, method.getName());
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
		String parts = Constraints.applicable(List.of(type.getAnnotations()))
			.map((part) -> plain ? describe(part, unit) : "")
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
		long min = ((Number) Annotations.attribute(constraint, "min")).longValue();
		Number max = (Number) Annotations.attribute(constraint, "max");
		boolean isSize = max instanceof Integer;
		if (max.longValue() == (isSize ? Integer.MAX_VALUE : Long.MAX_VALUE)) {
			return "at least " + min;
		}
		if (min == max.longValue()) {
			return "exactly " + min;
		}
		return (min == 0 && isSize) ? "at most " + max : min + " to " + max;
	}

}
