package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.Item;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;

import static org.assertj.core.api.Assertions.assertThat;

@PropertyDefaults(tries = 500)
@Tag("slow")
class ReadingPropertyTests {

	private static final String SEED = "20240229";

	private static final ObjectMapper JSON = new ObjectMapper();

	private static final List<JsonExtractorOutputGuardrail<Object>> DOCUMENTS = Stream.of("default", "repair", "strict")
		.map((option) -> Replies.guardrail(Document.class, option))
		.toList();

	private static final List<JsonExtractorOutputGuardrail<Object>> TREES = Stream.of("default", "repair")
		.map((option) -> Replies.guardrail(JsonNode.class, option))
		.toList();

	@Property(seed = SEED)
	void valueComesBackEqualFromAnyWrapper(@ForAll("documents") Document value, @ForAll boolean pretty,
			@ForAll("prose") String before, @ForAll("prose") String after, @ForAll("wrappers") String wrapper)
			throws IOException {
		String reply = wrapper.formatted(before,
				(pretty ? JSON.writerWithDefaultPrettyPrinter() : JSON.writer()).writeValueAsString(value), after);
		assertThat(DOCUMENTS).allSatisfy((guardrail) -> assertThat(Replies.read(guardrail, reply)).isEqualTo(value));
	}

	@Property(seed = SEED, tries = 200)
	void noProperPrefixIsAccepted(@ForAll("documents") Document value, @ForAll("containers") Object tree)
			throws IOException {
		assertNoPrefixIsAccepted(JSON.writeValueAsString(value), DOCUMENTS);
		assertNoPrefixIsAccepted(JSON.writeValueAsString(tree), TREES);
	}

	private static void assertNoPrefixIsAccepted(String json, List<JsonExtractorOutputGuardrail<Object>> guardrails) {
		for (int end = 0; end < json.length(); end++) {
			for (JsonExtractorOutputGuardrail<Object> guardrail : guardrails) {
				assertThat(Replies.read(guardrail, json.substring(0, end))).as(json.substring(0, end)).isNull();
			}
		}
	}

	@Property(seed = SEED)
	void repairChangesNoValidJson(@ForAll("containers") Object tree) throws IOException {
		String json = JSON.writeValueAsString(tree);
		OutputGuardrailResult result = TREES.get(1).validate(AiMessage.from(json));
		assertThat(result.hasRewrittenResult()).isFalse();
		assertThat(result.successfulResult()).isEqualTo(JSON.readTree(json));
		assertThat(TREES.get(1).validate(AiMessage.from("Here:\n```json\n" + json + "\n```")).successfulText())
			.isEqualTo(json);
	}

	@Property(seed = SEED, tries = 3000)
	void anyTextKeepsTheInvariants(@ForAll("texts") String text) {
		ReplyFuzzer.check(text);
	}

	@Provide
	Arbitrary<String> texts() {
		Arbitrary<String> piece = Arbitraries.of("{", "}", "[", "]", ",", ":", "\"", "'", "\\", "\n", " ", "```",
				"```json\n", "<think>", "</think>", "//", "/*", "*/", "null", "True", "1", "2.5", "name", "\"name\":",
				"{\"name\":\"a\"}", "{\"name\":1}", "{\"name\":null}", "{}", "[]", "[{\"name\":\"b\"}]", "“", "”", "，",
				"：", "｛", "\"\"\"", "=", "[THINK]", "[/THINK]", "[1]", "{\"city\":", "{\"values\":", "{\"value\":",
				"{\"value\":3}", "high", "<|im_end|>", "assistant\n", "\\boxed{", "<answer>", "</answer>", "not ", "▁",
				"**", ".", "[\"a\"]");
		return Arbitraries.oneOf(Arbitraries.strings(),
				piece.list().ofMaxSize(12).map((pieces) -> String.join("", pieces)));
	}

	@Provide
	Arbitrary<Document> documents() {
		// Under strict, a control character beside a letter may be a mangled accent.
		Arbitrary<String> texts = strings().filter((text) -> text.chars().allMatch((c) -> c >= ' ' || c == '\n'));
		return Combinators
			.combine(texts, Arbitraries.longs(), texts.list().ofMaxSize(3),
					Arbitraries.integers().map(Item::new).list().ofMaxSize(3))
			.as(Document::new);
	}

	@Provide
	Arbitrary<Object> containers() {
		return Arbitraries.recursive(() -> container(scalars()),
				(inner) -> container(Arbitraries.oneOf(scalars(), inner)), 0, 2);
	}

	private static Arbitrary<Object> container(Arbitrary<Object> values) {
		return Arbitraries.oneOf(values.list().ofMaxSize(3).asGeneric(),
				Arbitraries.maps(strings(), values).ofMaxSize(3).asGeneric());
	}

	private static Arbitrary<Object> scalars() {
		return Arbitraries.oneOf(strings().asGeneric(), Arbitraries.integers().asGeneric(),
				Arbitraries.doubles().asGeneric(), Arbitraries.of(true, false).asGeneric());
	}

	private static Arbitrary<String> strings() {
		return Arbitraries.oneOf(Arbitraries.strings().ofMaxLength(8), Arbitraries.of("</think>", "<think>", "\n```\n",
				"{\"title\":\"x\"}", "{}", "[1]", "\\", "// a", "it's", "True", ",]"));
	}

	@Provide
	Arbitrary<String> prose() {
		return Arbitraries
			.of("Sure!", "it's", "a \"quote\"", "5\"", ":-{", "}", "[0, 5)", "\\frac{1}{2}", "[1]", "{\"other\": 1}",
					"`code`", "**bold**", "\n", "é✓", "<b>")
			.list()
			.ofMaxSize(5)
			.map((words) -> String.join(" and then ", words));
	}

	@Provide
	Arbitrary<String> wrappers() {
		return Arbitraries.of("%s it is %s and %s", "%s\n```json\n%s\n```\n%s", "%s\r\n```\r\n%s\r\n```\r\n%s",
				"<think>%s {\"title\":\"draft\"}</think>\n%s\nSo %s", "%s {\"title\": </Reasoning>%s. %s");
	}

	record Document(String title, long size, List<String> tags, List<Item> items) {
	}

}
