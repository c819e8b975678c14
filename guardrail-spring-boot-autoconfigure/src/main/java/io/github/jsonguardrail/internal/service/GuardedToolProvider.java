package io.github.jsonguardrail.internal.service;

import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import org.jspecify.annotations.Nullable;

/** Stands in for a tool provider, and guards each tool as it is provided. */
record GuardedToolProvider(ToolProvider provider, InvocationTracker calls) implements ToolProvider {

	@Override
	public @Nullable ToolProviderResult provideTools(ToolProviderRequest request) {
		ToolProviderResult provided = this.calls.endingOnFatalError(request.invocationContext().invocationId(),
				() -> this.provider.provideTools(request));
		return (provided != null)
				? new ToolProviderResult(provided.aiServiceTools().stream().map(this.calls.tools()::guard).toList())
				: null;
	}

	@Override
	public boolean isDynamic() {
		return this.provider.isDynamic();
	}

}
