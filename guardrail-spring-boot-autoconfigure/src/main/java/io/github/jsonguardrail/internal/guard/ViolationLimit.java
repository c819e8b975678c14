package io.github.jsonguardrail.internal.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

import io.github.jsonguardrail.internal.reply.Findings;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.MessageInterpolator;
import jakarta.validation.Path;
import jakarta.validation.ValidationException;
import jakarta.validation.Validator;
import jakarta.validation.ValidatorFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops the validation of one large answer once it has found far more violations than are
 * reported, since half a million would fill the heap. Jakarta Validation has no such
 * limit, and a provider's fail-fast mode gives only one. The one hook that sees each
 * violation is the message interpolator, so this class stands in for it, and throws.
 */
final class ViolationLimit implements MessageInterpolator {

	private static final Logger logger = LoggerFactory.getLogger(ViolationLimit.class);

	private static final int MAX_VIOLATIONS = 200;

	/** Fewer values than this cannot hold a flood of violations. */
	private static final int LARGE_ANSWER = 1000;

	private static final String HIBERNATE_CONTEXT = "org.hibernate.validator.messageinterpolation.HibernateMessageInterpolatorContext";

	private final MessageInterpolator messages;

	private final Validator limited;

	/**
	 * Whether the limited validator judges as the application's does, and can replace it.
	 */
	private final boolean decides;

	private final List<Violation> seen = new ArrayList<>();

	private ViolationLimit(ValidatorChoice choice, ValidatorFactory factory) {
		this.messages = factory.getMessageInterpolator();
		this.decides = choice.factoryAgrees();
		this.limited = choice.create(factory, this);
	}

	/** Returns the limit for an answer, or null where it needs none or can have none. */
	static @Nullable ViolationLimit of(ValidatorChoice choice, String json) {
		ValidatorFactory factory = isLarge(json) ? choice.factory() : null;
		return (factory != null) ? new ViolationLimit(choice, factory) : null;
	}

	/**
	 * An answer has at most one value more than it has commas, besides its containers.
	 */
	private static boolean isLarge(String json) {
		int comma = -1;
		for (int count = 0; count < LARGE_ANSWER; count++) {
			comma = json.indexOf(',', comma + 1);
			if (comma < 0) {
				return false;
			}
		}
		return true;
	}

	/**
	 * Validates a value.
	 * @return the violations, or null where there is no flood of them and the
	 * application's own validator must decide
	 */
	@Nullable List<Violation> validate(Function<Validator, Set<ConstraintViolation<Object>>> call) {
		this.seen.clear();
		try {
			Set<ConstraintViolation<Object>> violations = call.apply(this.limited);
			return this.decides ? Violation.allOf(violations) : null;
		}
		catch (RuntimeException ex) {
			if (this.seen.size() >= MAX_VIOLATIONS) {
				return List.copyOf(this.seen.subList(0, Findings.LIMIT));
			}
			if (this.decides) {
				throw ex;
			}
			logger.debug("The default validator cannot stand in for the application's", ex);
			return null;
		}
	}

	@Override
	public String interpolate(String template, Context context) {
		return count(template, context, this.messages.interpolate(template, context));
	}

	@Override
	public String interpolate(String template, Context context, Locale locale) {
		return count(template, context, this.messages.interpolate(template, context, locale));
	}

	private String count(String template, Context context, String message) {
		this.seen.add(new Violation(Violation.stepsOf(path(context)), context.getConstraintDescriptor().getAnnotation(),
				template, message, context.getValidatedValue()));
		if (this.seen.size() >= MAX_VIOLATIONS) {
			throw new ValidationException("Enough violations");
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
