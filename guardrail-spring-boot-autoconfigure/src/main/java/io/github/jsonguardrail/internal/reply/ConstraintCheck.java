package io.github.jsonguardrail.internal.reply;

import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.type.Property;
import io.github.jsonguardrail.internal.type.Shape;
import io.github.jsonguardrail.internal.type.Struct;
import io.github.jsonguardrail.problem.Problem;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import jakarta.validation.Validation;
import jakarta.validation.ValidationException;
import jakarta.validation.Validator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Checks a bound value with Jakarta Validation, and reports violations by JSON path. Only
 * this class needs the API on the class path.
 */
final class ConstraintCheck {

	private static final Logger logger = LoggerFactory.getLogger(ConstraintCheck.class);

	private static final int MAX_MESSAGE_LENGTH = 200;

	private final Shape shape;

	private final @Nullable Supplier<? extends Validator> source;

	private final AtomicBoolean warned = new AtomicBoolean();

	ConstraintCheck(Shape shape, @Nullable Supplier<? extends Validator> source) {
		this.shape = shape;
		this.source = source;
	}

	/**
	 * Reports each violation that does not follow from a problem already found.
	 */
	void check(Object value, Problems problems) {
		Validator validator = (this.source != null) ? this.source.get() : DefaultValidator.INSTANCE;
		if (validator != null) {
			check(validator, value, this.shape, JsonPath.ROOT, problems.toList(), problems);
		}
		else if (!this.warned.getAndSet(true) && hasConstraints()) {
			logger.warn(
					"An output type has constraints, but they are not checked: Jakarta Validation has no working provider. Add spring-boot-starter-validation.");
		}
	}

	private boolean hasConstraints() {
		return this.shape.selfAndDescendants()
			.anyMatch((inner) -> inner instanceof Struct struct
					&& struct.properties().stream().anyMatch((property) -> !property.slot().constraints().isEmpty()));
	}

	private void check(Validator validator, @Nullable Object value, Shape shape, JsonPath path, List<Problem> known,
			Problems problems) {
		if (value == null || shape instanceof Shape.Scalar || problems.isFull()) {
			return;
		}
		if (shape instanceof Shape.Sequence sequence) {
			Iterable<?> elements = (value instanceof Object[] array) ? Arrays.asList(array)
					: (value instanceof Iterable<?> iterable) ? iterable : List.of();
			int index = 0;
			for (Object element : elements) {
				check(validator, element, sequence.element().shape(),
						path.index((elements instanceof List) ? index++ : -1), known, problems);
			}
		}
		else if (shape instanceof Shape.Mapping mapping && value instanceof Map<?, ?> map) {
			map.forEach((key, element) -> check(validator, element, mapping.value().shape(),
					path.key(String.valueOf(key)), known, problems));
		}
		else if (validator.getConstraintsForClass(value.getClass()).isBeanConstrained()) {
			violations(validator, value, path, known, problems).stream()
				.map((violation) -> new Problem(locate(violation.getPropertyPath(), shape, path).toString(),
						Problem.Kind.CONSTRAINT, describe(violation)))
				.filter((problem) -> known.stream()
					.noneMatch((other) -> JsonPath.overlap(other.path(), problem.path())))
				.sorted(Comparator.comparing(Problem::toString))
				.forEach(problems::add);
		}
	}

	/**
	 * A cross-field check often assumes that its fields are there. Where it trips over a
	 * faulty reply, the reply is at fault; any other failure is the validator's own.
	 */
	private static Set<ConstraintViolation<Object>> violations(Validator validator, Object value, JsonPath path,
			List<Problem> known, Problems problems) {
		try {
			return validator.validate(value);
		}
		catch (RuntimeException ex) {
			if (known.isEmpty() && Stream.<Throwable>iterate(ex, Objects::nonNull, Throwable::getCause)
				.noneMatch(NullPointerException.class::isInstance)) {
				throw ex;
			}
			logger.debug("A validator failed on a reply, which is rejected", ex);
			if (known.isEmpty()) {
				problems.add(path, Problem.Kind.INVALID_VALUE, BindingFailures.MISSING_VALUE);
			}
			return Set.of();
		}
	}

	private static String describe(ConstraintViolation<?> violation) {
		String message = Problems.shorten(violation.getMessage(), MAX_MESSAGE_LENGTH);
		Object value = violation.getInvalidValue();
		if (value instanceof CharSequence || value instanceof Temporal) {
			return message + ", got " + Problems.quote(value.toString());
		}
		return (value instanceof Number) ? message + ", got " + Problems.shorten(value.toString(), 40) : message;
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
			// A name that is no JSON property, such as a computed getter's, adds nothing
			// to the path.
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
			.flatMap((variant) -> (variant instanceof Struct struct) ? struct.properties().stream() : Stream.empty())
			.filter((property) -> property.javaName().equals(javaName))
			.findFirst()
			.orElse(null);
	}

	/**
	 * Starts the default provider when a guardrail without a validator of its own first
	 * needs one.
	 */
	private static final class DefaultValidator {

		static final @Nullable Validator INSTANCE = start();

		private static @Nullable Validator start() {
			try {
				return Validation.buildDefaultValidatorFactory().getValidator();
			}
			catch (ValidationException ex) {
				logger.debug("Jakarta Validation did not start", ex);
				return null;
			}
		}

	}

}
