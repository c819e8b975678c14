package io.github.jsonguardrail.internal.call.tool;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.Field;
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
					.anyMatch((parameter) -> isCheckOn(parameter.parameter(), parameter.parameter().getAnnotatedType())
							|| environment.hasOutputRule(parameter.typeIn(owner)))
				|| anyIn(new MethodParameters(owner, method, environment.modules(),
						Settings.TOOL_DEFAULTS.reading().maxDepth())
					.bound());
	}

	private static boolean anyIn(BoundType arguments) {
		// A shape leaves out @NotNull, and what no validator would see.
		boolean onFields = arguments.shape()
			.selfAndDescendants()
			.flatMap((shape) -> shape.properties().stream())
			.anyMatch(
					(member) -> member.accessor() instanceof Field field && isCheckOn(field, field.getAnnotatedType()));
		return arguments.answer().selfAndInner().anyMatch(Slot::verbatim) || !arguments.idleVerbatim().isEmpty()
				|| Constraints.occurIn(arguments.answer()) || onFields;
	}

	private static boolean isCheckOn(AnnotatedElement declaration, AnnotatedType type) {
		return Stream.concat(Stream.of(declaration), selfAndInner(type))
			.flatMap((element) -> Stream.of(element.getAnnotations()))
			.anyMatch(DeclaredChecks::isCheck);
	}

	/** Returns a type and those in it, such as the {@code String} of a list. */
	private static Stream<AnnotatedType> selfAndInner(AnnotatedType type) {
		Stream<AnnotatedType> inner = Stream.empty();
		if (type instanceof AnnotatedParameterizedType generic) {
			inner = Stream.of(generic.getAnnotatedActualTypeArguments());
		}
		else if (type instanceof AnnotatedArrayType array) {
			inner = Stream.of(array.getAnnotatedGenericComponentType());
		}
		else if (type instanceof AnnotatedWildcardType wildcard) {
			inner = Stream.of(wildcard.getAnnotatedUpperBounds());
		}
		return Stream.concat(Stream.of(type), inner.flatMap(DeclaredChecks::selfAndInner));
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
