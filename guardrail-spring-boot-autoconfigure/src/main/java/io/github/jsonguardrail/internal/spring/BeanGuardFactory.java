package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.util.Objects;

import dev.langchain4j.guardrail.OutputGuardrail;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.GuardrailAccess;
import io.github.jsonguardrail.internal.guard.Setting;
import io.github.jsonguardrail.internal.guard.Settings;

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
		GuardrailAccess access = GuardrailAccess.get();
		// A mock has no guard, since no constructor has run. It gets the one that the
		// output's properties describe.
		Guard guard = Objects.requireNonNullElseGet(access.guardOf(target),
				() -> access.guardOf(this.output.builder().build()));
		if (!guard.output().type().equals(declaration().resolvedType())) {
			throw unfit("checks " + guard.output().type().toCanonical());
		}
		if (!this.output.hasBuilt(instance)) {
			guard = guard.checkingWith(guardrail, (reply, text) -> access.invokeInvalidJson(target, reply, text));
		}
		guard = guard.declaredAs(declaration().name(), withLoopSettings(guard.settings()), this.context::observers);
		OutputBean.Element element = this.output.usersElement();
		if (this.output.isUsersOwn()) {
			inspectUsersBean(guard, target.getClass());
		}
		else if (element != null) {
			guard = guard.checkingElementsWith(element.bean().guard(), element.levels());
		}
		return guard.withRules(this.context.rules().forType(guard.output().type()));
	}

	/**
	 * Adds the configured settings that the attempt loop applies, such as
	 * {@code max-attempts}. Those work even for a bean that was built without them.
	 */
	private Settings withLoopSettings(Settings own) {
		Settings inEffect = own;
		for (Setting setting : this.output.settings().keySet()) {
			if (setting.isOfTheLoop()) {
				inEffect = inEffect.orElse(setting, configured(setting));
			}
		}
		return inEffect;
	}

	private void inspectUsersBean(Guard guard, Class<?> beanClass) {
		Method deserialize = ReflectionUtils.findMethod(beanClass, "deserialize", String.class);
		boolean boundByUser = deserialize == null
				|| deserialize.getDeclaringClass() != JsonExtractorOutputGuardrail.class;
		this.output.explainingRefusal(() -> {
			guard.output().requireAnnotationsHonored(boundByUser);
			return guard;
		});
		// A subclass that overrides deserialize may read a type that Jackson cannot, so
		// its type is not required to be bindable.
		if (!boundByUser) {
			this.output.requireBindable(guard.output());
		}
		this.output.settings().forEach((setting, configured) -> {
			if (ignores(guard.settings(), setting)) {
				throw notFollowed(configured);
			}
		});
		declaration().schema()
			.filter((schema) -> !schema.text().equals(guard.settings().schema()))
			.ifPresent((schema) -> {
				throw notFollowed(schema.location());
			});
	}

	/**
	 * A value that the bean sets itself beats {@code guardrail.defaults}, as an
	 * annotation's does.
	 */
	private boolean ignores(Settings own, Setting setting) {
		Object wanted = configured(setting);
		if (wanted.equals(own.find(setting))) {
			return false;
		}
		boolean setsItsOwn = !own.reading().plain() && !wanted.equals(own.orElse(setting, wanted).find(setting));
		return !setsItsOwn || declaration().setting(setting.key()).isPresent();
	}

	private InvalidDeclarationException notFollowed(ConfiguredValue configured) {
		String name = declaration().name();
		return new InvalidDeclarationException(configured.source(),
				"the guardrail bean of the output '%s' does not follow %s".formatted(name, configured.key()),
				"Build it from the bean %sBuilder and leave that setting as it is, or remove the setting."
					.formatted(OutputNames.bean(name)));
	}

	private Object configured(Setting setting) {
		return this.context.builders().valueOf(setting, Objects.requireNonNull(this.output.settings().get(setting)));
	}

	private Declaration declaration() {
		return this.output.declaration();
	}

	private InvalidDeclarationException unfit(String fault) {
		return new InvalidDeclarationException(declaration().source(),
				"the bean " + OutputNames.bean(declaration().name()) + " " + fault
						+ ", so it cannot be the guardrail for " + declaration().type().getTypeName(),
				"Rename the bean or the output, or make the bean a JsonExtractorOutputGuardrail of that type.");
	}

}
