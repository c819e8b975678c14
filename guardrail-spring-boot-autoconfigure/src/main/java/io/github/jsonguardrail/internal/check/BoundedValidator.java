package io.github.jsonguardrail.internal.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

import io.github.jsonguardrail.internal.verdict.Findings;
import io.github.jsonguardrail.problem.Problem;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.MessageInterpolator;
import jakarta.validation.Path;
import jakarta.validation.Validation;
import jakarta.validation.ValidationException;
import jakarta.validation.Validator;
import jakarta.validation.ValidatorContext;
import jakarta.validation.ValidatorFactory;
import jakarta.validation.valueextraction.ValueExtractor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a validator, and stops it once it has found far more violations than are reported.
 * Jakarta Validation has no such limit. Its one hook for each violation is the message
 * interpolator, which can be replaced only through the validator's factory.
 */
final class BoundedValidator {

	private static final Logger logger = LoggerFactory.getLogger(BoundedValidator.class);

	private static final int MAX_VIOLATIONS = 200;

	private static final String HIBERNATE_CONTEXT = "org.hibernate.validator.messageinterpolation.HibernateMessageInterpolatorContext";

	private static final ThreadLocal<@Nullable Tally> TALLY = new ThreadLocal<>();

	private final @Nullable Validator source;

	/** The validator that is stopped: the source's twin, or else the default one. */
	private final @Nullable Validator stoppable;

	/** A source that has no twin, and so has the last word on all but a flood. */
	private final @Nullable Validator opaque;

	/** Whether the default validator takes the place of any source without a twin. */
	private final boolean standsIn;

	/**
	 * Creates a bounded form of a validator.
	 * @param source the validator, or null for the default one
	 * @param extractors what the validator must know besides, which takes a factory too
	 */
	BoundedValidator(@Nullable Validator source, List<ValueExtractor<?>> extractors) {
		boolean hasTwin = source instanceof ValidatorFactory && isSprings(source);
		ValidatorFactory factory = hasTwin ? (ValidatorFactory) source : DefaultFactory.INSTANCE;
		this.source = source;
		this.stoppable = (factory != null) ? stoppable(factory, extractors) : null;
		this.standsIn = !hasTwin && factory != null && !extractors.isEmpty();
		this.opaque = (hasTwin || this.standsIn) ? null : source;
	}

	/**
	 * A subclass that validates in its own way is more than its factory.
	 */
	private static boolean isSprings(Validator validator) {
		return Arrays.stream(validator.getClass().getMethods())
			.filter((method) -> method.getName().equals("validate"))
			.allMatch((method) -> method.getDeclaringClass().getName().startsWith("org.springframework."));
	}

	private static Validator stoppable(ValidatorFactory factory, List<ValueExtractor<?>> extractors) {
		ValidatorContext context = factory.usingContext()
			.messageInterpolator(new CountingInterpolator(factory.getMessageInterpolator()));
		extractors.forEach(context::addValueExtractor);
		return context.getValidator();
	}

	boolean serves(@Nullable Validator validator) {
		return this.source == validator || (this.standsIn && !(validator instanceof ValidatorFactory));
	}

	/**
	 * Returns the validator that decides, or null where there is no provider.
	 */
	@Nullable Validator decider() {
		return (this.opaque != null) ? this.opaque : this.stoppable;
	}

	/**
	 * Validates a value.
	 * @param validation the call to make
	 * @param isLarge whether the value could hold a flood of violations
	 * @param translator makes a problem, at once, since a provider may reuse its path
	 */
	List<Problem> run(Function<Validator, Set<ConstraintViolation<Object>>> validation, BooleanSupplier isLarge,
			Function<Violation, Problem> translator) {
		Set<ConstraintViolation<Object>> violations = Set.of();
		if (this.stoppable != null && (this.opaque == null || isLarge.getAsBoolean())) {
			Tally outer = TALLY.get();
			Tally tally = new Tally(new ArrayList<>(), translator);
			TALLY.set(tally);
			try {
				violations = validation.apply(this.stoppable);
			}
			catch (RuntimeException ex) {
				if (tally.isFull()) {
					return tally.problems().subList(0, Findings.LIMIT);
				}
				if (this.opaque == null) {
					throw ex;
				}
				logger.debug("The default validator cannot stand in for the application's", ex);
			}
			finally {
				TALLY.set(outer);
			}
		}
		return ((this.opaque != null) ? validation.apply(this.opaque) : violations).stream()
			.map(Violation::of)
			.map(translator)
			.toList();
	}

	private record Tally(List<Problem> problems, Function<Violation, Problem> translator) {

		boolean isFull() {
			return this.problems.size() >= MAX_VIOLATIONS;
		}

	}

	private record CountingInterpolator(MessageInterpolator delegate) implements MessageInterpolator {

		@Override
		public String interpolate(String template, Context context) {
			return count(template, context, this.delegate.interpolate(template, context));
		}

		@Override
		public String interpolate(String template, Context context, Locale locale) {
			return count(template, context, this.delegate.interpolate(template, context, locale));
		}

		private static String count(String template, Context context, String message) {
			Tally tally = TALLY.get();
			if (tally != null) {
				Violation violation = new Violation(path(context), context.getConstraintDescriptor().getAnnotation(),
						template, message, context.getValidatedValue());
				tally.problems().add(tally.translator().apply(violation));
				if (tally.isFull()) {
					throw new ValidationException("Enough violations");
				}
			}
			return message;
		}

		/**
		 * Only Hibernate Validator tells an interpolator the path.
		 */
		private static @Nullable Path path(Context context) {
			try {
				Class<?> type = Class.forName(HIBERNATE_CONTEXT, false, context.getClass().getClassLoader());
				return (Path) type.getMethod("getPropertyPath").invoke(context.unwrap(type));
			}
			catch (ReflectiveOperationException | ValidationException ex) {
				return null;
			}
		}

	}

	/**
	 * Starts the default provider when it is first needed.
	 */
	private static final class DefaultFactory {

		static final @Nullable ValidatorFactory INSTANCE = start();

		private static @Nullable ValidatorFactory start() {
			try {
				return Validation.buildDefaultValidatorFactory();
			}
			catch (ValidationException ex) {
				logger.debug("Jakarta Validation did not start", ex);
				return null;
			}
		}

	}

}
