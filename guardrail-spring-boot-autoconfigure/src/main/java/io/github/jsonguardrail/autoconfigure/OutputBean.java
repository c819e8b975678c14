package io.github.jsonguardrail.autoconfigure;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

import dev.langchain4j.guardrail.OutputGuardrail;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.output.GuardrailAccess;
import io.github.jsonguardrail.internal.output.Output;
import io.github.jsonguardrail.internal.output.Settings;
import io.github.jsonguardrail.internal.service.Guard;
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

	private final Map<String, Setting> settings;

	/** The container's element, where a bean of the user's must check each one. */
	private final @Nullable Element ownElement;

	private final Supplier<JsonExtractorOutputGuardrail.Builder<?>> builder;

	private final boolean replaced;

	private final Supplier<Object> bean;

	private volatile @Nullable Guard guard;

	OutputBean(Declaration declaration, Map<String, Setting> settings, @Nullable Element element,
			Supplier<JsonExtractorOutputGuardrail.Builder<?>> builder, boolean replaced, Supplier<Object> bean) {
		this.declaration = declaration;
		this.settings = settings;
		this.ownElement = (element != null && element.bean().replaced) ? element : null;
		this.builder = builder;
		this.replaced = replaced;
		this.bean = bean;
	}

	Declaration declaration() {
		return this.declaration;
	}

	/**
	 * Builds the guardrail that the declaration describes.
	 */
	JsonExtractorOutputGuardrail<?> build() {
		JsonExtractorOutputGuardrail<?> guardrail = this.builder.get().build();
		if (this.ownElement == null) {
			requireBindable(Objects.requireNonNull(GuardrailAccess.get().outputOf(guardrail)));
		}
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

	/**
	 * Returns the guard for a method, which may return the declared type in containers,
	 * or with type arguments.
	 */
	Guard guardFor(ServiceMethod method) {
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
		Output<?> output = outputOf(instance);
		if (!output.type().equals(this.declaration.resolvedType())) {
			throw unfit("checks " + output.type().toCanonical());
		}
		Setting configured = this.settings.get("max-attempts");
		int maxAttempts = Objects.requireNonNullElse(output.settings().maxAttempts(),
				(configured != null) ? (Integer) configured.value() : Settings.DEFAULT_MAX_ATTEMPTS);
		Guard created = new Guard(this.declaration.name(), (OutputGuardrail) instance, output, maxAttempts);
		if (this.replaced) {
			inspectReplacement(created, Proxies.target(instance).getClass());
			return created;
		}
		return (this.ownElement != null)
				? created.checkingElementsWith(this.ownElement.bean().guard(), this.ownElement.levels()) : created;
	}

	/**
	 * A mock has no output of its own, and gets the configured one.
	 */
	private Output<?> outputOf(Object instance) {

		Output<?> output = GuardrailAccess.get().outputOf((OutputGuardrail) Proxies.target(instance));
		return (output != null) ? output
				: Objects.requireNonNull(GuardrailAccess.get().outputOf(this.builder.get().build()));
	}

	private void inspectReplacement(Guard replacement, Class<?> beanClass) {
		Method deserialize = ReflectionUtils.findMethod(beanClass, "deserialize", String.class);
		// A subclass that binds by its own means may well read what Jackson cannot.
		if (deserialize != null && deserialize.getDeclaringClass() == JsonExtractorOutputGuardrail.class) {
			requireBindable(replacement.output());
		}
		Setting.inEffect(replacement).forEach((key, value) -> {
			Setting configured = this.settings.get(key);
			if (configured != null && !configured.value().equals(value)) {
				logger.warn(
						"The guardrail bean of the output '{}' does not follow {} in {}. To have it do so, build it from the bean {}Builder.",
						this.declaration.name(), key, configured.source(), Names.bean(this.declaration.name()));
			}
		});
	}

	private void requireBindable(Output<?> output) {
		List<String> faults = output.faults();
		if (!faults.isEmpty()) {
			throw new InvalidDeclarationException(this.declaration.source(),
					"no reply could be bound to " + output.type().toCanonical() + ", because "
							+ String.join("; ", faults),
					"Change the type so that Jackson 2 can create it, or add a module for it with a JsonGuardrailCustomizer bean.");
		}
	}

	private InvalidDeclarationException unfit(String fault) {
		return new InvalidDeclarationException(this.declaration.source(),
				"the bean " + Names.bean(this.declaration.name()) + " " + fault + ", so it cannot be the guardrail for "
						+ this.declaration.type().getTypeName(),
				"Rename the bean or the output, or make the bean a JsonExtractorOutputGuardrail of that type.");
	}

	/**
	 * The output of a container's element, and the number of containers around it.
	 */
	record Element(OutputBean bean, int levels) {
	}

}
