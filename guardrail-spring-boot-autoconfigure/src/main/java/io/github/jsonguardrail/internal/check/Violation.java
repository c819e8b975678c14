package io.github.jsonguardrail.internal.check;

import java.lang.annotation.Annotation;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.jackson.Constraints;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.problem.Problem;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import org.jspecify.annotations.Nullable;

/**
 * A broken constraint, as a validator reports it.
 *
 * @param path where it is, in Java names, or null where that is not known
 * @param constraint the constraint
 * @param template its message before interpolation
 * @param message its message
 * @param value the value that breaks it
 */
record Violation(@Nullable Path path, Annotation constraint, String template, String message, @Nullable Object value) {

	private static final int MAX_MESSAGE_LENGTH = 200;

	private static final Pattern STOCK_KEY = Pattern
		.compile("\\{(jakarta\\.validation|org\\.hibernate\\.validator)\\.constraints\\.\\w+\\.message}");

	/** An application's bundle may give a stock key words of its own, which stay. */
	private static final Pattern STOCK_RANGE = Pattern
		.compile("(size |length )?must be between -?\\d+ and -?\\d+|.*(2147483647|9223372036854775807).*");

	static Violation of(ConstraintViolation<?> violation) {
		return new Violation(violation.getPropertyPath(), violation.getConstraintDescriptor().getAnnotation(),
				violation.getMessageTemplate(), violation.getMessage(), violation.getInvalidValue());
	}

	Problem toProblem(Shape shape, JsonPath start) {
		return new Problem(((this.path != null) ? locate(this.path, shape, start) : start).toString(),
				Problem.Kind.CONSTRAINT, describe());
	}

	private String describe() {
		String words = Excerpts.shorten(this.message, MAX_MESSAGE_LENGTH);
		if (Constraints.hasRange(this.constraint) && STOCK_KEY.matcher(this.template).matches()
				&& STOCK_RANGE.matcher(words).matches()) {
			words = describeRange(words);
		}
		if (this.value instanceof CharSequence || this.value instanceof Temporal) {
			return words + ", got " + Excerpts.quote(this.value.toString());
		}
		return (this.value instanceof Number) ? words + ", got " + Excerpts.shorten(this.value.toString(), 40) : words;
	}

	private String describeRange(String stock) {
		String range = Constraints.range(this.constraint);
		if (range.contains(" to ")) {
			return stock;
		}
		if (this.constraint.annotationType().getSimpleName().equals("Range")) {
			return "must be " + range;
		}
		return ((this.value instanceof CharSequence) ? "length" : "size") + " must be " + range;
	}

	private static JsonPath locate(Path javaPath, Shape root, JsonPath start) {
		JsonPath path = start;
		Shape shape = root;
		for (Path.Node node : javaPath) {
			if (node.isInIterable()) {
				path = (node.getKey() != null) ? path.key(node.getKey().toString())
						: path.index(Objects.requireNonNullElse(node.getIndex(), -1));
				shape = (shape instanceof Shape.Sequence || shape instanceof Shape.Mapping) ? shape.children().get(0)
						: shape;
			}
			// A name that is no JSON property, such as a computed getter's, is left out.
			Property property = (node.getKind() == ElementKind.PROPERTY) ? property(shape, node.getName()) : null;
			if (property != null) {
				path = path.key(property.name());
				shape = property.slot().shape();
			}
		}
		return path;
	}

	private static @Nullable Property property(Shape shape, String javaName) {
		return ((shape instanceof Shape.Choice) ? shape.children() : List.of(shape)).stream()
			.flatMap((variant) -> variant.properties().stream())
			.filter((property) -> property.javaName().equals(javaName))
			.findFirst()
			.orElse(null);
	}

}
