package io.github.jsonguardrail.internal.call.provider;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.ollama.OllamaStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.AiServices;

/**
 * A real client, and the wire format that it speaks.
 */
enum Provider {

	OPENAI("/messages", "assistant", "/response_format/json_schema/schema") {
		@Override
		ChatModel blocking(String url, String name, Set<Capability> capabilities) {
			return OpenAiChatModel.builder()
				.baseUrl(url)
				.apiKey("key")
				.modelName(name)
				.maxRetries(0)
				.supportedCapabilities(capabilities)
				.strictJsonSchema(true)
				.build();
		}

		@Override
		StreamingChatModel streaming(String url, String name) {
			return OpenAiStreamingChatModel.builder().baseUrl(url).apiKey("key").modelName(name).build();
		}

		@Override
		String body(String text) {
			return fill(
					"{`choices`:[{`message`:{`role`:`assistant`,`content`:%s},`finish_reason`:`stop`}],`usage`:{`prompt_tokens`:10,`completion_tokens`:5,`total_tokens`:15}}",
					text);
		}

		@Override
		String events(String text) {
			return pieces("data: {`choices`:[{`delta`:{`content`:%s}}]}\n\n", text) + fill(
					"data: {`choices`:[{`delta`:{},`finish_reason`:`stop`}],`usage`:{`prompt_tokens`:10,`completion_tokens`:5,`total_tokens`:15}}\n\ndata: [DONE]\n\n",
					"");
		}
	},

	ANTHROPIC("/messages", "assistant", "/output_config/format/schema") {
		@Override
		ChatModel blocking(String url, String name, Set<Capability> capabilities) {
			return AnthropicChatModel.builder()
				.baseUrl(url)
				.apiKey("key")
				.modelName(name)
				.maxRetries(0)
				.supportedCapabilities(capabilities)
				.build();
		}

		@Override
		StreamingChatModel streaming(String url, String name) {
			return AnthropicStreamingChatModel.builder().baseUrl(url).apiKey("key").modelName(name).build();
		}

		@Override
		String body(String text) {
			return fill("{`type`:`message`,`role`:`assistant`,`content`:["
					+ (text.isEmpty() ? "" : "{`type`:`text`,`text`:%s}")
					+ "],`stop_reason`:`end_turn`,`usage`:{`input_tokens`:10,`output_tokens`:5}}", text);
		}

		@Override
		String events(String text) {
			return fill(event("message_start",
					",`message`:{`role`:`assistant`,`content`:[],`usage`:{`input_tokens`:10,`output_tokens`:0}}")
					+ event("content_block_start", ",`index`:0,`content_block`:{`type`:`text`,`text`:%s}"), "")
					+ pieces(event("content_block_delta", ",`index`:0,`delta`:{`type`:`text_delta`,`text`:%s}"), text)
					+ fill(event("content_block_stop", ",`index`:0")
							+ event("message_delta", ",`delta`:{`stop_reason`:`end_turn`},`usage`:{`output_tokens`:5}")
							+ event("message_stop", ""), "");
		}

		private String event(String type, String members) {
			return "event: " + type + "\ndata: {`type`:`" + type + "`" + members + "}\n\n";
		}
	},

	OLLAMA("/messages", "assistant", "/format") {
		@Override
		ChatModel blocking(String url, String name, Set<Capability> capabilities) {
			return OllamaChatModel.builder()
				.baseUrl(url)
				.modelName(name)
				.maxRetries(0)
				.supportedCapabilities(capabilities)
				.build();
		}

		@Override
		StreamingChatModel streaming(String url, String name) {
			return OllamaStreamingChatModel.builder().baseUrl(url).modelName(name).build();
		}

		@Override
		String body(String text) {
			return fill(
					"{`model`:`m`,`message`:{`role`:`assistant`,`content`:%s},`done`:true,`done_reason`:`stop`,`prompt_eval_count`:10,`eval_count`:5}\n",
					text);
		}

		@Override
		String events(String text) {
			return pieces("{`model`:`m`,`message`:{`role`:`assistant`,`content`:%s},`done`:false}\n", text) + body("");
		}
	},

	GEMINI("/contents", "model", "/generationConfig/responseSchema") {
		@Override
		ChatModel blocking(String url, String name, Set<Capability> capabilities) {
			return GoogleAiGeminiChatModel.builder()
				.baseUrl(url)
				.apiKey("key")
				.modelName(name)
				.maxRetries(0)
				.supportedCapabilities(capabilities)
				.build();
		}

		@Override
		StreamingChatModel streaming(String url, String name) {
			return GoogleAiGeminiStreamingChatModel.builder().baseUrl(url).apiKey("key").modelName(name).build();
		}

		@Override
		String body(String text) {
			return fill(
					"{`candidates`:[{`content`:{`role`:`model`,`parts`:[{`text`:%s}]},`finishReason`:`STOP`}],`usageMetadata`:{`promptTokenCount`:10,`candidatesTokenCount`:5,`totalTokenCount`:15}}",
					text);
		}

		@Override
		String events(String text) {
			return pieces("data: {`candidates`:[{`content`:{`role`:`model`,`parts`:[{`text`:%s}]}}]}\n\n", text)
					+ "data: " + body("") + "\n\n";
		}
	};

	final String assistantRole;

	private final String messagesAt;

	private final String schemaAt;

	Provider(String messagesAt, String assistantRole, String schemaAt) {
		this.messagesAt = messagesAt;
		this.assistantRole = assistantRole;
		this.schemaAt = schemaAt;
	}

	<S> AiServices<S> connect(AiServices<S> builder, String url, Set<Capability> capabilities) {
		return builder.chatModel(blocking(url, "m", capabilities)).streamingChatModel(streaming(url, "m"));
	}

	abstract ChatModel blocking(String url, String name, Set<Capability> capabilities);

	abstract StreamingChatModel streaming(String url, String name);

	abstract String body(String text);

	abstract String events(String text);

	List<String> roles(JsonNode request) {
		return request.at(this.messagesAt).findValuesAsText("role");
	}

	List<String> texts(JsonNode request) {
		return request.at(this.messagesAt)
			.valueStream()
			.map((message) -> message.path("content").isTextual() ? message.get("content").asText()
					: String.join("", message.findValuesAsText("text")))
			.toList();
	}

	JsonNode schema(JsonNode request) {
		return (this == GEMINI && request.at(this.schemaAt).isMissingNode())
				? request.at("/generationConfig/responseJsonSchema") : request.at(this.schemaAt);
	}

	private static String fill(String template, String text) {
		return template.replace('`', '"').formatted(new TextNode(text));
	}

	private static String pieces(String template, String text) {
		return Pattern.compile("(?s).{1,4}")
			.matcher(text)
			.results()
			.map((piece) -> fill(template, piece.group()))
			.collect(Collectors.joining());
	}

}
