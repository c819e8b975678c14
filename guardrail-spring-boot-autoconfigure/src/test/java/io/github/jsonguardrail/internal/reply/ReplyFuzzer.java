package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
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
import io.github.jsonguardrail.JsonExtractorOutputGuardrail.Builder;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Level;
import io.github.jsonguardrail.support.Types.Tree;

/**
 * What must hold for any text. Jazzer runs it under the {@code fuzz} profile.
 */
public final class ReplyFuzzer {

	private static final ObjectMapper PLAIN = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

	private static final List<Readers> READERS = Stream
		.<Type>of(City.class, Types.CITIES, Types.WORDS, Types.NUMBERS, Tree.class, Map.class, JsonNode.class)
		.map((type) -> new Readers(PLAIN.constructType(type), Replies.guardrail(type),
				Replies.guardrail(type, "strict"), Replies.guardrail(type, "repair")))
		.toList();

	private static final Pattern PLACEHOLDER = Pattern.compile("\"\\s*<");

	/** What may end a turn or mark an answer, so that text after it changes nothing. */
	private static final Pattern MARK = Pattern
		.compile("(?i)<(?!/?think>)|\\[\\||\\[INST|assistant|user|system|human|model");

	private static final Builder<Object> LIST_BUILDER = JsonExtractorOutputGuardrail.builder(Types.WORDS)
		.repair(true)
		.maxAttempts(1);

	private static final JsonExtractorOutputGuardrail<?> LISTS = LIST_BUILDER.build();

	private static final JsonExtractorOutputGuardrail<?> LISTS_BY_SUBCLASS = Readings.bindingItself(LIST_BUILDER);

	private static final List<LoneReaders> LONE_READERS = Stream
		.<Type>of(Level.class, int.class, optional(Level.class), optional(City.class), optional(Map.class))
		.map(LoneReaders::of)
		.toList();

	private ReplyFuzzer() {
	}

	/**
	 * Loads the classes, which would otherwise count against the first input's time-out.
	 */
	public static void fuzzerInitialize() {
		check("So: {\"name\":\"a\"}");
	}

	public static void fuzzerTestOneInput(byte[] input) {
		// The last byte picks one reader, so that a run is spent on the type that it
		// suits.
		int choice = (input.length > 0)
				? Byte.toUnsignedInt(input[input.length - 1]) % (READERS.size() + LONE_READERS.size() + 1) : 0;
		String text = new String(input, 0, Math.max(input.length - 1, 0), StandardCharsets.UTF_8);
		if (choice < READERS.size()) {
			check(READERS.get(choice), text);
		}
		else if (choice < READERS.size() + LONE_READERS.size()) {
			check(LONE_READERS.get(choice - READERS.size()), text);
		}
		else {
			checkEnvelope(text);
		}
	}

	static void check(String text) {
		READERS.forEach((readers) -> check(readers, text));
		LONE_READERS.forEach((readers) -> check(readers, text));
		checkEnvelope(text);
	}

	private static Type optional(Class<?> content) {
		return PLAIN.getTypeFactory().constructParametricType(Optional.class, content);
	}

	private static void check(LoneReaders readers, String text) {
		JavaType type = readers.type();
		boolean optional = type.hasRawClass(Optional.class);
		Object usual = read(readers, readers.usual(), text);
		checkSettings(usual, read(readers, readers.strict(), text), read(readers, readers.repair(), text), type, text);
		if (usual != null && !MARK.matcher(text).find()) {
			require(text.contains("{") || read(readers, readers.usual(), text + " is wrong") == null,
					"a value is never picked out of a sentence", type, text);
			Object corrected = read(readers, readers.usual(),
					text + (optional ? "\nnull" : "\n" + (type.isEnumType() ? "LOW" : "7")));
			require(corrected == null || List.of(Optional.empty(), Level.LOW, 7).contains(corrected),
					"a draft does not beat a final value alone", type, text);
		}
	}

