package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.guard.Check;
import io.github.jsonguardrail.internal.guard.ConstraintCheck;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import jakarta.validation.Validator;

/**
 * The constraints of a tool's method. Loaded only where Jakarta Validation is present.
 */
final class ParameterConstraints {

	private ParameterConstraints() {
	}

	/**
	 * Returns the checks: one of the constraints on and across the parameters, and one
	 * for each argument that holds objects. Those are validated as an answer is, with no
	 * need for {@code @Valid} on the parameter.
	 */
	static List<Check> checksOf(Method method, MethodParameters parameters, Settings binding) {
		BoundType bound = parameters.bound();
		Set<Integer> given = parameters.given().stream().map(ToolParameter::index).collect(Collectors.toSet());
		List<Check> checks = new ArrayList<>();
		checks.add(ConstraintCheck.of(bound.shape(), binding.validator(), List.of(),
				(validator, arguments) -> validate(validator, method, (MethodArguments) arguments, given)));
		for (ToolParameter parameter : parameters.given()) {
			Shape shape = parameters.slotOf(parameter).shape();
			// A class of the application's may be written as a scalar, and have
			// constraints.
			if (!(shape instanceof Shape.Scalar && isPlain(parameter.parameter().getType()))) {
				checks.add(new ArgumentCheck(parameter, ConstraintCheck.ofType(shape, binding.validator())));
			}
		}
		return checks;
	}

	private static boolean isPlain(Class<?> type) {
		return type.isPrimitive() || type.isEnum() || (ClassUtil.isJDKClass(type) && type != Optional.class);
	}

	private static Set<ConstraintViolation<Object>> validate(Validator validator, Method method,
			MethodArguments arguments, Set<Integer> given) {
		Set<ConstraintViolation<Object>> violations = validator.forExecutables()
			.validateParameters(arguments.target(), method, arguments.values().toArray());
		return violations.isEmpty() ? violations
				: violations.stream().filter((violation) -> isOfTheModel(violation, given)).collect(Collectors.toSet());
	}

	/** The model cannot correct an injected value, such as the memory's id. */
	private static boolean isOfTheModel(ConstraintViolation<Object> violation, Set<Integer> given) {
		for (Path.Node node : violation.getPropertyPath()) {
			if (node.getKind() == ElementKind.PARAMETER) {
				return given.contains(node.as(Path.ParameterNode.class).getParameterIndex());
			}
		}
		return true;
	}

}
