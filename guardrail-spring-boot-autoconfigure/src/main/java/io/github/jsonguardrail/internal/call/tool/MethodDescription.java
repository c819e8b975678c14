package io.github.jsonguardrail.internal.call.tool;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.internal.guard.Check;
import io.github.jsonguardrail.internal.guard.GuardCompiler;
import io.github.jsonguardrail.internal.guard.GuardSpec;
import io.github.jsonguardrail.internal.guard.MissingValidator;
import io.github.jsonguardrail.internal.guard.RulesCheck;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.jackson.Constraints;
import io.github.jsonguardrail.internal.shape.jackson.Layers;

/**
 * What is worked out once for a checked {@code @Tool} method, whichever object it is
 * called on.
 *
 * @param description the compiled guard
 * @param parameters what binds the arguments
 * @param types the parameters' types, and those inside their containers
 */
record MethodDescription(ToolDescription description, MethodParameters parameters, List<JavaType> types) {

	/**
	 * Describes a method.
	 * @param owner the class that it is called on
	 * @throws IllegalArgumentException if a check that the method declares could not run
	 */
	static MethodDescription of(String name, Class<?> owner, Method method, Settings settings,
			ToolEnvironment environment) {
		MethodParameters parameters = new MethodParameters(owner, method, settings.modules(),
				settings.reading().maxDepth());
		requireCheckable(owner, method, parameters, settings);
		BoundType bound = parameters.bound();
		bound.warnings().forEach(environment::warn);
		List<Check> checks = new ArrayList<>();
		if (Constraints.API_PRESENT) {
			checks.addAll(ParameterConstraints.checksOf(method, parameters, settings));
		}
		List<JavaType> types = new ArrayList<>();
		List<Check> rules = new ArrayList<>();
		for (ToolParameter parameter : parameters.given()) {
			JavaType type = parameter.typeIn(owner);
			types.addAll(Layers.of(type));
			rules.add(new ArgumentCheck(parameter,
					new RulesCheck(type, parameters.slotOf(parameter).shape(), environment.outputRules(type))));
		}
		rules.add(new ToolRulesCheck(name, environment::toolRules,
				(candidate) -> parameters.byName((MethodArguments) Objects.requireNonNull(candidate.value()))));
		checks.add(unlessRejected(rules));
		GuardSpec spec = GuardSpec.ofArguments(GuardSpec.Kind.METHOD_ARGUMENTS, name, bound, List.of(),
				Check.allOf(checks), settings);
		return new MethodDescription(new ToolDescription(GuardCompiler.compile(spec)), parameters, List.copyOf(types));
	}

	/** No rule sees a call that is rejected already, such as one with an invented id. */
	private static Check unlessRejected(List<Check> rules) {
		return (candidate, input, findings) -> {
			if (!findings.hasProblems()) {
				rules.forEach((rule) -> rule.check(candidate, input, findings));
			}
		};
	}

	private static void requireCheckable(Class<?> owner, Method method, MethodParameters parameters,
			Settings settings) {
		List<String> errors = new ArrayList<>(parameters.bound().errors());
		MissingValidator.reason(parameters.bound().answer(), settings.validator() != null).ifPresent(errors::add);
		if (!errors.isEmpty()) {
			throw new IllegalArgumentException(String.join("; ", errors));
		}
		if (parameters.hasRepeatedName()) {
			throw new IllegalArgumentException("two of its parameters have the same name");
		}
		boolean constrained = parameters.given()
			.stream()
			.flatMap((parameter) -> parameters.slotOf(parameter).selfAndContents())
			.anyMatch((slot) -> !slot.constraints().isEmpty());
		if (constrained && Modifier.isStatic(method.getModifiers())) {
			throw new IllegalArgumentException("a validator ignores the constraints of the static method "
					+ owner.getName() + "." + method.getName());
		}
		for (ToolParameter parameter : parameters.given()) {
			try {
				if (parameter.defaultValue().isPresent()) {
					parameters.bindDefault(parameter);
				}
			}
			catch (IOException | NoSuchElementException ex) {
				throw new IllegalArgumentException("the default of " + parameter.name() + " does not bind to its type",
						ex);
			}
		}
	}

}
