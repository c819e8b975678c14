package io.github.jsonguardrail.evaluation;

import java.util.Map;
import java.util.function.Consumer;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProviderResult;

import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * An AI service that gets each task's tool from a provider, as it would from an MCP
 * server. It is either bare, or a bean that the starter guards.
 */
final class ToolContender {

	private static final String TOOLS = "tools";

	private final Assistant assistant;

	private final String toolResult;

	ToolContender(Setup setup, String toolResult, String... properties) {
		this.assistant = setup.contender().equals("starter")
				? setup.start(Application.class, Map.of("guardrail.tools.max-attempts", setup.attempts()), properties)
					.getBean(Assistant.class)
				: assistant(setup.langChain4jModel());
		this.toolResult = toolResult;
	}

	/**
	 * Asks a question, and hands the arguments of each run of its tool to a consumer.
	 */
	void ask(String question, String specification, Consumer<String> runs) {
		ToolExecutor executor = (request, memoryId) -> {
			runs.accept(request.arguments());
			return this.toolResult;
		};
		this.assistant.ask(question, InvocationParameters.from(TOOLS,
				ToolProviderResult.builder().add(ToolSpecification.fromJson(specification), executor).build()));
	}

	private static Assistant assistant(ChatModel model) {
		return AiServices.builder(Assistant.class)
			.chatModel(model)
			.toolProvider((request) -> request.invocationParameters().get(TOOLS))
			.build();
	}

	interface Assistant {

		@UserMessage("{{question}}")
		String ask(@V("question") String question, InvocationParameters parameters);

	}

	@Configuration(proxyBeanMethods = false)
	@EnableAutoConfiguration
	static class Application {

		@Bean
		Assistant assistant(ChatModel model) {
			return ToolContender.assistant(model);
		}

	}

}
