package io.github.jsonguardrail.autoconfigure;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

import dev.langchain4j.guardrail.OutputGuardrail;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.aiservice.GuardedMethod;
import io.github.jsonguardrail.internal.declaration.ConfiguredValue;
import io.github.jsonguardrail.internal.declaration.Declaration;
import io.github.jsonguardrail.internal.declaration.InvalidDeclarationException;
import io.github.jsonguardrail.internal.declaration.OutputNames;
import io.github.jsonguardrail.internal.declaration.ServiceMethod;
import io.github.jsonguardrail.internal.loop.Guard;
import io.github.jsonguardrail.internal.loop.GuardHolder;
import io.github.jsonguardrail.internal.output.GuardrailChecker;
import io.github.jsonguardrail.internal.output.OutputType;
import io.github.jsonguardrail.internal.output.ReplyChecker;
import io.github.jsonguardrail.internal.output.Setting;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.util.ReflectionUtils;

/**
 * An output's guardrail bean, whether ours or the user's, as the guard of each method
 * that it is attached to.
 */
final class OutputBean {

	private static final Logger logger = LoggerFactory.getLogger(OutputBean.class);

	private final Declaration declaration;

	private final Map<Setting, ConfiguredValue> settings;

	/** The container's element, where a bean of the user's must check each one. */
	private final @Nullable Element ownElement;

	private final Supplier<JsonExtractorOutputGuardrail.Builder<?>> builder;

	private final boolean replaced;

	private final Supplier<Object> bean;

	/** Any other instance is the user's, or a spy or a proxy of this one. */
	private volatile @Nullable Object built;

	private volatile @Nullable Guard guard;

	OutputBean(Declaration declaration, Map<Setting, ConfiguredValue> settings, @Nullable Element element,
			Supplier<JsonExtractorOutputGuardrail.Builder<?>> builder, boolean replaced, Supplier<Object> bean) {
		this.declaration = declaration;
		this.settings = settings;
		this.ownElement = (element != null && element.bean().replaced) ? element : null;
		this.builder = builder;
		this.replaced = replaced;
		this.bean = bean;
	}

	/**
	 * Builds the guardrail that the declaration describes.
	 */
	JsonExtractorOutputGuardrail<?> build() {
		JsonExtractorOutputGuardrail<?> guardrail = this.builder.get().build();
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
		// No lock: creating a bean takes the bean factory's, and two equal guards do no
		// harm.
		Guard known = this.guard;
		if (known == null) {
			known = createGuard();
			this.guard = known;
		}
		return known;
	}

	GuardedMethod guard(Class<?> service, ServiceMethod method) {
		Guard guard = guardFor(method);
		Supplier<Object> checking = (this.ownElement != null && !this.replaced) ? this.ownElement.bean().bean
				: this.bean;
		return new GuardedMethod(service, method.method(), method.kind(), guard, (OutputGuardrail) checking.get());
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
		Guard derived = own.forType(method.content());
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
		Object instance = this.bean.get();
		if (!(instance instanceof JsonExtractorOutputGuardrail<?>) && !(instance instanceof OutputGuardrail
				&& Proxies.target(instance) instanceof JsonExtractorOutputGuardrail)) {
			throw unfit("is a " + instance.getClass().getName());
		}
		// A mock has no output of its own, and gets the configured one.
		Guard own = Objects.requireNonNullElseGet(Guard.of((GuardHolder) Proxies.target(instance)),
				() -> Guard.of(this.builder.get().build()));
		OutputType<?> output = own.output();
		if (!output.type().equals(this.declaration.resolvedType())) {
			throw unfit("checks " + output.type().toCanonical());
		}
		ConfiguredValue attempts = this.settings.get(Setting.MAX_ATTEMPTS);
		ReplyChecker checker = (instance == this.built) ? output
				: new GuardrailChecker((OutputGuardrail) instance, output);
		Guard created = new Guard(this.declaration.name(), output, checker,
				(attempts != null) ? own.settings().orElse(Setting.MAX_ATTEMPTS, attempts.value()) : own.settings(),
				own.causes());
		if (this.replaced) {
			inspectReplacement(created, Proxies.target(instance).getClass());
			return created;
		}
		return (this.ownElement != null)
				? created.checkingElementsWith(this.ownElement.bean().guard(), this.ownElement.levels()) : created;
	}

	private void inspectReplacement(Guard replacement, Class<?> beanClass) {
		Method deserialize = ReflectionUtils.findMethod(beanClass, "deserialize", String.class);
		// A subclass that binds by its own means may well read what Jackson cannot.
		if (deserialize != null && deserialize.getDeclaringClass() == JsonExtractorOutputGuardrail.class) {
			requireBindable(replacement.output());
		}
		this.settings.forEach((setting, configured) -> {
			if (!configured.value().equals(replacement.settings().get(setting))) {
				logger.warn(
						"The guardrail bean of the output '{}' does not follow {} in {}. To have it do so, build it from the bean {}Builder.",
						this.declaration.name(), setting.key(), configured.source(),
						OutputNames.bean(this.declaration.name()));
			}
		});
	}

	private void requireBindable(OutputType<?> output) {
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
