package io.github.jsonguardrail.support;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.LogProb;
import dev.langchain4j.model.openai.OpenAiChatResponseMetadata;
import dev.langchain4j.model.output.FinishReason;

/**
 * Replies with token probabilities. In a script, {@code ¦} ends a token, {@code ~0.5}
 * gives it a probability other than 1, and a backtick stands for a quote.
 */
public final class Tokens {

	private Tokens() {
	}

	/** Returns a response whose text is just its tokens. */
	public static ChatResponse reply(String script) {
		List<LogProb> tokens = of(script);
		return reply(String.join("", tokens.stream().map(LogProb::token).toList()), tokens);
	}

	public static ChatResponse reply(String text, List<LogProb> tokens) {
		return ChatResponse.builder()
			.aiMessage(AiMessage.from(Replies.json(text)))
			.metadata(OpenAiChatResponseMetadata.builder()
				.modelName("small")
				.finishReason(FinishReason.STOP)
				.logProbs(tokens)
				.build())
			.build();
	}

	public static List<LogProb> of(String script) {
		return Stream.of(Replies.json(script).split("¦"))
			.map((token) -> token.split("~", -1))
			.map((parts) -> token(parts[0].getBytes(StandardCharsets.UTF_8),
					(parts.length > 1) ? Double.parseDouble(parts[1]) : 1))
			.toList();
	}

	public static LogProb token(byte[] bytes, double probability) {
		return LogProb.builder()
			.token(new String(bytes, StandardCharsets.UTF_8))
			.bytes(IntStream.range(0, bytes.length).map((i) -> bytes[i] & 0xFF).boxed().toList())
			.logprob(Math.log(probability))
			.build();
	}

}