	private static Object read(LoneReaders readers, JsonExtractorOutputGuardrail<?> guardrail, String text) {
		Reading read = Reading.validated(guardrail, text);
		if (!read.isAccepted()) {
			return null;
		}
		JavaType type = readers.type();
		boolean optional = type.hasRawClass(Optional.class);
		Object content = read.json().equals("null") ? null : bind(optional ? type.containedType(0) : type, read.json());
		require(read.value().equals(optional ? Optional.ofNullable(content) : content),
				"the value is what plain Jackson binds from the clean JSON", type, text);
		require(read.value().equals(Reading.validated(guardrail, read.json()).value()),
				"the clean JSON reads the same again", type, text);
		require(guardrail != readers.usual()
				|| read.value().equals(Reading.asked(readers.subclass(), text, Calls.BARE).value()),
				"a subclass is given the same answer", type, text);
		return read.value();
	}

	private static void check(Readers readers, String text) {
		JavaType type = readers.type();
		Object usual = read(readers.usual(), type, text);
		checkSettings(usual, read(readers.strict(), type, text), read(readers.repair(), type, text), type, text);
		Object plain = bind(type, text);
		require(plain == null || plain.equals(usual) || (usual == null && hasFaultyValue(readers.usual(), text))
				|| PLACEHOLDER.matcher(text).find() || text.chars().filter((c) -> c == '[' || c == '{').count() > 128,
				"a reply that is one value is that value, unless a part of it is refused", type, text);
		if (usual != null && !MARK.matcher(text).find()) {
			require(read(readers.usual(), type, text + "\n[THINK]") == null, "open reasoning rejects a reply", type,
					text);
		}
	}

	/** Returns whether a reply is refused for what it says, and not for its syntax. */
	private static boolean hasFaultyValue(JsonExtractorOutputGuardrail<?> guardrail, String text) {
		return Replies.problems(guardrail, text)
			.stream()
			.map(Problem::kind)
			.noneMatch(List.of(Problem.Kind.NO_JSON, Problem.Kind.SYNTAX, Problem.Kind.TRUNCATED,
					Problem.Kind.AMBIGUOUS)::contains);
	}

	private static void checkSettings(Object usual, Object strict, Object repaired, JavaType type, String text) {
		require(strict == null || strict.equals(usual), "strict accepts nothing that the default rejects", type, text);
		require(usual == null || usual.equals(repaired), "repair changes nothing that the default accepts", type, text);
	}

	private static void checkEnvelope(String text) {
		JavaType type = PLAIN.constructType(Types.WORDS);
		Reading read = Reading.asked(LISTS, text, Calls.ENVELOPED);
		if (read.isAccepted()) {
			require(read.equals(Reading.asked(LISTS_BY_SUBCLASS, text, Calls.ENVELOPED)),
					"a subclass is given the same answer", type, text);
		}
		if (bind(type, text) != null) {
			require(Reading.asked(LISTS, "{\"values\":" + text + "}", Calls.ENVELOPED)
				.equals(Reading.asked(LISTS, text, Calls.BARE)), "an envelope changes nothing", type, text);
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

	private record LoneReaders(JavaType type, JsonExtractorOutputGuardrail<?> usual,
			JsonExtractorOutputGuardrail<?> strict, JsonExtractorOutputGuardrail<?> repair,
			JsonExtractorOutputGuardrail<?> subclass) {

		static LoneReaders of(Type type) {
			return new LoneReaders(PLAIN.constructType(type), Replies.guardrail(type),
					Replies.guardrail(type, "strict"), Replies.guardrail(type, "repair"),
					Readings.bindingItself(JsonExtractorOutputGuardrail.builder(type).maxAttempts(1)));
		}

	}

	private record Readers(JavaType type, JsonExtractorOutputGuardrail<?> usual, JsonExtractorOutputGuardrail<?> strict,
			JsonExtractorOutputGuardrail<?> repair) {
	}

}
