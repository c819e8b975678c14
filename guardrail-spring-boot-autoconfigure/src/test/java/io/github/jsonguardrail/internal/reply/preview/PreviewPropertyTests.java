package io.github.jsonguardrail.internal.reply.preview;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

import static org.assertj.core.api.Assertions.assertThat;

class PreviewPropertyTests {

	private static final String SEED = "20240229";

	private static final ObjectMapper JSON = new ObjectMapper();

	private static final Previewing<Optional<Order>> ORDERS = Previewing.<Optional<Order>>of(new TypeReference<>() {
	}).under("value");

	private static final Previewing<JsonNode> TREES = Previewing.of(JsonNode.class);

	@Property(seed = SEED, tries = 500)
	void previewsHoldNothingThatTheAnswerDoesNot(@ForAll("orders") Order order, @ForAll("writers") ObjectWriter writer,
			@ForAll("wrappers") String wrapper, @ForAll("sizes") List<Integer> sizes) throws IOException {
		List<Order> previews = ORDERS.cut(wrapper.formatted(writer.writeValueAsString(order)), sizes)
			.stream()
			.map(Optional::orElseThrow)
			.toList();
		JsonNode answer = JSON.valueToTree(order);
		previews.forEach((preview) -> assertIsStartOf(JSON.valueToTree(preview), answer, true));
		assertThat(previews).last().isEqualTo(order);
	}

	private static void assertIsStartOf(JsonNode preview, JsonNode answer, boolean freeText) {
		if (preview.isObject()) {
			for (Map.Entry<String, JsonNode> member : preview.properties()) {
				assertThat(answer.has(member.getKey())).as(member.getKey()).isTrue();
				assertIsStartOf(member.getValue(), answer.get(member.getKey()),
						!List.of("state", "type").contains(member.getKey()));
			}
		}
		else if (preview.isArray()) {
			assertThat(preview.size()).isLessThanOrEqualTo(answer.size());
			for (int i = 0; i < preview.size(); i++) {
				assertIsStartOf(preview.get(i), answer.get(i), true);
			}
		}
		else if (preview.isTextual() && freeText) {
			assertThat(answer.asText()).startsWith(preview.asText());
			assertThat(preview.asText().codePoints()).noneMatch((c) -> Character.getType(c) == Character.SURROGATE);
		}
		else if (!preview.isNull()) {
			assertThat(preview).isEqualTo(answer);
		}
	}

	@Property(seed = SEED, tries = 3000)
	void cuttingAnyTextOnlyLeavesPreviewsOut(@ForAll("texts") String text, @ForAll("sizes") List<Integer> sizes) {
		assertThat(TREES.byCharacter(text)).containsAll(TREES.cut(text, sizes));
	}

	@Provide
	Arbitrary<String> texts() {
		return Arbitraries
			.of("{", "}", "[", "]", ",", ":", "\"", "\\", "\\u", "\n", " ", "```", "<think>", "</think>", "null", "1",
					"-2.5e", "\ud83d", "\"a\":", "{\"a\":", "{\"value\":", "\"b\"")
			.list()
			.ofMaxSize(20)
			.map((pieces) -> String.join("", pieces));
	}

	@Provide
	Arbitrary<List<Integer>> sizes() {
		return Arbitraries.integers().between(1, 12).list().ofMinSize(1).ofMaxSize(8);
	}

	@Provide
	Arbitrary<ObjectWriter> writers() {
		return Arbitraries.of(JSON.writer(), JSON.writerWithDefaultPrettyPrinter(),
				JSON.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII));
	}

	@Provide
	Arbitrary<String> wrappers() {
		String draft = "{\"title\":\"draft\",\"id\":7}";
		return Combinators
			.combine(
					Arbitraries.of("", "<think>" + draft + "</think>", "[THINK]Try [" + draft + "[/THINK]\n",
							"<|channel|>analysis<|message|>" + draft + "<|end|>", "Let me see.</think>"),
					Arbitraries.of("", "Sure! ", "As [1] and {x} say:\n", "An open { brace. "),
					Arbitraries.of("%s", "```json\n%s\n```", "{\"value\": %s}"),
					Arbitraries.of("", " See [2].", "<think>" + draft + "</think>"))
			.as((reasoning, before, answer, after) -> reasoning + before + answer + after);
	}

	@Provide
	Arbitrary<Order> orders() {
		Arbitrary<String> texts = Arbitraries
			.of("a", "é", "😀", "\"", "\\", "\n", "\u0001", "{", "]", " ", "12", "<think>", "</think>", "```")
			.list()
			.ofMaxSize(5)
			.map((pieces) -> String.join("", pieces));
		Arbitrary<Line> lines = Arbitraries.oneOf(Combinators.combine(texts, Arbitraries.doubles()).as(Goods::new),
				Combinators.combine(Arbitraries.of(State.class), texts.list().ofMaxSize(2)).as(GoodsReturn::new));
		return Combinators
			.combine(Arbitraries.longs(), texts, Arbitraries.of(State.class), Arbitraries.of(true, false),
					lines.list().ofMaxSize(3), Arbitraries.maps(texts, Arbitraries.integers()).ofMaxSize(3))
			.as(Order::new);
	}

	enum State {

		PAID, PAID_LATE

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type", defaultImpl = Goods.class)
	@JsonSubTypes({ @JsonSubTypes.Type(Goods.class), @JsonSubTypes.Type(GoodsReturn.class) })
	interface Line {

	}

	record Goods(String name, @JsonProperty(required = true) Double price) implements Line {
	}

	record GoodsReturn(State state, List<String> notes) implements Line {
	}

	record Order(Long id, @JsonProperty(required = true) String title, State state, Boolean urgent, List<Line> lines,
			Map<String, Integer> counts) {
	}

}
