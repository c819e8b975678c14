package io.github.jsonguardrail.sample;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class SupportDeskConfiguration {

	/**
	 * The tool is no bean, since LangChain4j's starter would then give it to the
	 * {@link InvoiceReader} too.
	 */
	@Bean
	SupportDesk supportDesk(ChatModel model) {
		return AiServices.builder(SupportDesk.class)
			.chatModel(model)
			.tools(new Refunds())
			.toolArgumentsErrorHandler(ToolArgumentsErrorHandler.sendExceptionMessageToLlm())
			.toolExecutionErrorHandler(ToolExecutionErrorHandler.failInvocationUnlessVisibleToLlm())
			.build();
	}

}
