package io.github.jsonguardrail.autoconfigure;

import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import dev.langchain4j.guardrail.OutputGuardrail;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.aiservice.GuardedMethod;
import io.github.jsonguardrail.internal.aiservice.ReturnValueCheck;
import io.github.jsonguardrail.internal.declaration.ConfiguredValue;
import io.github.jsonguardrail.internal.declaration.Declaration;
import io.github.jsonguardrail.internal.declaration.InvalidDeclarationException;
import io.github.jsonguardrail.internal.declaration.OutputNames;
import io.github.jsonguardrail.internal.declaration.ServiceMethod;
import io.github.jsonguardrail.internal.loop.Guard;
import io.github.jsonguardrail.internal.loop.GuardHolder;
import io.github.jsonguardrail.internal.output.Lazy;
import io.github.jsonguardrail.internal.output.OutputType;
import io.github.jsonguardrail.internal.output.RetryModels;
import io.github.jsonguardrail.internal.output.Setting;
import io.github.jsonguardrail.internal.output.Settings;
import io.github.jsonguardrail.internal.type.MethodConstraints;
import org.jspecify.annotations.Nullable;

import org.springframework.util.ReflectionUtils;

/**
 * An output's guardrail bean, whether ours or the user's, as the guard of each method
 * that it is attached to.
 */
final class OutputBean {

	private final Declaration declaration;

	private final Map<Setting, ConfiguredValue> settings;

	/** The container's element, where a bean of the user's must check each one. */
	private final @Nullable Element ownElement;

	private final String beanName;

	private final boolean replaced;

	private final OutputContext context;

	/** Any other instance is the user's, or a spy or a proxy of this one. */
	private volatile @Nullable Object built;

	private final Lazy<Guard> guard = new Lazy<>(() -> withRuleBeans(createGuard()));

	OutputBean(Declaration declaration, Map<Setting, ConfiguredValue> settings, @Nullable Element element,
			@Nullable String replacement, OutputContext context) {
		this.declaration = declaration;
		this.settings = settings;
		this.ownElement = (element != null && element.bean().replaced) ? element : null;
		this.beanName = (replacement != null) ? replacement : OutputNames.bean(declaration.name());
		this.replaced = replacement != null;
		this.context = context;
	}

	String beanName() {
		return this.beanName;
	}

	/**
	 * Returns each setting's value in effect, and for a model the name that was
	 * configured.
	 */
	Map<String, @Nullable Object> describeSettings() {
		Map<String, @Nullable Object> described = new LinkedHashMap<>();
		for (Setting setting : Setting.values()) {
			Object value = guard().settings().find(setting);
			ConfiguredValue configured = this.settings.get(setting);
			described.put(setting.key(),
					!(value instanceof RetryModels models) ? value
							: (configured != null && models.equals(configured(setting))) ? configured.value()
									: "(set on the builder)");
		}
		described.put("attach", this.declaration.isAttached());
		return described;
	}

	private Object bean() {
		return this.context.beanFactory().getBean(this.beanName);
	}

	JsonExtractorOutputGuardrail.Builder<?> builder() {
		return this.context.builders().create(this.declaration.type(), this.settings);
	}

	/**
	 * Builds the guardrail that the declaration describes.
	 */
	JsonExtractorOutputGuardrail<?> build() {
		JsonExtractorOutputGuardrail<?> guardrail = builder().build();
		if (this.ownElement == null) {
			requireBindable(Objects.requireNonNull(Guard.of(guardrail)).output());
		}
		this.built = guardrail;
		return guardrail;
	}

	/**
	 * Returns the guard for the declared type itself.
	 */
	Guard guard() {
		return this.guard.get();
	}

	GuardedMethod guard(Class<?> service, ServiceMethod method) {
		Guard guard = guardFor(method);
		MethodConstraints constraints = MethodConstraints.of(method.method(), guard.output()::bound);
		if (constraints != null) {
			constraints.warnings().forEach(this.context::warn);
			constraints.faults().stream().findFirst().ifPresent((fault) -> {
				throw new InvalidDeclarationException(method.toString(), fault, "Correct the method's annotations.");
			});
			guard = guard.constrainedBy(constraints.slot(),
					constraints.checked() ? ReturnValueCheck.of(constraints, guard.settings().validator()) : null);
		}
		Class<?> missing = guard.settings().retryModels().missingFor(method.kind().streams());
		if (missing != null) {
			throw new InvalidDeclarationException(method.toString(),
					"retry.model of the output '" + this.declaration.name() + "' names no " + missing.getSimpleName()
							+ ", which this method needs",
					"Name two beans there: one blocking model and one streaming.");
		}
		OutputBean checking = (this.ownElement != null && !this.replaced) ? this.ownElement.bean() : this;
		return new GuardedMethod(service, method.method(), method.kind(), guard, (OutputGuardrail) checking.bean());
	}

