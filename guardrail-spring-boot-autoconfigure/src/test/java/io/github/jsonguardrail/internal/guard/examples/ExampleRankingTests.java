package io.github.jsonguardrail.internal.guard.examples;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.ExampleQuery;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail.Builder;
import io.github.jsonguardrail.ScopedExamples;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

/** Tests which examples are picked. */
class ExampleRankingTests {

	/** Its JSON has 15 characters. */
	private static final City OSLO = new City("Oslo");

	private final ScopedExamples<String, City> scoped = new ScopedExamples<>((query) -> (String) query.memoryId());

	private static Builder<City> withTexts(String... texts) {
		return JsonExtractorOutputGuardrail.builder(City.class)
			.examples(Stream.of(texts).map((text) -> new Example<>(text, OSLO)).toList());
	}

	/** Returns the texts that a question is shown, the nearest first. */
	private static List<String> shown(Builder<City> builder, String question) {
		ScriptedModel model = new ScriptedModel("{\"name\":\"Rome\"}");
		builder.build().chat(model, question);
		List<String> prompt = model.texts(0);
		return IntStream.iterate(prompt.size() - 3, (i) -> i >= 0, (i) -> i - 2).mapToObj(prompt::get).toList();
	}

	private List<String> nearest(String scope, String text) {
		return this.scoped.nearest(new ExampleQuery(text, 5, List.of(), scope)).stream().map(Example::text).toList();
	}

	private void add(String scope, String... texts) {
		Stream.of(texts).forEach((text) -> this.scoped.add(scope, new Example<>(text, OSLO)));
	}

	@Test
	void rareWordCountsMoreThanCommonOnes() {
		assertThat(shown(withTexts("ferry at noon", "to the inn", "to the bar", "to the sea", "to the top"),
				"to the FERRY"))
			.startsWith("ferry at noon");
	}

	@Test
	void shortExampleIsNearerThanALongOneWithTheSameWords() {
		assertThat(shown(withTexts("ferry now", "ferry ferry ferry and much else"), "a ferry"))
			.containsExactly("ferry now", "ferry ferry ferry and much else");
	}

	@Test
	void latestExamplesFillUpWhereFewShareAWord() {
		assertThat(shown(withTexts("ferry", "b", "c", "d", "e", "!"), "a ferry")).containsExactly("ferry", "!", "e",
				"d");
		assertThat(shown(withTexts("ferry", "b", "c").examplesCount(2), "a ferry")).containsExactly("ferry", "c");
	}

	@ParameterizedTest
	@CsvSource(textBlock = """
			我想预订明天的餐厅, 请帮我预订餐厅, 订想我的天明
			コーヒーをください, 冷たいコーヒーがほしい, お茶がほしいです
			อยากจองโต๊ะพรุ่งนี้, ขอจองโต๊ะสองที่, บัตรของฉันหาย
			서울에서 만나요, 서울은 춥다, 부산은 덥다
			ＩＰＨＯＮＥ15を買う, iPhone15が壊れた, 時計が壊れた
			मुझे किताब चाहिए, यह किताब है, कि ता ब
			ΚΑΦΈΣ τώρα, ένας καφές, ένα τσάι
			""")
	void rankingWorksInOtherScripts(String question, String near, String far) {
		assertThat(shown(withTexts(near, far), question)).containsExactly(near, far);
	}

	@ParameterizedTest
	@ValueSource(strings = { "Fly to Oslo", " Fly  to\u00a0Oslo\r\n", "Fly to\nOslo", "Name the city: Fly to Oslo",
			"Name the city.\n\nFly to Oslo\n\nBe brief." })
	void textIsNeverShownItsOwnAnswer(String question) {
		assertThat(shown(withTexts("Fly to Oslo", "to Oslo", "a", "b", "c"), question)).hasSize(4)
			.contains("to Oslo")
			.doesNotContain("Fly to Oslo");
	}

	@Test
	void exampleThatDoesNotFitTheBudgetGivesWayToAShorterOne() {
		assertThat(
				shown(withTexts("red ferry now", "ferry of the north", "bus").examplesMaxLength(28 + 18), "red ferry"))
			.containsExactly("red ferry now", "bus");
		assertThat(shown(withTexts("red ferry now", "bus").examplesMaxLength(28 + 17), "red ferry"))
			.containsExactly("red ferry now");
		assertThat(shown(withTexts("ferry ".repeat(1400), "bus"), "a ferry")).containsExactly("bus");
	}

	@Test
	void budgetThatNoExampleFitsFailsTheBuild() {
		assertThatIllegalArgumentException().isThrownBy(withTexts("ferry").examplesMaxLength(19)::build)
			.withMessage("each example is longer than examples.max-length, which is 19 characters");
	}

	@Test
	void scopeSeesOnlyItsOwnExamplesAndItsOwnRarities() {
		add("a", "red car", "blue bus", "blue van");
		add("b", "red one", "red two", "red three", "red four", "red five");
		assertThat(nearest("a", "red blue")).containsExactly("red car", "blue van", "blue bus");
		assertThat(nearest("c", "red")).isEmpty();
		assertThat(nearest(null, "red")).isEmpty();
	}

	@Test
	void laterReviewOfATextReplacesTheEarlier() {
		add("a", "Fly to Rome");
		Example<City> corrected = new Example<>("Fly  to Rome\n", new City("Rome"));
		this.scoped.add("a", corrected);
		assertThat(this.scoped.nearest(new ExampleQuery("Rome", 5, List.of(), "a"))).containsExactly(corrected);
	}

	@Test
	void removalIsWithinOneScope() {
		add("a", "one", "two");
		add("b", "one");
		assertThat(this.scoped.remove("a", "one")).isTrue();
		assertThat(this.scoped.remove("a", "one")).isFalse();
		assertThat(nearest("a", "one")).containsExactly("two");
		this.scoped.clear("a");
		assertThat(this.scoped.size("a")).isZero();
		assertThat(nearest("b", "one")).containsExactly("one");
	}

	@Test
	void rankingAfterRemovalsIsThatOfTheExamplesThatAreLeft() {
		Random random = new Random(1);
		List<String> left = new ArrayList<>();
		for (int step = 0; step < 600; step++) {
			if (left.isEmpty() || random.nextInt(100) < ((step < 300) ? 70 : 35)) {
				left.add(words(random) + " n" + step);
				add("edited", left.get(left.size() - 1));
			}
			else {
				this.scoped.remove("edited", left.remove(random.nextInt(left.size())));
			}
			this.scoped.clear("fresh");
			add("fresh", left.toArray(String[]::new));
			String question = words(random);
			assertThat(nearest("edited", question)).hasSize(Math.min(5, left.size()))
				.isEqualTo(nearest("fresh", question));
		}
	}

	@Test
	void threadsMayAddRemoveAndPickAtOnce() {
		add("a", "kept");
		IntStream.range(0, 4000).parallel().forEach((i) -> {
			add("a", "text " + i);
			assertThat(nearest("a", "kept " + i)).contains("kept", "text " + i);
			assertThat(i % 10 == 0 || this.scoped.remove("a", "text " + i)).isTrue();
		});
		assertThat(this.scoped.size("a")).isEqualTo(401);
	}

	private static String words(Random random) {
		return random.ints(1 + random.nextInt(5), 0, 20).mapToObj((n) -> "w" + n).collect(Collectors.joining(" "));
	}

}
