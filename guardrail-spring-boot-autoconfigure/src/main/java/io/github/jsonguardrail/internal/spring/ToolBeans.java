package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.Module;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.support.AopUtils;
import org.springframework.core.annotation.AnnotatedElementUtils;

import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.ToolCallEvent;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.internal.call.tool.HeldCallStore;
import io.github.jsonguardrail.internal.call.tool.ToolEnvironment;
import io.github.jsonguardrail.internal.call.tool.ToolMethod;
import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.internal.guard.Once;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.guard.TypedRule;

/** Gives the checks of tools what they need from the application's beans. */
final class ToolBeans implements ToolEnvironment {

	private final OutputContext context;

	private final Supplier<Settings> binding;

	private final Supplier<List<ToolRule>> rules;

	private final Supplier<ToolEvents> events;

	private final Supplier<HeldCallStore> store;

	/**
	 * Creates the environment.
	 * @param arguments the settings under {@code guardrail.tools}
	 * @param defaults the settings of {@code guardrail.defaults} that apply to tools
	 */
	ToolBeans(OutputContext context, Settings arguments, Settings defaults) {
		this.context = context;
		// Customizers give their modules, validator and locales to a builder, so a
		// guardrail is built to collect them.
		this.binding = Once.of(() -> {
			JsonExtractorOutputGuardrail<?> guardrail = context.builders().create(Map.class, null, defaults).build();
			Settings customized = GuardrailSeams.guardOf(guardrail).settings();
			return arguments.with("locales", customized.locales().stream().map(Locale::toLanguageTag).toList())
				.with(null, customized.modules(), customized.validator());
		});
		this.rules = Once.of(() -> context.beanFactory().getBeanProvider(ToolRule.class).orderedStream().toList());
		this.events = Once.of(() -> context.beanFactory().getBean(ToolEvents.class));
		this.store = Once.of(() -> context.beanFactory().getBean(HeldCallStore.class));
	}

	@Override
	public Settings binding() {
		return this.binding.get();
	}

	@Override
	public Supplier<List<TypedRule>> outputRules(JavaType type) {
		return this.context.rules().forType(type);
	}

	@Override
	public boolean hasOutputRule(JavaType type) {
		return this.context.rules().types().values().stream().anyMatch((rule) -> TypedRule.reaches(rule, type));
	}

	@Override
	public List<Module> modules() {
		return this.context.builders().modules();
	}

	@Override
	public List<ToolRule> toolRules() {
		return this.rules.get();
	}

	@Override
	public List<CallObserver> observers() {
		return this.context.observers();
	}

	@Override
	public void publish(ToolCallEvent event) {
		this.events.get().publish(event);
	}

	@Override
	public HeldCallStore store() {
		return this.store.get();
	}

	@Override
	public void createSingleton(String bean) {
		if (isSingleton(bean)) {
			this.context.beanFactory().getBean(bean);
		}
	}

	/** Returns whether a name is that of a singleton. An inner bean is none. */
	boolean isSingleton(String bean) {
		return this.context.beanFactory().containsBean(bean) && this.context.beanFactory().isSingleton(bean);
	}

	@Override
	public Object target(Object bean) {
		return Proxies.target(bean);
	}

	@Override
	public @Nullable JsonGuardrail annotationOf(ToolMethod method) {
		return AnnotatedElementUtils.findMergedAnnotation(implementationOf(method), JsonGuardrail.class);
	}

	/** Returns the method that runs in the end, behind any proxy. */
	static Method implementationOf(ToolMethod method) {
		return AopUtils.getMostSpecificMethod(method.declared(), Proxies.target(method.bean()).getClass());
	}

	@Override
	public void warn(String warning) {
		this.context.warn(warning);
	}

}
