package io.github.jsonguardrail.sample.desk;

import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class SupportDeskConfiguration {

	/** A held call is stored with this bean's name, so keep it while refunds wait. */
	@Bean
	SupportDesk supportDesk(ChatModel model, Refunds refunds, ChatMemoryStore memories) {
		return AiServices.builder(SupportDesk.class)
			.chatModel(model)
			.chatMemoryProvider((customer) -> MessageWindowChatMemory.builder()
				.id(customer)
				.chatMemoryStore(memories)
				.maxMessages(40)
				.alwaysKeepSystemMessageFirst(true)
				.build())
			.tools(refunds)
			.maxToolCallingRoundTrips(10)
			.toolArgumentsErrorHandler(ToolArgumentsErrorHandler.sendExceptionMessageToLlm())
			.toolExecutionErrorHandler(ToolExecutionErrorHandler.failInvocationUnlessVisibleToLlm())
			.build();
	}

}
