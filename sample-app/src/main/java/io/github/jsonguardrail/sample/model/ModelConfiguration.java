package io.github.jsonguardrail.sample.model;

import java.util.List;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel.OpenAiStreamingChatModelBuilder;

import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(ModelProperties.class)
class ModelConfiguration {

	@Bean
	ChatModel chatModel(ModelProperties model, List<Script> scripts, List<ChatModelListener> listeners) {
		if (model.isScripted()) {
			return new ScriptedModel(scripts, listeners);
		}
		return OpenAiChatModel.builder()
			.baseUrl(model.baseUrl())
			.modelName(model.name())
			.apiKey(model.apiKey())
			.temperature(model.temperature())
			.timeout(ModelProperties.TIME_LIMIT)
			.supportedCapabilities(model.capabilities())
			.strictJsonSchema(true)
			.listeners(listeners)
			.build();
	}

	@Bean
	StreamingChatModel streamingChatModel(ModelProperties model, List<Script> scripts,
			List<ChatModelListener> listeners) {
		if (model.isScripted()) {
			return new ScriptedStreamingModel(new ScriptedModel(scripts, listeners), model.pause());
		}
		OpenAiStreamingChatModelBuilder builder = OpenAiStreamingChatModel.builder()
			.baseUrl(model.baseUrl())
			.modelName(model.name())
			.apiKey(model.apiKey())
			.temperature(model.temperature())
			.timeout(ModelProperties.TIME_LIMIT)
			.strictJsonSchema(true)
			.listeners(listeners);
		return new ServerStreamingModel(builder, model.capabilities());
	}

}
