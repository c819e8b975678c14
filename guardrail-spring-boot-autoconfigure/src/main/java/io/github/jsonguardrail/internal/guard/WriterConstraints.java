package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

import io.github.jsonguardrail.internal.shape.Property;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import jakarta.validation.Validator;
import org.jspecify.annotations.Nullable;

/**
 * Checks the constraints on the parameter of a constructor or a setter, which a validator
 * passes over when it is given only the object.
 */
final class WriterConstraints {

	private WriterConstraints() {
	}

	/**
	 * Validates the value that an object has for a property, as the argument of the
	 * parameter that wrote it.
	 */
	static Set<ConstraintViolation<Object>> validate(Validator validator, Object owner, Property property,
			Parameter parameter) {
		Executable writer = parameter.getDeclaringExecutable();
		int index = List.of(writer.getParameters()).indexOf(parameter);
		@Nullable Object[] arguments = new Object[writer.getParameterCount()];
		arguments[index] = property.readFrom(owner, owner);
		Set<ConstraintViolation<Object>> violations = (writer instanceof Constructor<?> constructor)
				? validator.forExecutables().<Object>validateConstructorParameters(constructor, arguments)
				: validator.forExecutables().validateParameters(owner, (Method) writer, arguments);
		return violations.stream().filter((violation) -> isAbout(violation, index)).collect(Collectors.toSet());
	}

	private static boolean isAbout(ConstraintViolation<Object> violation, int index) {
		return StreamSupport.stream(violation.getPropertyPath().spliterator(), false)
			.anyMatch((node) -> node.getKind() == ElementKind.PARAMETER
					&& node.as(Path.ParameterNode.class).getParameterIndex() == index);
	}

}
