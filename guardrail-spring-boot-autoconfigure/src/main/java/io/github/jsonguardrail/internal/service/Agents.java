package io.github.jsonguardrail.internal.service;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;

import dev.langchain4j.service.AiServiceContext;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Guards the agents of {@code langchain4j-agentic}, which hide their AI services behind
 * proxies of their own. That library is optional, so its classes are known only by name.
 *
 * @param plans the guarded methods of an interface
 * @param declared whether there is an output for a type
 * @param attach guards one AI service, and tells whether there was anything to guard
 */
public record Agents(Function<Class<?>, List<GuardedMethod>> plans, Predicate<Type> declared,
		Predicate<Object> attach) {

	private static final Logger logger = LoggerFactory.getLogger(Agents.class);

	private static final String PACKAGE = "dev.langchain4j.agentic.";

	public static boolean isAgent(Object candidate) {
		return Proxy.isProxyClass(candidate.getClass())
				&& Proxy.getInvocationHandler(candidate).getClass().getName().startsWith(PACKAGE);
	}

	/**
	 * Guards an agent, or the steps of a workflow at any depth.
	 * @return the methods that are now guarded
	 * @throws UnguardableAgentException if a declared check would not run
	 * @throws IllegalStateException if the library lacks a class or field that is needed
	 */
	public List<GuardedMethod> guard(Object agent) {
		InvocationHandler handler = Proxy.getInvocationHandler(agent);
		Class<?> type = agent.getClass().getInterfaces()[0];
		List<GuardedMethod> wanted = this.plans.apply(type);
		if (isInstance(handler, "agent.AgentInvocationHandler")) {
			if (wanted.isEmpty()) {
				requireTyped(handler);
			}
			if (guardService(handler)) {
				guardRebuilds(handler, agent.getClass());
			}
			return wanted;
		}
		if (isInstance(handler, "internal.PlannerBasedInvocationHandler")) {
			return guardWorkflow(handler, type, wanted);
		}
		// Any other agent, such as a client of a remote one, has no model here.
		wanted.forEach((method) -> reportUnguarded(method, false));
		return List.of();
	}

	private static boolean isInstance(InvocationHandler handler, String className) {
		return Members.classNamed(PACKAGE + className, handler.getClass()).isInstance(handler);
	}

	private List<GuardedMethod> guardWorkflow(InvocationHandler workflow, Class<?> type, List<GuardedMethod> wanted) {
		warnIfSupervisor(workflow, type);
		boolean hasOutputFunction = Members.read(workflow, "output") != null;
		List<GuardedMethod> guarded = ((List<?>) Members.read(workflow, "subagents")).stream()
			.map((executor) -> Members.read(executor, "agent"))
			.filter(Objects::nonNull)
			.filter(Agents::isAgent)
			.flatMap((step) -> guard(step).stream())
			.toList();
		wanted.stream()
			.filter((method) -> guarded.stream().noneMatch((step) -> checksTheSame(step, method)))
			.forEach((method) -> reportUnguarded(method, hasOutputFunction));
		return guarded;
	}

	private static boolean checksTheSame(GuardedMethod step, GuardedMethod workflow) {
		return !Collections.disjoint(Layers.of(step.guard().type()), Layers.of(workflow.guard().type()));
	}

	/**
	 * A supervisor builds the AI service that plans its steps anew in each run, in
	 * private code where nothing can be attached to it.
	 */
	private static void warnIfSupervisor(InvocationHandler workflow, Class<?> type) {
		Object planner = Members.read(workflow, "defaultPlannerInstance");
		if (planner != null && planner.getClass().getName().equals(PACKAGE + "supervisor.SupervisorPlanner")) {
			logger.warn(
					"The planner of the supervisor {} is not guarded: LangChain4j itself reads the model's choice of the next agent and its arguments. The agents that it calls are guarded as usual.",
					type.getName());
		}
	}

	/**
	 * Fails for a workflow's method that no guarded step answers. Where the workflow's
	 * own output function makes the value, no model wrote it, so a warning is enough.
	 */
	private static void reportUnguarded(GuardedMethod method, boolean hasOutputFunction) {
		if (!hasOutputFunction || method.method().isAnnotationPresent(JsonGuardrail.class)) {
			throw new UnguardableAgentException(method
					+ " is not guarded: it calls no model itself, and none of its steps is a guarded agent of that type",
					"Let the step that asks the model return the type.");
		}
		logger.warn("The value of {} is made by the workflow's output function, and only a model's answer is checked",
				method);
	}

	private void requireTyped(InvocationHandler handler) {
		AiServiceContext context = Members.read(handler, AiServiceContext.class);
		if (context.aiServiceClass.getName().startsWith(PACKAGE) && context.returnType != null
				&& this.declared.test(context.returnType)) {
			throw new UnguardableAgentException("an untyped agent has no method that returns "
					+ context.returnType.getTypeName() + ", so it cannot be guarded",
					"Build it from an interface that has one.");
		}
	}

	private boolean guardService(InvocationHandler handler) {
		Object service = Members.read(handler, "agent");
		if (!this.attach.test(service)) {
			return false;
		}
		// An agent with a model provider gives its service a new model at each call, so
		// what the provider returns must be wrapped too.
		for (String field : List.of("chatModelProvider", "streamingChatModelProvider")) {
			Members.<Function<Object, Object>>update(handler, field, (provider) -> (provider == null) ? null
					: provider.andThen(ServiceGuards.modelGuard(service, field.startsWith("streaming"))));
		}
		return true;
	}

	/**
	 * An agent that takes context from others is built anew for each run of its workflow.
	 */
	private void guardRebuilds(InvocationHandler handler, Class<?> proxy) {
		if ((boolean) Members.read(handler, "agenticScopeDependent")) {
			Members.<Function<InvocationHandler, Object>>update(Members.read(handler, "builder"),
					"agentInstanceFactory", (factory) -> (rebuilt) -> {
						guardService(rebuilt);
						return (factory != null) ? factory.apply(rebuilt)
								: Proxy.newProxyInstance(proxy.getClassLoader(), proxy.getInterfaces(), rebuilt);
					});
		}
	}

}
