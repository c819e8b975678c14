package io.github.jsonguardrail.autoconfigure;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

import dev.langchain4j.service.tool.ToolService;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.internal.aiservice.ServiceInternals;
import io.github.jsonguardrail.internal.declaration.Declarations;
import io.github.jsonguardrail.internal.tool.ToolChecks;
import io.github.jsonguardrail.internal.tool.ToolMethod;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.validation.annotation.Validated;

/**
 * Knows the tools of the services that have been attached. It lists those that are
 * checked, and warns of those whose declarations nothing checks.
 */
final class ToolRegistry {

	private static final Logger logger = LoggerFactory.getLogger(ToolRegistry.class);

	private final OutputContext context;

	private final ToolChecks checks;

	/** The names of the services that have each checked tool. */
	private final Map<String, Set<String>> servicesByTool = new ConcurrentHashMap<>();

	private final Set<Method> checkedMethods = ConcurrentHashMap.newKeySet();

	private final Set<Method> uncheckedMethods = ConcurrentHashMap.newKeySet();

	/** The parameters that are yet to be warned of, which start-up does all at once. */
	private final Set<String> unwarned = new TreeSet<>();

	private boolean started;

	ToolRegistry(OutputContext context, Declarations declarations) {
		this.context = context;
		this.checks = new ToolChecks(declarations.toolSettings(), new ToolBeans(context, declarations.toolDefaults()),
				ServiceInternals::methodOf);
	}

	ToolChecks checks() {
		return this.checks;
	}

	/**
	 * Notes the tools of a service.
	 * @return whether any of them is to be checked
	 */
	boolean register(Object service, Class<?> type) {
		try {
			ToolService tools = ServiceInternals.toolsOf(service);
			Map<String, ToolMethod> methods = this.checks.methodsOf(tools);
			tools.toolExecutors().keySet().forEach((name) -> register(name, methods.get(name), type));
			return this.checks.applyTo(tools);
		}
		catch (IllegalStateException | LinkageError ex) {
			// An application that checks nothing may have any version of LangChain4j. One
			// that checks tools is told of this fault when the service is attached.
			return this.checks.settings().enabled();
		}
	}

	private void register(String name, @Nullable ToolMethod method, Class<?> service) {
		if (this.checks.isChecked(name, method)) {
			this.servicesByTool.computeIfAbsent(name, (absent) -> ConcurrentHashMap.newKeySet()).add(service.getName());
			Optional.ofNullable(method).map(ToolBeans::implementationOf).ifPresent(this.checkedMethods::add);
		}
		else if (method != null && !this.checks.settings().exclude().contains(name)
				&& this.uncheckedMethods.add(method.declared())) {
			noteUnchecked(name, method);
		}
	}

	private void noteUnchecked(String name, ToolMethod method) {
		Object target = Proxies.target(method.bean());
		boolean validatedBySpring = target != method.bean()
				&& AnnotatedElementUtils.hasAnnotation(target.getClass(), Validated.class);
		try {
			List<String> parameters = ToolChecks.parametersToCheck(method.declared(), this.context.builders().modules(),
					!validatedBySpring);
			if (!parameters.isEmpty()) {
				addUnwarned(name + "(" + String.join(", ", parameters) + ")");
			}
		}
		catch (RuntimeException | LinkageError ex) {
			logger.debug("The parameters of the unchecked tool {} cannot be described", name, ex);
		}
	}

	private synchronized void addUnwarned(String parameters) {
		this.unwarned.add(parameters);
		if (this.started) {
			warnOfUnchecked();
		}
	}

	/** Reports, once the application has started, what is declared and checks nothing. */
	synchronized void started() {
		this.started = true;
		warnOfUnchecked();
		String[] rules = this.context.beanFactory().getBeanNamesForType(ToolRule.class, true, false);
		if (rules.length > 0 && !this.checks.settings().enabled() && this.servicesByTool.isEmpty()) {
			this.context.warn(
					"The ToolRule beans %s check nothing, since no tool is checked. Set guardrail.tools.enabled=true, or put @JsonGuardrail on a tool."
						.formatted(List.of(rules)));
		}
	}

	private void warnOfUnchecked() {
		if (!this.unwarned.isEmpty()) {
			this.context.warn(
					"Nothing checks the constraints or @Verbatim on these parameters of tools: %s. Set guardrail.tools.enabled=true, put @JsonGuardrail on the tool, or list it in guardrail.tools.exclude."
						.formatted(String.join(", ", this.unwarned)));
			this.unwarned.clear();
		}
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
