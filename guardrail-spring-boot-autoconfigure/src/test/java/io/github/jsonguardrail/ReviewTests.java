package io.github.jsonguardrail;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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

/** Tests the doubts that a {@link Checked} shows to a reviewer. */
class ReviewTests {

	private static final String MAIL = "The lamp of order A-17 broke";

	private static Desk desk(String... replies) {
		Object[] script = List.of(replies).stream().map((reply) -> reply.replace('\'', '"')).toArray();
		return Starter.guard(Desk.class, new ScriptedModel(script));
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

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`',
			textBlock = """
					{'order':'B-2'}            | {'order':'B-2'}    | "B-2" was not found in the text
					{'total':12.50}            | {'total':12.50}    | "12.50" was not found in the text
					{'order':'B-2'}            | {'order':null}     | a value may be missing: the model first gave "B-2", which was not found in the text, and then gave none
					{'total':25000000.00}      | {'total':null}     | a value may be missing: the model first gave "25000000", which was not found in the text, and then gave none
					{'items':['lamp','chair']} | {'items':['lamp']} | an entry may be missing: the model first gave "chair", which was not found in the text, and then gave fewer
					""")
	void doubtTellsAPersonWhatIsDoubtful(String first, String second, String message) {
		assertThat(desk(first, second).read(MAIL).doubts()).map(Problem::message).containsExactly(message);
	}

	@Test
	void doubtAboutTwoReadingsQuotesThePassage() {
		assertThat(desk("{'total':1250}").read("Refund 1,250").doubts()).map(Problem::message)
			.containsExactly("\"1250\" is only one of two ways to read \"1,250\"");
	}

	@Test
	void repromptStillTellsTheModelWhatToDo() {
		ScriptedModel model = new ScriptedModel("{\"order\":\"B-2\"}");
		Starter.guard(Desk.class, model).read(MAIL);
		assertThat(model.texts(1)).last()
			.asString()
			.contains("$.order: \"B-2\" is not in the input; copy one unbroken passage word for word,"
					+ " and add or leave out nothing; where the input has no such value, write null");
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
	record Claim(@Verbatim @Nullable String order, @Verbatim @Nullable List<String> items,
			@Verbatim @Nullable BigDecimal total) {
	}

	interface Desk {

		Checked<Claim> read(String mail);

		Claim bare(String mail);

		TypedStream<Checked<Claim>> stream(String mail);

	}

}
