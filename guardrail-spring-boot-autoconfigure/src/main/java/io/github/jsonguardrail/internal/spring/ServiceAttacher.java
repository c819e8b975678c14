package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.call.tool.HeldCallRunner;
import io.github.jsonguardrail.internal.call.tool.UncheckableToolException;
import io.github.jsonguardrail.internal.service.Agents;
import io.github.jsonguardrail.internal.service.CallSources;
import io.github.jsonguardrail.internal.service.GuardedMethod;
import io.github.jsonguardrail.internal.service.ServiceGuards;
import io.github.jsonguardrail.internal.service.ServiceInternals;
import io.github.jsonguardrail.internal.service.UnguardableAgentException;

/**
 * Attaches the declared guardrails to AI services and agents, whether or not they are
 * beans.
 */
public final class ServiceAttacher {

	private static final Logger logger = LoggerFactory.getLogger(JsonGuardrailAttacher.class);

	private final OutputRegistry registry;

	/**
	 * The guarded methods of each interface. They are cached because an application may
	 * build a new service for each request.
	 */
	private final Map<Class<?>, List<GuardedMethod>> plans = new ConcurrentHashMap<>();

	private final Set<String> reported = ConcurrentHashMap.newKeySet();

	public ServiceAttacher(OutputRegistry registry) {
		this.registry = registry;
	}

	public static boolean isGuardable(Object target) {
		return ServiceInternals.isAiService(target) || Agents.isAgent(target);
	}

	public void attach(Object target, @Nullable String beanName) {
		if (Agents.isAgent(target)) {
			try {
				new Agents(this::planOf, this.registry::declares, (service) -> attachToService(service, beanName))
					.guard(target);
			}
			catch (UnguardableAgentException ex) {
				throw new InvalidDeclarationException(
						"The agent "
								+ Objects.requireNonNullElse(beanName, target.getClass().getInterfaces()[0].getName()),
						String.valueOf(ex.getMessage()), ex.remedy(), ex);
			}
		}
		else {
			attachToService(target, beanName);
		}
	}

	private List<GuardedMethod> planOf(Class<?> type) {
		// This avoids computeIfAbsent, since a guardrail bean may itself need an AI
		// service, which would lead back here.
		List<GuardedMethod> methods = this.plans.get(type);
		if (methods == null) {
			methods = this.registry.guardedMethodsOf(type);
			this.plans.put(type, methods);
		}
		return methods;
	}

	/** Returns whether the service has anything to guard. */
	private boolean attachToService(Object service, @Nullable String beanName) {
		Class<?> type = service.getClass().getInterfaces()[0];
		List<GuardedMethod> methods = planOf(type);
		ToolRegistry tools = this.registry.tools();
		String singleton = tools.singletonNamed(beanName);
		boolean checksTools = tools.register(service, type, singleton);
		if (!checksTools) {
			warnOfIdleSources(type, methods);
		}
		if (methods.isEmpty() && !checksTools) {
			return false;
		}
		String name = type.getName() + ((beanName != null) ? " (bean '" + beanName + "')" : "");
		try {
			ServiceGuards.attach(service, methods, tools.checks(), singleton);
		}
		catch (UncheckableToolException ex) {
			throw new InvalidDeclarationException(name, ex.problem(), ex.remedy(), ex);
		}
		catch (InvalidDeclarationException ex) {
			throw ex;
		}
		catch (IllegalArgumentException ex) {
			throw new InvalidDeclarationException(name, String.valueOf(ex.getMessage()),
					"Give the methods different names.", ex);
		}
		catch (IllegalStateException | LinkageError ex) {
			throw new InvalidDeclarationException(name, "the service cannot be guarded. " + ex.getMessage(),
					"Use a LangChain4j and a JVM that this starter supports, such as LangChain4j 1.24.0.", ex);
		}
		if (this.reported.add(name)) {
			Stream<String> answers = methods.stream()
				.map((method) -> method.method().getName() + " with " + OutputNames.bean(method.guard().name()))
				.distinct();
			logger.info("Guarding {}: {}", name,
					Stream.concat(answers, checksTools ? Stream.of("tool calls") : Stream.empty())
						.collect(Collectors.joining(", ")));
		}
		return true;
	}

	private void warnOfIdleSources(Class<?> type, List<GuardedMethod> guarded) {
		for (Method method : type.getMethods()) {
			if (!CallSources.markedIn(method).isEmpty()
					&& guarded.stream().noneMatch((other) -> other.method().equals(method))
					&& this.reported.add(method.toString())) {
				logger.warn(
						"@Source on {}.{} has no effect, since neither its answer nor its tool calls have values to look for.",
						type.getName(), method.getName());
			}
		}
	}

	/** Returns what takes a held call back to its tool. */
	public HeldCallRunner heldCalls() {
		return this.registry.tools().checks().holdable();
	}

	/** Returns the names of the services that have each checked tool. */
	Map<String, Set<String>> checkedTools() {
		return this.registry.tools().servicesByTool();
	}

	/**
	 * Returns the guarded methods of the services that exist so far.
	 */
	Stream<GuardedMethod> guardedMethods() {
		return this.plans.values().stream().flatMap(List::stream);
	}

}
