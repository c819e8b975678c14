package io.github.jsonguardrail.internal.reply.preview;

import java.util.List;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.type.TypeReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

class PreviewSurroundingsTests {

	private static final Previewing<Node> NODES = Previewing.of(Node.class);

	private static final String DRAFT = "{\"name\":\"draft\"}";

	private static final String ANSWER = "{\"name\":\"a\"}";

	private static List<String> names(String reply) {
		return NODES.byCharacter(reply).stream().map(Node::name).toList();
	}

	@ParameterizedTest
	@ValueSource(strings = { "Here: ", "```json\n", "See [1], [the docs](x) and {this}. ", "Mind the { and the [ too. ",
			"[note: ", "{\"other\": {\"name\": \"x\"}} ", "[{\"name\":\"x\"}] ", "{} ", "A 5\" pipe ", "{",
			"{\"other\":\"<think>\"}", "[think](http://x) " })
	void proseBeforeTheAnswerIsSkipped(String prose) {
		assertThat(names(prose + ANSWER + "\n```\nSee [2] or {that}.")).containsExactly("", "a");
	}

	@ParameterizedTest
	@CsvSource({ "<think>,</think>", "<THINKING mode=\"deep\">,</thinking >", "<seed:think>,</seed:think>",
			"[THINK],[/THINK]", "[think],[/think]", "◁think▷,◁/think▷",
			"<|channel|>analysis<|message|>,<|end|><|start|>assistant<|channel|>final<|message|>",
			"<|channel|>analysis,assistantfinal", "<|channel>thought,<channel|>", "<|think|>,<|/think|>",
			"<|START_THINKING|>,<|END_THINKING|>", "<|begin_of_thought|>,<|end_of_thought|>",
			"<|inner_prefix|>,<|inner_suffix|>" })
	void reasoningIsNeverPreviewedWhereverItIsCut(String opener, String closer) {
		String reply = opener + DRAFT + closer + ANSWER;
		assertThat(names(reply)).containsExactly("", "a");
		for (int cut = 0; cut < reply.length(); cut++) {
			assertThat(NODES.inChunks(reply.substring(0, cut), reply.substring(cut))).extracting(Node::name)
				.isSubsetOf("", "a")
				.endsWith("a");
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "</reasoning>" + DRAFT, "{\"name\":\"</think>\"}" + DRAFT, "{\"name\": [ oops",
			"{\"name\": \"cut\n" })
	void onlyItsOwnCloserEndsReasoning(String thought) {
		assertThat(names("<think>" + thought + "</think>" + ANSWER)).containsExactly("", "a");
	}

	@Test
	void inventedTurnIsNeverPreviewed() {
		assertThat(names(ANSWER + "<|im_end|>\n<|im_start|>user\nAnother?<|im_end|>\n" + DRAFT)).containsExactly("",
				"a");
	}

	@Test
	void markerInTheAnswerIsText() {
		assertThat(names("{\"name\":\"<think>\"}" + ANSWER)).contains("<think>").endsWith("a");
	}

	@ParameterizedTest
	@ValueSource(strings = { "</think>", "[BEGIN FINAL RESPONSE]" })
	void draftIsPreviewedOnlyUntilALoneCloserShowsItWasReasoning(String closer) {
		assertThat(NODES.inChunks(DRAFT + " Good." + closer, ANSWER)).extracting(Node::name).containsExactly("a");
		assertThat(NODES.inChunks(DRAFT, closer, ANSWER)).extracting(Node::name).containsExactly("draft", "a");
	}

	@Test
	void laterBlockStartsAfresh() {
		assertThat(NODES.inChunks("{\"name\":\"x\",\"size\":1}", " No: {\"name\":\"a"))
			.containsExactly(new Node("x", 1, null), new Node("a", 0, null));
	}

	@ParameterizedTest
	@ValueSource(strings = { "\"size\": 12px", "\"size\": 012", "\"size\": 1/2", "\"size\": 1]", "size: 1", "'size': 1",
			"\"size\" 1", "/* } */ \"size\": 1", "\"x\\q}\": 1", "\"x\\u12}\": 1", "\"x\n}\": 1" })
	void slipEndsThePreviewsOfItsBlock(String member) {
		assertThat(NODES.byCharacter("{\"name\":\"a\", " + member + ", \"child\": {\"name\":\"inner\"}}"))
			.containsExactly(new Node("", 0, null), new Node("a", 0, null));
	}

	@Test
	void partOfABlockThatBrokeAtOnceIsNoAnswer() {
		assertThat(names("{ // a node\n \"child\": {\"name\":\"inner\"}}")).isEmpty();
	}

	@Test
	void restOfABlockThatClosedTooEarlyIsNoAnswer() {
		assertThat(names(ANSWER + ", \"child\": {\"child\": {\"name\":\"inner\"}}}")).containsExactly("", "a");
	}

	@ParameterizedTest
	@ValueSource(strings = { "} Sorry: ", "\nSorry:\n", "\n```\n```json " })
	void blockAfterABrokenOneIsPreviewed(String between) {
		assertThat(names("{\"name\":\"x\" oops" + between + ANSWER)).containsExactly("", "x", "", "a");
	}

	@ParameterizedTest
	@ValueSource(strings = { "", "As [1][2] and row[3] say: ", "See [1, 2].\n```json\n", "<think>\n[1]</think>",
			"[\"x\"]\n" })
	void listOfScalarsCountsOnlyOutsideASentence(String prose) {
		assertThat(Previewing.of(new TypeReference<List<Integer>>() {
		}).byCharacter(prose + "[45] as in [6]")).containsExactly(List.of(), List.of(45));
	}

	@JsonIgnoreProperties(ignoreUnknown = true)
	record Node(String name, int size, Node child) {
	}

}
