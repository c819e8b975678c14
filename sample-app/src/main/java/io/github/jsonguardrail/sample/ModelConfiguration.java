package io.github.jsonguardrail.sample;

import java.util.List;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.openai.OpenAiChatModel;

import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(ModelProperties.class)
class ModelConfiguration {

	@Bean
	ChatModel chatModel(ModelProperties model, List<ChatModelListener> listeners) {
		if (model.isScripted()) {
			return new ScriptedModel(listeners);
		}
		return OpenAiChatModel.builder()
			.baseUrl(model.baseUrl())
			.modelName(model.name())
			.apiKey(model.apiKey())
			.listeners(listeners)
			.build();
	}

}
