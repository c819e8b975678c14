package io.github.jsonguardrail.internal.check;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.DeserializationFeature;
import io.github.jsonguardrail.internal.jackson.BoundType;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.read.BindingFailures;
import io.github.jsonguardrail.internal.read.ReadOptions;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.verdict.Findings;
import io.github.jsonguardrail.problem.Problem;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.Validator;
import jakarta.validation.valueextraction.ValueExtractor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Checks a bound value with Jakarta Validation, and reports violations by JSON path. It
 * needs the API on the class path.
 */
public final class ConstraintCheck {

	private static final Logger logger = LoggerFactory.getLogger(ConstraintCheck.class);

	/** Fewer values than this cannot hold a flood of violations. */
	private static final int LARGE = 1000;

	private static final Pattern NULL_FIELD = Pattern.compile("because \"this\\.(\\w+)\" is null");

	private final Shape shape;

	private final @Nullable Supplier<? extends Validator> source;

	private final List<ValueExtractor<?>> extractors;

	private final AtomicBoolean warned = new AtomicBoolean();

	private volatile @Nullable BoundedValidator latest;

	private ConstraintCheck(Shape shape, @Nullable Supplier<? extends Validator> source,
			List<ValueExtractor<?>> extractors) {
		this.shape = shape;
		this.source = source;
		this.extractors = extractors;
	}

	/**
	 * Returns a check of a type's own constraints, which reports each violation that does
	 * not follow from a problem already found.
	 */
	static Check ofType(BoundType bound, ReadOptions options, @Nullable Supplier<? extends Validator> source) {
		ConstraintCheck check = new ConstraintCheck(bound.shape(), source, List.of());
		return (candidate, input, findings) -> {
			Object value = (candidate.bindingFailure() != null && !findings.isFull())
					? bindWhatIsLeft(candidate.json(), bound, options) : candidate.content();
			if (value != null) {
				check.start(findings, check::hasConstraints)
					.ifPresent((run) -> run.elements(value, bound.shape(), JsonPath.ROOT));
			}
		};
	}

	/**
	 * Binds an answer with null for each faulty value, so that one reprompt can name its
	 * constraints too.
	 */
	private static @Nullable Object bindWhatIsLeft(String json, BoundType bound, ReadOptions options) {
		try {
			String salvaged = Diagnosis
				.run(bound.mapper(), bound.shape(), json, options.isExactFor(bound), new Findings())
				.salvage();
			return bound.mapper()
				.readerFor(bound.content())
				.without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
				.readValue(salvaged);
		}
		catch (IOException | RuntimeException ex) {
			return null;
		}
	}

	/**
	 * Returns a check that makes a given call to the validator.
	 * @param source the validator, or null for the default one
	 * @param extractors the value extractors that the call needs
	 */
	public static Check of(Shape shape, @Nullable Supplier<? extends Validator> source,
			List<ValueExtractor<?>> extractors, BiFunction<Validator, Object, Set<ConstraintViolation<Object>>> call) {
		ConstraintCheck check = new ConstraintCheck(shape, source, extractors);
		return (candidate, input, findings) -> {
			Object value = candidate.content();
			if (value != null) {
				check.start(findings, () -> true)
					.ifPresent((run) -> run.validate(value, shape, JsonPath.ROOT,
							(validator) -> call.apply(validator, value)));
			}
		};
	}

	private Optional<Run> start(Findings problems, BooleanSupplier hasConstraints) {
		Validator given = (this.source != null) ? this.source.get() : null;
		BoundedValidator validator = this.latest;
		if (validator == null || !validator.serves(given)) {
			validator = new BoundedValidator(given, this.extractors);
			this.latest = validator;
		}
		Validator decider = validator.decider();
		if (decider != null) {
			return Optional.of(new Run(validator, decider, problems.problems(), problems));
		}
		if (!this.warned.getAndSet(true) && hasConstraints.getAsBoolean()) {
			logger.warn(
					"An output type has constraints, but they are not checked: Jakarta Validation has no working provider. Add spring-boot-starter-validation.");
		}
		return Optional.empty();
	}

	private boolean hasConstraints() {
		return Slot.of(this.shape).selfAndInner().anyMatch((slot) -> !slot.constraints().isEmpty());
	}

	/**
	 * The check of one value.
	 *
	 * @param known the problems that the value's JSON had
	 */
	private record Run(BoundedValidator validator, Validator metadata, List<Problem> known, Findings problems) {

		void elements(@Nullable Object value, Shape shape, JsonPath path) {
			if (value == null || shape instanceof Shape.Scalar || this.problems.isFull()) {
				return;
			}
			if (value instanceof Optional || shape instanceof Shape.Sequence
					|| (shape instanceof Shape.Mapping && value instanceof Map)) {
				Shape content = (value instanceof Optional) ? shape : shape.children().get(0);
				BoundValues.forEachElement(value, path, (element, place) -> elements(element, content, place));
			}
			else if (this.metadata.getConstraintsForClass(value.getClass()).isBeanConstrained()) {
				validate(value, shape, path, (validator) -> validator.validate(value));
			}
		}

		/**
		 * A cross-field check often assumes that its fields are there. Where it trips
		 * over a faulty reply, the reply is at fault; any other failure is the
		 * validator's own.
		 */
		void validate(Object value, Shape shape, JsonPath path,
				Function<Validator, Set<ConstraintViolation<Object>>> call) {
			try {
				this.validator.run(call, () -> isLarge(value, shape), (violation) -> violation.toProblem(shape, path))
					.stream()
					.filter((problem) -> this.known.stream()
						.noneMatch((other) -> JsonPath.parse(other.path()).overlaps(JsonPath.parse(problem.path()))))
					.sorted(Comparator.comparing(Problem::toString))
					.forEach(this.problems::add);
			}
			catch (RuntimeException ex) {
				if (this.known.isEmpty()) {
					if (!trippedOverMissingValue(ex, value, shape)) {
						throw ex;
					}
					this.problems.add(path, Problem.Kind.INVALID_VALUE, BindingFailures.MISSING_VALUE);
				}
				logger.debug("A validator failed on a reply, which is rejected", ex);
			}
		}

		private static boolean isLarge(Object value, Shape shape) {
			AtomicInteger count = new AtomicInteger();
			return BoundValues.anyMatch(value, shape, "", (name, inner) -> count.incrementAndGet() >= LARGE);
		}

		private static boolean trippedOverMissingValue(RuntimeException failure, Object value, Shape shape) {
			return Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
				.filter(NullPointerException.class::isInstance)
				.anyMatch((cause) -> {
					// Where the JVM names the field, no other null is to blame.
					Matcher field = NULL_FIELD.matcher(String.valueOf(cause.getMessage()));
					String culprit = field.find() ? field.group(1).toLowerCase(Locale.ROOT) : null;
					return BoundValues.anyMatch(value, shape, "", (name, inner) -> inner == null
							&& (culprit == null || culprit.endsWith(name.toLowerCase(Locale.ROOT))));
				});
		}

	}

}
