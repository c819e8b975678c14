package io.github.jsonguardrail.internal.spring;

import java.util.ArrayList;
import java.util.List;

import com.fasterxml.jackson.databind.JavaType;
import dev.langchain4j.guardrail.OutputGuardrail;
import io.github.jsonguardrail.ExampleSource;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.GuardCompiler;
import io.github.jsonguardrail.internal.guard.GuardSpec;
import io.github.jsonguardrail.internal.guard.MissingValidator;
import io.github.jsonguardrail.internal.service.GuardedMethod;
import io.github.jsonguardrail.internal.service.ReturnValueCheck;
import io.github.jsonguardrail.internal.shape.jackson.MethodConstraints;

/**
 * Fits the guard of an output to one service method, which may return the declared type
 * in containers, and may have constraints of its own.
 */
record MethodGuardFactory(OutputBean output, OutputContext context) {

	GuardedMethod create(Class<?> service, ServiceMethod method) {
		Guard declared = this.output.guard();
		GuardSpec spec = withConstraints(forReturnType(declared.spec(), method), method);
		Guard guard = spec.equals(declared.spec()) ? declared : GuardCompiler.compile(spec);
		if (spec.subclass() == null) {
			this.output.requireBindable(guard);
		}
		Class<?> missing = guard.settings().retry().models().missingFor(method.kind().streams());
		if (missing != null) {
			throw new InvalidDeclarationException(method.toString(),
					"retry.model of the output '" + this.output.declaration().name() + "' names no "
							+ missing.getSimpleName() + ", which this method needs",
					"Name two beans there: one blocking model and one streaming.");
		}
		OutputBean.Element element = this.output.usersElement();
		OutputBean checking = (element != null && !this.output.isUsersOwn()) ? element.bean() : this.output;
		return new GuardedMethod(service, method.method(), method.kind(),
				method.returnsChecked() ? guard.acceptingDoubts() : guard, (OutputGuardrail) checking.instance());
	}

	private GuardSpec forReturnType(GuardSpec declared, ServiceMethod method) {
		JavaType declaredType = this.output.declaration().resolvedType();
		if (method.returnsText() || method.layers().get(0).equals(declaredType)) {
			return declared;
		}
		int levels = method.levelsAround(declaredType);
		GuardSpec derived = declared.inside(method.content())
			.withRules(this.context.rules().forType(method.layers().get(0)));
		derived = withExamples(derived, declared, method);
		if (this.output.isUsersOwn()) {
			if (!method.layers().get(levels).equals(declaredType)) {
				throw new InvalidDeclarationException(this.output.declaration().source(),
						"its guardrail bean binds the type without type arguments, but " + method + " returns "
								+ method.content().getTypeName(),
						"Declare the output, and the bean, with those type arguments.");
			}
			return derived.withElementsOf(declared, levels);
		}
		OutputBean.Element element = this.output.usersElement();
		return (element != null) ? derived.withElementsOf(element.bean().guard().spec(), levels + element.levels())
				: derived;
	}

	private GuardSpec withExamples(GuardSpec derived, GuardSpec declared, ServiceMethod method) {
		ExampleSource<?> own = this.context.examples().beanFor(method.layers().get(0));
		if (own != null) {
			return derived.withExamples(own);
		}
		if (declared.examples() != null && derived.examples() == null) {
			this.context.warn(("%s is not shown the examples of the output '%s', whose truths are no %s. "
					+ "Declare an output or an ExampleSource bean of that type.")
				.formatted(method, declared.name(), method.content().getTypeName()));
		}
		return derived;
	}

	private GuardSpec withConstraints(GuardSpec spec, ServiceMethod method) {
		HiddenConstraints.requireNoneOn(method.method());
		MethodConstraints constraints = MethodConstraints.of(method.method(), spec.bound());
		if (constraints == null) {
			return spec;
		}
		List<String> errors = new ArrayList<>(constraints.errors());
		MissingValidator.reason(constraints.slot(), spec.settings().validator() != null).ifPresent(errors::add);
		if (!errors.isEmpty()) {
			throw new InvalidDeclarationException(method.toString(), errors.get(0),
					"Correct the method's annotations, as the reason says.");
		}
		return spec.returnedAs(constraints.slot(),
				constraints.checked() ? ReturnValueCheck.of(constraints, spec.settings().validator()) : null);
	}

}
