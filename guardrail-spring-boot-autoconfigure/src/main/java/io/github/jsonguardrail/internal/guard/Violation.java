package io.github.jsonguardrail.internal.guard;

import java.lang.annotation.Annotation;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.jackson.ConstraintWording;
import io.github.jsonguardrail.problem.Problem;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.Path;
import org.jspecify.annotations.Nullable;

/**
 * A broken constraint, as a validator reports it.
 *
 * @param path where it is, in Java names
 * @param constraint the constraint
 * @param template its message before interpolation
 * @param message its message
 * @param value the value that breaks it
 */
record Violation(List<Step> path, Annotation constraint, String template, String message, @Nullable Object value) {

	private static final int MAX_MESSAGE_LENGTH = 200;

	private static final Pattern STOCK_KEY = Pattern
		.compile("\\{(jakarta\\.validation|org\\.hibernate\\.validator)\\.constraints\\.\\w+\\.message}");

	/**
	 * The provider's own words for a range. Words from an application's bundle are kept.
	 */
	private static final Pattern STOCK_RANGE = Pattern
		.compile("(size |length )?must be between -?\\d+ and -?\\d+|.*(2147483647|9223372036854775807).*");

	static List<Violation> allOf(Set<ConstraintViolation<Object>> violations) {
		return violations.stream()
			.map((violation) -> new Violation(stepsOf(violation.getPropertyPath()),
					violation.getConstraintDescriptor().getAnnotation(), violation.getMessageTemplate(),
					violation.getMessage(), violation.getInvalidValue()))
			.toList();
	}

	/** Copies a path, since a provider may change it as it goes on to the next value. */
	static List<Step> stepsOf(@Nullable Path path) {
		return (path == null) ? List.of() : StreamSupport.stream(path.spliterator(), false).map(Step::of).toList();
	}

	/**
	 * Puts the violation into the terms of the JSON.
	 * @param shape the shape of the value that was validated
	 * @param start where that value is
	 */
	FormProblem toProblem(Shape shape, JsonPath start) {
		return new FormProblem(locate(shape, start), Problem.Kind.CONSTRAINT, describe());
	}

	private String describe() {
		String words = Excerpts.shorten(this.message, MAX_MESSAGE_LENGTH);
		if (ConstraintWording.hasRange(this.constraint) && STOCK_KEY.matcher(this.template).matches()
				&& STOCK_RANGE.matcher(words).matches()) {
			words = describeRange(words);
		}
		if (this.value instanceof CharSequence || this.value instanceof Temporal) {
			return words + ", got " + Excerpts.quote(this.value.toString());
		}
		return (this.value instanceof Number) ? words + ", got " + Excerpts.shorten(this.value.toString(), 40) : words;
	}

	/** Replaces "between 2 and 2147483647" with "at least 2". */
	private String describeRange(String stock) {
		String range = ConstraintWording.range(this.constraint);
		if (range.contains(" to ")) {
			return stock;
		}
		if (this.constraint.annotationType().getSimpleName().equals("Range")) {
			return "must be " + range;
		}
		return ((this.value instanceof CharSequence) ? "length" : "size") + " must be " + range;
	}

	private JsonPath locate(Shape root, JsonPath start) {
		Place place = new Place(start, root);
		for (Step step : this.path) {
			place = step.inContainer() ? place.element(step.key(), step.index()) : place;
			// A name that is no JSON property, such as a computed getter's, is left out.
			place = Objects.requireNonNullElse(place.property(step.javaNames()), place);
		}
		return place.path();
	}

	/**
	 * One node of a validator's path.
	 *
	 * @param inContainer whether the step first goes to an element of the last value
	 * @param key that element's key, in a map
	 * @param index its index, or -1 where it has none
	 * @param javaNames what the property or parameter that the step goes to may be called
	 */
	record Step(boolean inContainer, @Nullable String key, int index, List<String> javaNames) {

		static Step of(Path.Node node) {
			List<String> names = switch (node.getKind()) {
				case PROPERTY -> List.of(node.getName());
				// Spring finds the name of a Kotlin parameter, where reflection has none.
				case PARAMETER ->
					List.of(node.getName(), "arg" + node.as(Path.ParameterNode.class).getParameterIndex());
				default -> List.of();
			};
			return new Step(node.isInIterable(), Objects.toString(node.getKey(), null),
					Objects.requireNonNullElse(node.getIndex(), -1), names);
		}

	}

}
