package io.github.jsonguardrail.internal.service;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolService;

/**
 * LangChain4j's tool service, with the parts that it keeps private.
 *
 * @param service the tool service
 * @param providers its own set of providers, and not a copy
 * @param compensations its own map of what rolls back each tool, and not a copy
 * @param unknownToolStrategy what answers a call to a tool that does not exist
 */
record ToolServiceParts(ToolService service, Set<ToolProvider> providers,
		Map<String, BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>>> compensations,
		Function<ToolExecutionRequest, ToolExecutionResultMessage> unknownToolStrategy) {

}
