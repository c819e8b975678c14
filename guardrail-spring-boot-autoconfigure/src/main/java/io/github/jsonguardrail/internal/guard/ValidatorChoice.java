package io.github.jsonguardrail.internal.guard;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

import com.fasterxml.jackson.databind.util.ClassUtil;
import jakarta.validation.MessageInterpolator;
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
 * The validator that a check uses. Value extractors and a {@link ViolationLimit} can be
 * added only through a validator's factory. Spring's validator is its own factory; for
 * any other, the default provider's has to do.
 */
final class ValidatorChoice {

	private static final Logger logger = LoggerFactory.getLogger(ValidatorChoice.class);

	private final @Nullable Validator given;

	private final List<ValueExtractor<?>> extractors;

	private final @Nullable Validator validator;

	private final Map<Class<?>, Boolean> constrained = new ConcurrentHashMap<>();

	/**
	 * Chooses a validator.
	 * @param given the application's, or null for the default one
	 * @param extractors what the validator must know besides its own
	 */
	ValidatorChoice(@Nullable Validator given, List<ValueExtractor<?>> extractors) {
		this.given = given;
		this.extractors = extractors;
		ValidatorFactory factory = (given == null || !extractors.isEmpty()) ? factory() : null;
		this.validator = (factory != null) ? create(factory, factory.getMessageInterpolator()) : given;
	}

	/** Returns whether a provider on the class path gives a default validator. */
	static boolean hasDefault() {
		return DefaultFactory.INSTANCE != null;
	}

	/**
	 * Returns whether this choice also holds for another validator of the application's.
	 * It does where both would be replaced by the default provider's, since neither has a
	 * factory that could add the extractors.
	 */
	boolean holdsFor(@Nullable Validator other) {
		boolean isReplaced = this.validator != this.given && !(this.given instanceof ValidatorFactory);
		return other == this.given
				|| (isReplaced && !this.extractors.isEmpty() && !(other instanceof ValidatorFactory));
	}

	/** Returns the validator, or null where there is no provider. */
	@Nullable Validator validator() {
		return this.validator;
	}

	/** Returns whether a class has anything to validate. Most answers have nothing. */
	boolean isConstrained(Class<?> type) {
		Boolean known = this.constrained.get(type);
		if (known == null) {
			known = !type.isArray() && !ClassUtil.isJDKClass(type)
					&& Objects.requireNonNull(this.validator).getConstraintsForClass(type).isBeanConstrained();
			this.constrained.put(type, known);
		}
		return known;
	}

	/**
	 * Returns whether a validator from {@link #factory()} judges as the chosen one does.
	 */
	boolean factoryAgrees() {
		return this.validator != this.given || ownFactory() != null;
	}

	/**
	 * Returns the given validator's factory, or else the default one, if there is one.
	 */
	@Nullable ValidatorFactory factory() {
		ValidatorFactory own = ownFactory();
		return (own != null) ? own : DefaultFactory.INSTANCE;
	}

	Validator create(ValidatorFactory factory, MessageInterpolator interpolator) {
		ValidatorContext context = factory.usingContext().messageInterpolator(interpolator);
		this.extractors.forEach(context::addValueExtractor);
		return context.getValidator();
	}

	/** A subclass that overrides {@code validate} has rules that its factory lacks. */
	private @Nullable ValidatorFactory ownFactory() {
		return (this.given instanceof ValidatorFactory factory && Arrays.stream(factory.getClass().getMethods())
			.filter((method) -> method.getName().equals("validate"))
			.allMatch((method) -> method.getDeclaringClass().getName().startsWith("org.springframework."))) ? factory
					: null;
	}

	/**
	 * Starts the default provider when it is first needed. The factory is static because
	 * it is slow to start, caches what it reads of each class, and would have to be
	 * closed, which a guardrail never is. It depends on the class path alone.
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
