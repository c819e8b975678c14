package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.Parameter;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.BindingFailures;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.ReachableTypes;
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

	private final ValueWalker values;

	private final boolean shapeHasConstraints;

	/** The classes that may be inside the value, any of which may have constraints. */
	private final List<Class<?>> innerClasses;

	/** The plan for the validator that the source gave last, which seldom changes. */
	private volatile @Nullable Plan latestPlan;

	private ConstraintCheck(Shape shape, @Nullable Supplier<? extends Validator> source,
			List<ValueExtractor<?>> extractors,
			@Nullable BiFunction<Validator, Object, Set<ConstraintViolation<Object>>> call) {
		this.shape = shape;
		this.source = source;
		this.extractors = extractors;
		this.call = call;
		this.values = new ValueWalker(TypeFactory.unknownType(), shape);
		this.shapeHasConstraints = Slot.of(shape).selfAndInner().anyMatch((slot) -> !slot.constraints().isEmpty());
		this.innerClasses = ReachableTypes.from(this.values.classes())
			.stream()
			.<Class<?>>map(JavaType::getRawClass)
			.filter(ReachableTypes::isApplications)
			.toList();
	}

	/**
	 * Returns a check of a type's own constraints, and those of each object that the
	 * model writes inside it, with or without {@code @Valid}.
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
		Plan plan = plan();
		ValidatorChoice choice = plan.choice();
		// Only a guardrail from a public constructor can have constraints and no
		// validator.
		if (choice.validator() == null) {
			return;
		}
		boolean intoProperties = plan.intoProperties();
		if (this.call == null && !intoProperties && this.shape instanceof Struct
				&& !choice.isConstrained(value.getClass())) {
			return;
		}
		Validation validation = new Validation(choice, candidate, findings);
		BiFunction<Validator, Object, Set<ConstraintViolation<Object>>> wholeCall = this.call;
		if (wholeCall != null) {
			validation.validate(this.shape, JsonPath.ROOT, (validator) -> wholeCall.apply(validator, value));
		}
		else {
			this.values.walk(value, intoProperties, validation::visit);
		}
		validation.problems.forEach((problem) -> problem.addTo(findings));
	}

	/** Most types have no constraints, and their values need not be walked through. */
	private boolean mayHoldConstraints(ValidatorChoice choice) {
		return this.shapeHasConstraints || this.innerClasses.isEmpty()
				|| this.innerClasses.stream().anyMatch(choice::isConstrained);
	}

	private Plan plan() {
		Validator given = (this.source != null) ? this.source.get() : null;
		Plan plan = this.latestPlan;
		if (plan == null || !plan.choice().holdsFor(given)) {
			ValidatorChoice choice = new ValidatorChoice(given, this.extractors);
			plan = new Plan(choice, choice.validator() != null && mayHoldConstraints(choice));
			this.latestPlan = plan;
		}
		return plan;
	}

	/**
	 * How values are validated.
	 *
	 * @param choice the validator
	 * @param intoProperties whether the objects inside a value must be visited
	 */
	private record Plan(ValidatorChoice choice, boolean intoProperties) {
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

		private final Set<FormProblem> problems = new LinkedHashSet<>();

		private @Nullable ViolationLimit limit;

		private boolean started;

		Validation(ValidatorChoice choice, Candidate candidate, Findings earlier) {
			this.choice = choice;
			this.validator = Objects.requireNonNull(choice.validator());
			this.candidate = candidate;
			this.earlier = earlier;
		}

		/** Validates one object, and returns whether there is room for more problems. */
		boolean visit(ValueWalker.Value value) {
			Object object = value.object();
			boolean constrained = this.choice.isConstrained(object.getClass());
			// A validator does not count the constraints of parameters as the class's.
			if (!constrained
					&& (!ConstraintCheck.this.shapeHasConstraints || ClassUtil.isJDKClass(object.getClass()))) {
				return true;
			}
			Struct struct = ConstraintCheck.this.values.structOf(value);
			Place place = value.place();
			// With @Valid, the validator has been here on its way through the owner.
			boolean cascaded = value.slot() != null && value.slot().cascaded();
			if (constrained && !cascaded) {
				validate(place.shape(), place.path(),
						(chosen) -> (value.nested() && struct != null)
								? ofWrittenProperties(chosen.validate(object), object.getClass(), struct)
								: chosen.validate(object));
			}
			for (Property property : (struct != null) ? struct.properties() : List.<Property>of()) {
				Parameter parameter = Objects.requireNonNull(struct).constrainedParameter(property.name());
				if (parameter != null && parameter.getDeclaringExecutable().getDeclaringClass().isInstance(object)) {
					Place inner = Objects.requireNonNullElse(place.property(List.of(property.javaName())), place);
					validate(inner.shape(), inner.path(),
							(chosen) -> WriterConstraints.validate(chosen, object, property, parameter));
				}
			}
			return this.problems.size() < Findings.LIMIT;
		}

		/**
		 * Leaves out the violations of a field that no reply can fill, such as an
		 * entity's id.
		 */
		private static Set<ConstraintViolation<Object>> ofWrittenProperties(Set<ConstraintViolation<Object>> violations,
				Class<?> type, Struct struct) {
			return violations.stream().filter((violation) -> {
				String name = violation.getPropertyPath().iterator().next().getName();
				return name == null
						|| struct.properties().stream().anyMatch((property) -> property.javaName().equals(name))
						|| ClassUtil.findRawSuperTypes(type, Object.class, true)
							.stream()
							.flatMap((level) -> Stream.of(level.getDeclaredFields()))
							.noneMatch((field) -> field.getName().equals(name));
			}).collect(Collectors.toSet());
		}

		void validate(Shape shape, JsonPath path, Function<Validator, Set<ConstraintViolation<Object>>> call) {
			try {
				violations(call).stream()
					.map((violation) -> violation.toProblem(shape, path))
					.filter((problem) -> !this.earlier.hasProblemAround(problem.path()))
					.sorted(Comparator.comparing((problem) -> problem.path() + ": " + problem.message()))
					.forEach(this.problems::add);
			}
			catch (RuntimeException ex) {
				// A cross-field check often assumes that its fields are there. Where it
				// throws on a reply that has problems or lacks a value, the reply is
				// rejected. Any other exception is the application's.
				if (!this.earlier.hasProblems()) {
					if (!(isNullPointer(ex) && lacksValue())) {
						throw ex;
					}
					this.problems.add(new FormProblem(path, Problem.Kind.INVALID_VALUE, BindingFailures.MISSING_VALUE));
				}
				logger.debug("A validator failed on a reply, which is rejected", ex);
			}
		}

		private static boolean isNullPointer(Throwable thrown) {
			return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
				.anyMatch(NullPointerException.class::isInstance);
		}

		/** Returns whether a property or an element anywhere in the value is null. */
		private boolean lacksValue() {
			AtomicBoolean found = new AtomicBoolean();
			ValueWalker walker = ConstraintCheck.this.values;
			walker.walk(Objects.requireNonNull(this.candidate.content()), true, (value) -> {
				found.set(walker.holdsNull(value));
				return !found.get();
			});
			return found.get();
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
