package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.internal.Utils;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecution;
import io.github.jsonguardrail.internal.guard.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * Calls a {@code @CompensateFor} method with the values that its tool got. LangChain4j
 * would bind them anew: a {@code BigDecimal} through a {@code double}, and a date not as
 * the model was told to write it.
 */
final class CompensatingMethod {

	private CompensatingMethod() {
	}

	/**
	 * Returns the method that undoes a tool, or null where it takes a
	 * {@code ToolExecution} and so has nothing to bind.
	 * @param tools the service's tools, on whose objects LangChain4j looks for it
	 */
	static @Nullable ToolMethod find(String tool, Collection<ToolMethod> tools) {
		for (ToolMethod sibling : tools) {
			for (Method method : Utils.allConcreteMethods(sibling.bean().getClass())) {
				Method declared = Utils.getAnnotatedMethod(method, CompensateFor.class).orElse(null);
				if (declared != null && declared.getAnnotation(CompensateFor.class).value().equals(tool)
						&& !List.of(declared.getParameterTypes()).equals(List.of(ToolExecution.class))) {
					return new ToolMethod(sibling.bean(), declared, declared, true);
				}
			}
		}
		return null;
	}

	/** Binds the arguments afresh, since the tool may have changed its own objects. */
	static CompletableFuture<Void> call(ToolMethod undo, MethodTool tool, ToolExecutionRequest request,
			InvocationContext invocation) {
		// These arguments were accepted when the tool ran.
		Verdict.Accepted bound = (Verdict.Accepted) tool.bind(tool.description().read(request.arguments()), invocation);
		MethodInvoker invoker = new MethodInvoker(undo, ((MethodArguments) bound.value()).values());
		return CurrentInvocation.callWith(invocation, () -> invoker.executeAsync(request, invocation))
			.thenApply((result) -> null);
	}

}
