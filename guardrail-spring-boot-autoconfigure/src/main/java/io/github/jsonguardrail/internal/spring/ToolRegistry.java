package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolService;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.support.ScopeNotActiveException;
import org.springframework.util.ClassUtils;

import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.call.tool.ToolChecks;
import io.github.jsonguardrail.internal.call.tool.ToolMethod;
import io.github.jsonguardrail.internal.call.tool.ToolSettings;
import io.github.jsonguardrail.internal.service.ServiceInternals;

/**
 * Knows the tools of the services that have been attached. It lists those that are
 * checked, and reports a name in a property or a rule that fits none of them.
 */
final class ToolRegistry {

	private final OutputContext context;

	private final ToolBeans beans;

	private final ToolChecks checks;

	/** The names of the services that have each checked tool. */
	private final Map<String, Set<String>> servicesByTool = new ConcurrentHashMap<>();

	private final Set<Method> checkedMethods = ConcurrentHashMap.newKeySet();

	/** The names of the services' own tools, checked or not. */
	private final Set<String> names = ConcurrentHashMap.newKeySet();

	private volatile boolean hasProvider;

	ToolRegistry(OutputContext context, Declarations declarations) {
		this.context = context;
		ToolSettings settings = declarations.tools().resolve(!beansOf(ToolRule.class).isEmpty());
		this.beans = new ToolBeans(context, settings.arguments(), declarations.defaultsForTools());
		this.checks = new ToolChecks(settings, this.beans, ServiceInternals::methodOf);
	}

	private List<String> beansOf(Class<?> type) {
		return List
			.of(BeanFactoryUtils.beanNamesForTypeIncludingAncestors(this.context.beanFactory(), type, true, false));
	}

	ToolChecks checks() {
		return this.checks;
	}

	/** Returns a bean's name if it is a singleton's, by which it is found again. */
	@Nullable String singletonNamed(@Nullable String bean) {
		return (bean != null && this.beans.isSingleton(bean)) ? bean : null;
	}

	/**
	 * Notes the tools of a service.
	 * @param singleton the name of the singleton bean that is or has the service, if any
	 * @return whether any of them is to be checked
	 */
	boolean register(Object service, Class<?> type, @Nullable String singleton) {
		ToolService tools;
		try {
			tools = ServiceInternals.toolsOf(service);
			if (!tools.toolProviders().isEmpty()) {
				this.hasProvider = true;
			}
		}
		catch (IllegalStateException | LinkageError ex) {
			// An application that checks nothing may have any version of LangChain4j. One
			// that checks tools is told of this error when the service is attached.
			return this.checks.settings().enabled() || this.checks.settings().holds();
		}
		if (singleton != null && this.checks.settings().holds()) {
			this.checks.holdable().register(singleton, type, tools);
		}
		this.names.addAll(tools.toolExecutors().keySet());
		Map<String, ToolMethod> methods = this.checks.methodsOf(tools);
		for (String name : this.checks.checkedIn(tools)) {
			this.servicesByTool.computeIfAbsent(name, (absent) -> ConcurrentHashMap.newKeySet()).add(type.getName());
			Optional.ofNullable(methods.get(name)).map(ToolBeans::implementationOf).ifPresent(this.checkedMethods::add);
		}
		return this.checks.applyTo(tools);
	}

	/**
	 * Looks, once the application has started, at the tools that properties and rules
	 * name.
	 * @throws InvalidDeclarationException if a name fits no tool
	 */
	void started() {
		requireHoldable(this.checks.settings().alwaysHeld());
		requireKnown("guardrail.tools.exclude", this.checks.settings().exclude());
		requireKnown("guardrail.tools.read-only", this.checks.settings().readOnly());
		List<String> rules = beansOf(ToolRule.class);
		for (String rule : rules) {
			requireKnown("The ToolRule bean '" + rule + "'", toolsOf(rule));
		}
		if (!rules.isEmpty() && !this.checks.settings().enabled() && this.servicesByTool.isEmpty()) {
			this.context.warn(
					"The ToolRule beans %s check nothing, since guardrail.tools.enabled is false and no tool has @JsonGuardrail."
						.formatted(rules));
		}
	}

	private Set<String> toolsOf(String rule) {
		try {
			return this.context.beanFactory().getBean(rule, ToolRule.class).tools();
		}
		catch (ScopeNotActiveException ex) {
			// A rule in a request's scope exists only during a request.
			return Set.of();
		}
	}

	private void requireKnown(String source, Set<String> named) {
		if (this.names.containsAll(named) || this.hasProvider || !beansOf(ToolProvider.class).isEmpty()) {
			return;
		}
		Set<String> known = new TreeSet<>(this.names);
		known.addAll(toolsOfBeans());
		List<String> unknown = named.stream().filter((name) -> !known.contains(name)).sorted().toList();
		if (unknown.isEmpty()) {
			return;
		}
		String problem = "no tool is named " + String.join(" or ", unknown);
		if (known.isEmpty() || isAttacherInjected()) {
			this.context.warn("%s: %s so far. That is right only for a service that is attached later."
				.formatted(source, problem));
		}
		else {
			throw new InvalidDeclarationException(source, problem,
					"Use a name as the model knows it: " + String.join(", ", known) + ".");
		}
	}

	/**
	 * Requires that a guarded service has each tool that needs approval. A misspelt name
	 * would let the real tool run without approval, and so would a service that is no
	 * bean. Lazy beans are created until the tools are found, since any may be a service.
	 */
	private void requireHoldable(Set<String> named) {
		for (String bean : this.context.beanFactory().getBeanDefinitionNames()) {
			if (this.names.containsAll(named)) {
				return;
			}
			Class<?> type = this.context.beanFactory().getType(bean, false);
			if (type != null && type.isInterface()) {
				this.beans.createSingleton(bean);
			}
		}
		List<String> unknown = named.stream().filter((name) -> !this.names.contains(name)).sorted().toList();
		if (!unknown.isEmpty()) {
			String known = this.names.isEmpty() ? "" : ": " + String.join(", ", new TreeSet<>(this.names));
			throw new InvalidDeclarationException("guardrail.tools.approval.tools",
					"no service bean has a @Tool method named " + String.join(" or ", unknown),
					"Use a name as the model knows it" + known
							+ ". Make the service a singleton bean. Wrap a provider's tool in a @Tool method.");
		}
	}

	/** A lazy service, or one that is attached later, may be given these. */
	private List<String> toolsOfBeans() {
		return Stream.of(this.context.beanFactory().getBeanDefinitionNames())
			.flatMap((bean) -> Stream.ofNullable(this.context.beanFactory().getType(bean, false)))
			.flatMap((type) -> BeanMethods.of(ClassUtils.getUserClass(type)))
			.filter((method) -> method.isAnnotationPresent(Tool.class))
			.map(ToolSpecifications::toolNameFrom)
			.toList();
	}

	private boolean isAttacherInjected() {
		return beansOf(JsonGuardrailAttacher.class).stream()
			.anyMatch((attacher) -> this.context.beanFactory().getDependentBeans(attacher).length > 0);
	}

	/** Returns whether a {@code @Tool} method, or one that overrides it, is checked. */
	boolean isChecked(Method tool) {
		return this.checks.settings().enabled() || this.checkedMethods.stream()
			.anyMatch((checked) -> tool.getDeclaringClass().isAssignableFrom(checked.getDeclaringClass())
					&& tool.getName().equals(checked.getName()));
	}

	Map<String, Set<String>> servicesByTool() {
		return this.servicesByTool;
	}

}
