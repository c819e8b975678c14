package io.github.jsonguardrail.internal.check;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.read.BindingFailures;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.verdict.Candidate;
import io.github.jsonguardrail.internal.verdict.Findings;
import io.github.jsonguardrail.problem.Problem;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.Validator;
import jakarta.validation.valueextraction.ValueExtractor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Checks a bound value with Jakarta Validation, and reports each violation that does not
 * follow from a problem already found. It needs the API on the class path.
 */
public final class ConstraintCheck implements Check {

	private static final Logger logger = LoggerFactory.getLogger(ConstraintCheck.class);

	private final Shape shape;

	private final @Nullable Supplier<? extends Validator> source;

	private final List<ValueExtractor<?>> extractors;

	/** The call to make on the whole value, or null to validate each object in it. */
	private final @Nullable BiFunction<Validator, Object, Set<ConstraintViolation<Object>>> call;

	private final boolean asksForConstraints;

	private volatile @Nullable ValidatorChoice latestChoice;

	private ConstraintCheck(Shape shape, @Nullable Supplier<? extends Validator> source,
			List<ValueExtractor<?>> extractors,
			@Nullable BiFunction<Validator, Object, Set<ConstraintViolation<Object>>> call) {
		this.shape = shape;
		this.source = source;
		this.extractors = extractors;
		this.call = call;
		this.asksForConstraints = call != null
				|| Slot.of(shape).selfAndInner().anyMatch((slot) -> !slot.constraints().isEmpty());
	}

	/**
	 * Returns a check of a type's own constraints, or those of its elements.
	 * @param source the validator, or null for the default one
	 */
	public static Check ofType(Shape shape, @Nullable Supplier<? extends Validator> source) {
		return new ConstraintCheck(shape, source, List.of(), null);
	}

	/**
	 * Returns a check that makes a given call to the validator.
	 * @param source the validator, or null for the default one
	 * @param extractors the value extractors that the call needs
	 */
	public static Check of(Shape shape, @Nullable Supplier<? extends Validator> source,
			List<ValueExtractor<?>> extractors, BiFunction<Validator, Object, Set<ConstraintViolation<Object>>> call) {
		return new ConstraintCheck(shape, source, extractors, call);
	}

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		Object value = candidate.content();
		if (value == null) {
			return;
		}
		ValidatorChoice choice = chooseValidator();
		if (choice.validator() == null) {
			if (this.asksForConstraints) {
				ValidatorChoice.warnOfNoProvider();
			}
			return;
		}
		if (this.call == null && !choice.isConstrained(value.getClass()) && !BoundValues.holdsObjects(value)) {
			return;
		}
		Validation validation = new Validation(choice, candidate, findings);
		BiFunction<Validator, Object, Set<ConstraintViolation<Object>>> wholeCall = this.call;
		if (wholeCall != null) {
			validation.validate(this.shape, JsonPath.ROOT, (validator) -> wholeCall.apply(validator, value));
		}
		else {
			validation.validateObjects(value, this.shape, JsonPath.ROOT);
		}
		validation.faults.forEach((fault) -> fault.addTo(findings));
	}

	private ValidatorChoice chooseValidator() {
		Validator given = (this.source != null) ? this.source.get() : null;
		ValidatorChoice choice = this.latestChoice;
		if (choice == null || !choice.holdsFor(given)) {
			choice = new ValidatorChoice(given, this.extractors);
			this.latestChoice = choice;
		}
		return choice;
	}

	/**
	 * The validation of one answer.
	 */
	private final class Validation {

		private final ValidatorChoice choice;

		private final Validator validator;

		private final Candidate candidate;

		/** The problems of earlier checks. Nothing is added to them before the end. */
		private final Findings earlier;

		private final Set<Fault> faults = new LinkedHashSet<>();

		private @Nullable ViolationLimit limit;

		private boolean started;

		Validation(ValidatorChoice choice, Candidate candidate, Findings earlier) {
			this.choice = choice;
			this.validator = Objects.requireNonNull(choice.validator());
			this.candidate = candidate;
			this.earlier = earlier;
		}

		/**
		 * Validates a value, and the elements where it is a container. This follows the
		 * value and not its JSON, which a creator or a converter may have reshaped.
		 */
		void validateObjects(@Nullable Object value, Shape shape, JsonPath path) {
			if (value == null || this.faults.size() >= Findings.LIMIT) {
				return;
			}
			if (this.choice.isConstrained(value.getClass())) {
				validate(shape, path, (chosen) -> chosen.validate(value));
			}
			if (BoundValues.holdsObjects(value)) {
				Slot content = (value instanceof Optional) ? null : Slot.of(shape).content();
				BoundValues.forEachElement(value, path, (element, place) -> validateObjects(element,
						(content != null) ? content.shape() : shape, place));
			}
		}

		void validate(Shape shape, JsonPath path, Function<Validator, Set<ConstraintViolation<Object>>> call) {
			try {
				violations(call).stream()
					.map((violation) -> violation.toFault(shape, path))
					.filter((fault) -> !this.earlier.hasProblemAround(fault.path()))
					.sorted(Comparator.comparing((fault) -> fault.path() + ": " + fault.message()))
					.forEach(this.faults::add);
			}
			catch (RuntimeException ex) {
				// A cross-field check often assumes that its fields are there. Where it
				// fails on a faulty reply, the model is at fault and not the validator.
				if (!this.earlier.hasProblems()) {
					if (!MissingValues.explain(ex, this.candidate, ConstraintCheck.this.shape)) {
						throw ex;
					}
					this.faults.add(new Fault(path, Problem.Kind.INVALID_VALUE, BindingFailures.MISSING_VALUE));
				}
				logger.debug("A validator failed on a reply, which is rejected", ex);
			}
		}

		private List<Violation> violations(Function<Validator, Set<ConstraintViolation<Object>>> call) {
			if (!this.started) {
				this.started = true;
				this.limit = ViolationLimit.of(this.choice, this.candidate.json());
			}
			List<Violation> limited = (this.limit != null) ? this.limit.validate(call) : null;
			return (limited != null) ? limited : Violation.allOf(call.apply(this.validator));
		}

	}

}
