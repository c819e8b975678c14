package io.github.jsonguardrail.reading;

import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Tree;

/**
 * What must hold for any text. Jazzer runs it under the {@code fuzz} profile.
 */
public final class ReplyFuzzer {

	private static final ObjectMapper PLAIN = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

	private static final List<Readers> READERS = Stream
		.<Type>of(City.class, Types.CITIES, Types.WORDS, Tree.class, Map.class, JsonNode.class)
		.map((type) -> new Readers(PLAIN.constructType(type), Replies.guardrail(type),
				Replies.guardrail(type, "strict"), Replies.guardrail(type, "repair")))
		.toList();

	private ReplyFuzzer() {
	}

	public static void fuzzerTestOneInput(byte[] input) {
		check(new String(input, StandardCharsets.UTF_8));
	}

	static void check(String text) {
		for (Readers readers : READERS) {
			Object usual = read(readers.usual(), readers.type(), text);
			Object strict = read(readers.strict(), readers.type(), text);
			Object repaired = read(readers.repair(), readers.type(), text);
			require(strict == null || strict.equals(usual), "strict accepts nothing that the default rejects",
					readers.type(), text);
			require(usual == null || usual.equals(repaired), "repair changes nothing that the default accepts",
					readers.type(), text);
			Object plain = bind(readers.type(), text);
			require(plain == null || plain.equals(usual)
					|| text.chars().filter((c) -> c == '[' || c == '{').count() > 128,
					"a reply that is one value is that value", readers.type(), text);
		}
	}

	private static Object read(JsonExtractorOutputGuardrail<?> guardrail, JavaType type, String text) {
		OutputGuardrailResult result = guardrail.validate(AiMessage.from(text));
		if (result.isSuccess()) {
			require(result.successfulResult()
				.equals(bind(type, result.hasRewrittenResult() ? result.successfulText() : text)),
					"the value is what plain Jackson binds from the clean JSON", type, text);
		}
		else {
			require(result.isReprompt()
					&& !((InvalidReplyException) result.getFirstFailureException()).problems().isEmpty(),
					"a rejection is a reprompt with problems", type, text);
		}
		return result.successfulResult();
	}

	private static Object bind(JavaType type, String json) {
		try {
			Object value = PLAIN.readValue(json, type);
			return (value instanceof NullNode) ? null : value;
		}
		catch (IOException | NumberFormatException ex) {
			return null;
		}
	}

	private static void require(boolean holds, String invariant, JavaType type, String text) {
		if (!holds) {
			throw new AssertionError("Broken for " + type.toCanonical() + ": " + invariant + ": " + new TextNode(text));
		}
	}

	private record Readers(JavaType type, JsonExtractorOutputGuardrail<?> usual, JsonExtractorOutputGuardrail<?> strict,
			JsonExtractorOutputGuardrail<?> repair) {
	}

}
