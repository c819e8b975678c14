package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.function.Predicate;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.Source;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import io.github.jsonguardrail.internal.shape.jackson.ReachableTypes;
import io.github.jsonguardrail.internal.shape.jackson.VerbatimMembers;

import org.springframework.core.annotation.AnnotatedElementUtils;

/**
 * Declares an output for each service method that has a check, and no output to run it:
 * {@code @Verbatim}, {@code @Source}, or a rule for what it returns. Reading a service
 * twice changes nothing.
 */
record ImpliedOutputs(Declarations declarations) {

	/**
	 * Returns whether a method, or a type that it returns, has {@code @Verbatim} or
	 * {@code @Source}.
	 */
	static boolean areAnnotated(Method method) {
		return Modifier.isAbstract(method.getModifiers())
				&& (isAnnotatedItself(method) || VerbatimMembers.occursInside(method.getGenericReturnType()));
	}

	private static boolean isAnnotatedItself(Method method) {
		return VerbatimMembers.occursOnResultOf(method) || Stream.of(method.getParameters())
			.anyMatch((parameter) -> parameter.isAnnotationPresent(Source.class));
	}

	/**
	 * Reads an AI service.
	 * @param hasRule whether a rule reaches a value of a type
	 */
	void readService(Class<?> service, Predicate<Type> hasRule) {
		read(service, (method) -> areAnnotated(method.method()) || hasRule.test(method.content()));
	}

	/**
	 * Reads a bean's interface, which may as well be a repository as an AI service. It
	 * declares only what plainly is a model's answer, or what properties configure. The
	 * rest waits until the bean proves to be a service.
	 */
	void readPossibleService(Class<?> type) {
		read(type,
				(method) -> areAnnotated(method.method()) && (isAnnotatedItself(method.method())
						|| VerbatimMembers.occursOnMemberOf(TypeFactory.rawClass(typeOf(method)))
						|| this.declarations.find(OutputNames.of(typeOf(method))).isPresent()));
	}

	private void read(Class<?> service, Predicate<ServiceMethod> hasCheck) {
		for (ServiceMethod method : ServiceMethod.allOf(service)) {
			if (method.returnsValue() && !isDeclared(method) && hasCheck.test(method)) {
				Type type = typeOf(method);
				String source = "the checks of " + method;
				this.declarations.named(nameOf(method, type), source).implyBy(method.method(), type, source);
			}
		}
	}

	/** An output with {@code attach: false} counts, since that is how to opt out. */
	private boolean isDeclared(ServiceMethod method) {
		return AnnotatedElementUtils.hasAnnotation(method.method(), JsonGuardrail.class) || this.declarations.all()
			.stream()
			.anyMatch((output) -> output.isImpliedBy(method.method()) || (output.isExplicit() && output
				.hasType((type) -> ServiceMethod.isGuardedByType(type) && method.levelsAround(type) >= 0)));
	}

	/** A list of invoices declares the invoice, as an annotation on that class would. */
	private static Type typeOf(ServiceMethod method) {
		JavaType element = method.layers().get(method.layers().size() - 1);
		return (element.getBindings().isEmpty() && ReachableTypes.isApplications(element.getRawClass()))
				? element.getRawClass() : method.content();
	}

	/** Takes the usual name, unless that is the name of another type's output. */
	private String nameOf(ServiceMethod method, Type type) {
		JavaType resolved = Layers.of(type).get(0);
		String ofMethod = OutputNames.of(method.method());
		return Stream.of(ServiceMethod.isGuardedByType(resolved) ? OutputNames.of(type) : ofMethod, ofMethod)
			.filter((name) -> this.declarations.find(name)
				.filter((output) -> output.hasType((other) -> !other.equals(resolved)))
				.isEmpty())
			.findFirst()
			.orElseGet(() -> OutputNames.kebab(ofMethod + "-" + resolved.toCanonical()));
	}

}
