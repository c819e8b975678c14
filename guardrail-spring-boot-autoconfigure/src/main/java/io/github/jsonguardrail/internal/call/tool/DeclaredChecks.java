package io.github.jsonguardrail.internal.call.tool;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.shape.SchemaTree;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.jackson.BoundParameters;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.jackson.Constraints;

/** Finds out whether a tool declares a check of its arguments. */
final class DeclaredChecks {

	private static final Pattern X_VERBATIM = Pattern.compile("\"x-verbatim\"\\s*+:\\s*+true");

	private static final Set<String> CONSTRAINT = Set.of("jakarta.validation.Constraint",
			"javax.validation.Constraint");

	private DeclaredChecks() {
	}

	/**
	 * Returns whether a specification has {@code x-verbatim}, as only a raw schema can.
	 */
	static boolean anyIn(ToolSpecification specification) {
		return SchemaTree.selfAndInner(specification.parameters())
			.anyMatch((element) -> element instanceof JsonRawSchema raw && X_VERBATIM.matcher(raw.schema()).find());
	}

	/**
	 * Returns whether a method has {@code @Verbatim}, a constraint or an
	 * {@code OutputRule} anywhere in its arguments.
	 * @param owner the class that the method is called on
	 */
	static boolean anyIn(Class<?> owner, Method method, ToolEnvironment environment) {
		List<ToolParameter> given = ToolParameter.allOf(method)
			.stream()
			.filter((parameter) -> !parameter.isInjected())
			.toList();
		if (given.isEmpty()) {
			return false;
		}
		// The annotations are read first, since a type that cannot be bound has no shape.
		return Stream.of(method.getAnnotations()).anyMatch(DeclaredChecks::maySpanParameters)
				|| given.stream()
					.anyMatch((parameter) -> Stream.of(parameter.parameter().getAnnotations())
						.anyMatch(DeclaredChecks::isCheck) || environment.hasOutputRule(parameter.typeIn(owner)))
				|| anyIn(new MethodParameters(owner, method, environment.modules(),
						Settings.TOOL_DEFAULTS.reading().maxDepth())
					.bound());
	}

	private static boolean anyIn(BoundType arguments) {
		// A shape leaves out @NotNull, and what no validator would see.
		Stream<Annotation> onFields = arguments.shape()
			.selfAndDescendants()
			.flatMap((shape) -> shape.properties().stream())
			.flatMap(BoundParameters::annotationsOnField);
		return arguments.answer().selfAndInner().anyMatch(Slot::verbatim) || !arguments.idleVerbatim().isEmpty()
				|| Constraints.occurIn(arguments.answer()) || onFields.anyMatch(DeclaredChecks::isCheck);
	}

	private static boolean isCheck(Annotation annotation) {
		return annotation instanceof Verbatim || isConstraint(annotation);
	}

	/** A standard constraint on a method is about its result. */
	private static boolean maySpanParameters(Annotation annotation) {
		return isConstraint(annotation)
				&& !annotation.annotationType().getPackageName().endsWith(".validation.constraints");
	}

	private static boolean isConstraint(Annotation annotation) {
		return Stream.of(annotation.annotationType().getAnnotations())
			.anyMatch((meta) -> CONSTRAINT.contains(meta.annotationType().getName()));
	}

}
