package io.github.jsonguardrail;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.rag.content.Content;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;

/** Tests what a {@link Checked} shows to a reviewer, and what it keeps from one. */
class ReviewTests {

	private static final String MAIL = "The lamp of order A-17 broke";

	private final ObjectMapper mapper = new ObjectMapper();

	private static Desk desk(String... replies) {
		Object[] script = List.of(replies).stream().map((reply) -> reply.replace('\'', '"')).toArray();
		return Starter.guard(Desk.class, new ScriptedModel(script));
	}

	private static Checked<Claim> fromEverySource() {
		ScriptedModel model = new ScriptedModel(ScriptedModel.toolCall("stock"),
				"{\"order\":\"A-17\",\"items\":[\"shade\",\"bulb\"]}");
		return Starter
			.guard(Starter.builder(Desk.class, model)
				.tools(new Stock())
				.contentRetriever((query) -> List.of(Content.from("Staff only: a bulb is free"))))
			.read(MAIL);
	}

	@Test
	void jsonHasAnArgumentsTextAndOfOtherSourcesThePassageAlone() throws Exception {
		assertThat(this.mapper.readTree(this.mapper.writeValueAsString(fromEverySource())).get("evidence"))
			.isEqualTo(this.mapper.valueToTree(List.of(new Evidence("$.order", MAIL, 18, 22),
					new Evidence("$.items[0]", "shade", 0, 5), new Evidence("$.items[1]", "bulb", 0, 4))));
	}

	@Test
	void evidenceInAResponseOfTheUsersIsWrittenTheSameWay() throws Exception {
		assertThat(this.mapper.writeValueAsString(new Response(fromEverySource().evidence()))).contains(MAIL, "shade")
			.doesNotContain("margin", "Staff");
	}

	@Test
	void javaCodeSeesEachWholeSource() {
		assertThat(fromEverySource().evidence()).map(Evidence::source)
			.containsExactly(MAIL, "One shade, margin 4.10", "Staff only: a bulb is free");
	}

	@Test
	void jsonHasThePropertiesThatWereReleased() throws Exception {
		JsonNode released = this.mapper.readTree(getClass().getResourceAsStream("/released-checked.json"));
		JsonNode written = this.mapper.valueToTree(desk("{'order':'A-17','items':['lamp','chair']}").read(MAIL));
		assertThat(written.at("/evidence/0")).isEqualTo(released.at("/evidence/0"));
		assertThat(written.at("/doubts/0/path")).isEqualTo(released.at("/doubts/0/path"));
		assertThat(written.at("/value/items")).isEqualTo(released.at("/value/items"));
	}

	@Test
	void previewAlwaysNeedsReview() throws Exception {
		List<Checked<Claim>> previews = new ArrayList<>();
		Checked<Claim> answer = desk("{'order':'A-17','items':['lamp']}").stream(MAIL)
			.onPreview(previews::add)
			.start()
			.get();
		assertThat(previews).isNotEmpty().allMatch(Checked::needsReview);
		assertThat(answer.needsReview()).isFalse();
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			{'order':'B-2','items':[]}        | {'order':null,'items':[]}    | $.order
			{'order':'B-2','items':[]}        | {'order':' ','items':[]}     | $.order
			{'order':'B-2','items':[]}        | {'order':'null','items':[]}  | $.order
			{'order':'B-2','items':[]}        | {'items':[]}                 | $.order
			{'order':'B-2','items':{}}        | {'order':null,'items':[]}    | $.order
			{'items':['lamp','chair']}        | {'items':['lamp']}           | $.items
			{'items':['chair','lamp']}        | {'items':['lamp']}           | $.items
			{'items':['chair']}               | {'order':'A-17'}             | $.items
			{'order':'B-2','items':['chair']} | {'order':'A-17','items':['lamp']} |
			{'order':null,'items':['chair']}  | {'order':null,'items':['lamp']}   |
			""")
	void valueThatFailedAndWasThenLeftOutIsADoubt(String first, String second, String path) {
		assertThat(desk(first, second).read(MAIL).doubts()).map(Problem::path)
			.isEqualTo((path != null) ? List.of(path) : List.of());
	}

	@Test
	void callerOfABareValueGetsTheNull() {
		assertThat(desk("{'order':'B-2'}", "{'order':null}").bare(MAIL).order()).isNull();
	}

	@ParameterizedTest
	@CsvSource({ "1000,1000,$.items[999]", "1001,1001,$", "5000,1001,$" })
	void doubtsPastTheLimitAreOneDoubtAboutTheWholeAnswer(int values, int doubts, String lastPath) {
		String reply = IntStream.range(0, values)
			.mapToObj((i) -> "'X-" + i + "'")
			.collect(Collectors.joining(",", "{'items':[", "]}"));
		assertThat(desk(reply).read(MAIL).doubts()).hasSize(doubts).map(Problem::path).endsWith(lastPath);
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void errorOfASampleIsLoggedWithoutItsMessage(CapturedOutput output) {
		ScriptedModel model = new ScriptedModel("{\"order\":\"A-17\"}", new IllegalStateException("Refused: " + MAIL));
		Checked<Claim> answer = Starter.guard(Desk.class, model, "guardrail.defaults.review.samples=2").read(MAIL);
		assertThat(answer.doubts()).map(Problem::path).containsExactly("$");
		assertThat(output).contains("failed to give a sample with java.lang.IllegalStateException")
			.doesNotContain(MAIL);
	}

	@JsonGuardrail
	record Claim(@Verbatim @Nullable String order, @Verbatim @Nullable List<String> items) {
	}

	record Response(List<Evidence> evidence) {
	}

	interface Desk {

		Checked<Claim> read(String mail);

		Claim bare(String mail);

		TypedStream<Checked<Claim>> stream(String mail);

	}

	static class Stock {

		@Tool
		String stock() {
			return "One shade, margin 4.10";
		}

	}

}
