package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.util.Objects;

import dev.langchain4j.guardrail.OutputGuardrail;
import io.github.jsonguardrail.ExampleSource;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.GuardCompiler;
import io.github.jsonguardrail.internal.guard.GuardSpec;
import io.github.jsonguardrail.internal.guard.GuardrailSeam;
import io.github.jsonguardrail.internal.guard.IgnoredPaths;
import io.github.jsonguardrail.internal.guard.SkippedChecks;
import io.github.jsonguardrail.internal.guard.Subclass;
import org.springframework.util.ReflectionUtils;

/**
 * Makes the guard of an output from whatever its guardrail bean turns out to be: the
 * starter's, the user's, or a proxy or mock of either.
 */
record BeanGuardFactory(OutputBean output, OutputContext context) {

	Guard create() {
		Object instance = this.output.instance();
		if (!(instance instanceof OutputGuardrail guardrail)
				|| !(Proxies.target(instance) instanceof JsonExtractorOutputGuardrail<?> target)) {
			throw unfit("is a " + instance.getClass().getName());
		}
		GuardrailSeam seam = GuardrailSeams.of(target);
		// A mock has no guard, since no constructor has run. It gets the one that the
		// output's properties describe.
		Guard built = Objects.requireNonNullElseGet(seam.built(),
				() -> GuardrailSeams.guardOf(this.output.builder().build()));
		if (!built.type().equals(declaration().resolvedType())) {
			throw unfit("checks " + built.type().toCanonical());
		}
		GuardSpec spec = built.spec()
			.declaredAs(declaration().name(), this.output.configured().addLoopSettingsTo(built.settings()),
					this.context::observers);
		OutputBean.Element element = this.output.usersElement();
		if (element != null && !this.output.isUsersOwn()) {
			spec = spec.withElementsOf(element.bean().guard().spec(), element.levels());
		}
		else if (!this.output.hasBuilt(instance)) {
			spec = spec.readBy(new Subclass(guardrail, seam.invokeInvalidJson(), built, 0));
		}
		Guard guard = GuardCompiler.compile(spec.withRules(this.context.rules().forType(built.type())));
		if (this.output.isUsersOwn()) {
			inspectUsersBean(guard, target.getClass());
		}
		ExampleSource<?> examples = this.context.examples().of(this.output, guard);
		return (examples != null) ? GuardCompiler.compile(guard.spec().withExamples(examples)) : guard;
	}

	private void inspectUsersBean(Guard guard, Class<?> beanClass) {
		Method deserialize = ReflectionUtils.findMethod(beanClass, "deserialize", String.class);
		boolean boundByUser = deserialize == null
				|| deserialize.getDeclaringClass() != JsonExtractorOutputGuardrail.class;
		this.output.explainingErrors(() -> {
			SkippedChecks.requireNone(guard.spec(), boundByUser);
			IgnoredPaths.requireFit(guard);
			return guard;
		});
		// A subclass that overrides deserialize may read a type that Jackson cannot, so
		// its type is not required to be bindable.
		if (!boundByUser) {
			this.output.requireBindable(guard);
		}
		this.output.configured().requireFollowedBy(guard.settings());
	}

	private Declaration declaration() {
		return this.output.declaration();
	}

	private InvalidDeclarationException unfit(String error) {
		return new InvalidDeclarationException(declaration().source(),
				"the bean " + OutputNames.bean(declaration().name()) + " " + error
						+ ", so it cannot be the guardrail for " + declaration().type().getTypeName(),
				"Rename the bean or the output, or make the bean a JsonExtractorOutputGuardrail of that type.");
	}

}