	private Guard withRuleBeans(Guard plain) {
		return plain.with(plain.settings().withRules(this.context.rules().forType(plain.output().type())));
	}

	/**
	 * Returns the guard for a method, which may return the declared type in containers,
	 * or with type arguments.
	 */
	private Guard guardFor(ServiceMethod method) {
		Guard own = guard();
		if (method.returnsText() || method.layers().get(0).equals(this.declaration.resolvedType())) {
			return own;
		}
		int levels = method.levelsAround(this.declaration.resolvedType());
		Guard derived = withRuleBeans(own.forType(method.content()));
		if (!this.replaced) {
			if (this.ownElement != null) {
				return derived.checkingElementsWith(this.ownElement.bean().guard(), levels + this.ownElement.levels());
			}
			requireBindable(derived.output());
			return derived;
		}
		if (!method.layers().get(levels).equals(this.declaration.resolvedType())) {
			throw new InvalidDeclarationException(this.declaration.source(),
					"its guardrail bean binds the type without type arguments, but " + method + " returns "
							+ method.content().getTypeName(),
					"Declare the output, and the bean, with those type arguments.");
		}
		return derived.checkingElementsWith(own, levels);
	}

	private Guard createGuard() {
		Object instance = bean();
		if (!(instance instanceof JsonExtractorOutputGuardrail<?>) && !(instance instanceof OutputGuardrail
				&& Proxies.target(instance) instanceof JsonExtractorOutputGuardrail)) {
			throw unfit("is a " + instance.getClass().getName());
		}
		// A mock has no output of its own, and gets the configured one.
		GuardHolder target = (GuardHolder) Proxies.target(instance);
		Guard own = Objects.requireNonNullElseGet(Guard.of(target), () -> Guard.of(builder().build()));
		OutputType<?> output = own.output();
		if (!output.type().equals(this.declaration.resolvedType())) {
			throw unfit("checks " + output.type().toCanonical());
		}
		Settings inEffect = own.settings();
		for (Setting setting : this.settings.keySet()) {
			inEffect = setting.isOfTheLoop() ? inEffect.orElse(setting, configured(setting)) : inEffect;
		}
		Guard created = ((instance == this.built) ? own : own.checkingWith((OutputGuardrail) instance, target))
			.named(this.declaration.name(), this.context.observers())
			.with(inEffect);
		if (this.replaced) {
			inspectReplacement(created, target.getClass());
			return created;
		}
		return (this.ownElement != null)
				? created.checkingElementsWith(this.ownElement.bean().guard(), this.ownElement.levels()) : created;
	}

	private Object configured(Setting setting) {
		return this.context.builders().valueOf(setting, Objects.requireNonNull(this.settings.get(setting)));
	}

	private void inspectReplacement(Guard replacement, Class<?> beanClass) {
		Method deserialize = ReflectionUtils.findMethod(beanClass, "deserialize", String.class);
		// A subclass that binds by its own means may well read what Jackson cannot.
		if (deserialize != null && deserialize.getDeclaringClass() == JsonExtractorOutputGuardrail.class) {
			requireBindable(replacement.output());
		}
		this.settings.forEach((setting, configured) -> {
			if (!configured(setting).equals(replacement.settings().find(setting))) {
				this.context.warn(
						"The guardrail bean of the output '%s' does not follow %s in %s. To have it do so, build it from the bean %sBuilder."
							.formatted(this.declaration.name(), setting.key(), configured.source(),
									OutputNames.bean(this.declaration.name())));
			}
		});
	}

	private void requireBindable(OutputType<?> output) {
		if (output.isPlain()) {
			return;
		}
		output.bound().warnings().forEach(this.context::warn);
		List<String> faults = output.bound().faults();
		if (!faults.isEmpty()) {
			throw new InvalidDeclarationException(this.declaration.source(),
					"no reply could be bound to " + output.type().toCanonical() + ", because "
							+ String.join("; ", faults),
					"Change the type so that Jackson 2 can create it, or add a module for it with a JsonGuardrailCustomizer bean.");
		}
	}

	private InvalidDeclarationException unfit(String fault) {
		return new InvalidDeclarationException(this.declaration.source(),
				"the bean " + OutputNames.bean(this.declaration.name()) + " " + fault
						+ ", so it cannot be the guardrail for " + this.declaration.type().getTypeName(),
				"Rename the bean or the output, or make the bean a JsonExtractorOutputGuardrail of that type.");
	}

	/**
	 * The output of a container's element, and the number of containers around it.
	 */
	record Element(OutputBean bean, int levels) {
	}

}
