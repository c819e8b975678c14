package io.github.jsonguardrail;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.LogProb;
import dev.langchain4j.model.openai.OpenAiChatResponseMetadata;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

/**
 * Tests a calibration as its users see it. {@code PromiseSimulationTests} shows that its
 * promise holds.
 */
class CalibrationTests {

	private static final IntToDoubleFunction FALLING = (i) -> 1 - i / 1000.0;

	private static final Ticket TRUTH = new Ticket("billing", "Any words");

	/** Returns examples whose texts are their numbers. */
	private static <T> List<Example<T>> examples(int count, T truth) {
		return IntStream.range(0, count).mapToObj((i) -> new Example<>(String.valueOf(i), truth)).toList();
	}

	private static Function<String, Checked<String>> service(IntFunction<Checked<String>> answers) {
		return (text) -> answers.apply(Integer.parseInt(text));
	}

	private static Checked<String> answer(boolean right, double confidence) {
		return new Answer<>(right ? "right" : "wrong", List.of(), List.of(), Map.of("$", confidence));
	}

	private static Calibration calibrate(int count, IntPredicate right, IntToDoubleFunction confidence) {
		return Calibration.of(examples(count, "right"),
				service((i) -> answer(right.test(i), confidence.applyAsDouble(i))));
	}

	/** Returns a reader whose first 120 of 200 answers are right, and the surest. */
	private static Reader reader(String... properties) {
		Object[] replies = IntStream.range(0, 200)
			.mapToObj((i) -> reply((i < 120) ? "Billing" : "sales", FALLING.applyAsDouble(i) - 0.00005))
			.toArray();
		List<String> all = new ArrayList<>(List.of(properties));
		all.add("guardrail.defaults.review.ignore=summary");
		return Starter.guard(Reader.class, new ScriptedModel(replies), all.toArray(String[]::new));
	}

	private static ChatResponse reply(String team, double probability) {
		List<LogProb> tokens = List.of(token("{`team`:`", 1), token(team, probability), token("`,`summary`:`", 1),
				token("Other words", 0.01), token("`}", 1));
		return ChatResponse.builder()
			.aiMessage(AiMessage.from(String.join("", tokens.stream().map(LogProb::token).toList())))
			.metadata(OpenAiChatResponseMetadata.builder().modelName("small-2b").logProbs(tokens).build())
			.build();
	}

	private static LogProb token(String text, double probability) {
		return LogProb.builder().token(Replies.json(text)).logprob(Math.log(probability)).build();
	}

	@Test
	void thresholdFromTheReportMarksWhatTheReportSays() {
		Calibration calibration = Calibration.of(examples(200, TRUTH),
				reader("guardrail.defaults.review.min-confidence=0")::read);
		assertThat(calibration.report()).isEqualTo(
				"""
						Model: small-2b
						Examples: 200
						  Answered rightly: 120 of 200 (60.0%)
						  Marked by a doubt other than of confidence: 0
						  Rejected by a guardrail, so marked: 0

						Right, by property:
						  $.team  120 of 200 (60.0%)

						Without a threshold: unmarked 200 of 200 (100.0%), of which wrong 80 of 200 (40.0%); at most 46.1% with 95% confidence

						For each share of unmarked answers that may be wrong, the setting under review:
						   1%  none: it needs at least 299 unmarked answers to different texts, and there are 200
						   2%  none: the examples are too few to show it. About 250 like these may do
						   5%  min-confidence: 0.907  # unmarked 93 of 200 (46.5%), of which wrong 0 of 93 (0.0%)
						  10%  min-confidence: 0.886  # unmarked 114 of 200 (57.0%), of which wrong 0 of 114 (0.0%)
						  20%  min-confidence: 0.863  # unmarked 137 of 200 (68.5%), of which wrong 17 of 137 (12.4%)

						Each threshold holds with 95% confidence, as long as
						- the examples are a random sample of all traffic. The review queue is not, since it holds only doubted answers.
						- the model, the prompt and the examples in the prompt stay the same. Calibrate again when any of them changes.
						5% needs at least 59 unmarked answers, and 300 or more examples are advisable.
						""");
		Reader calibrated = reader("guardrail.defaults.review.min-confidence=0.907");
		assertThat(IntStream.range(0, 200).filter((i) -> !calibrated.read("any").needsReview())).hasSize(93);
		assertThat(calibration.threshold(0.05)).hasValue(0.907);
	}

	@Test
	void thresholdThatIsSetAlreadyMakesNoDifference() {
		assertThat(List.of("0", "0.95"))
			.map((old) -> Calibration
				.of(examples(200, TRUTH), reader("guardrail.defaults.review.min-confidence=" + old)::read)
				.report())
			.satisfies((reports) -> assertThat(reports.get(1)).isEqualTo(reports.get(0)));
	}

	@Test
	void thresholdThatIsSetAlreadyHidesNoDisagreement() {
		Reader reader = Starter.guard(Reader.class, new ScriptedModel(reply("billing", 0.5), reply("sales", 0.5)),
				"guardrail.defaults.review.min-confidence=0.9", "guardrail.defaults.review.samples=2");
		assertThat(Calibration.of(examples(1, TRUTH), reader::read).report())
			.contains("Marked by a doubt other than of confidence: 1");
	}

	@Test
	void withoutProbabilitiesTheOtherChecksAreMeasured() {
		Calibration calibration = Calibration.of(examples(200, TRUTH), reader()::read);
		assertThat(calibration.threshold(0.05)).isEmpty();
		assertThat(calibration.threshold(0.5)).hasValue(0);
		assertThat(calibration.report()).contains("Model: small-2b",
				"5%  none: too many of the surest answers are wrong", "Answers with no confidence: 200 of 200",
				"unmarked 200 of 200 (100.0%), of which wrong 80 of 200 (40.0%); at most 46.1% with 95% confidence");
	}

	@ParameterizedTest
	@CsvSource({ "0.05,59", "0.1,29", "0.01,299" })
	void fewestRightAnswersGiveAThresholdAndOneFewerDoesNot(double rate, int fewest) {
		assertThat(calibrate(fewest, (i) -> true, FALLING).threshold(rate)).hasValue(0);
		Calibration tooFew = calibrate(fewest - 1, (i) -> true, FALLING);
		assertThat(tooFew.threshold(rate)).isEmpty();
		assertThat(tooFew.report()).contains("it needs at least " + fewest + " unmarked answers");
	}

	@Test
	void moreRightAnswersNeverTakeTheThresholdAway() {
		assertThat(IntStream.range(59, 260))
			.allMatch((count) -> calibrate(count, (i) -> true, FALLING).threshold(0.05).orElse(1) == 0);
	}

	@Test
	void fiftyNineRightAnswersAboveWrongOnesGiveFivePercent() {
		assertThat(calibrate(150, (i) -> i < 59, FALLING).threshold(0.05)).hasValue(0.942);
	}

	@Test
	void confidentErrorsDoNotEndTheSearch() {
		assertThat(calibrate(600, (i) -> i >= 4 && i < 450, FALLING).threshold(0.05).orElseThrow()).isBetween(0.53,
				0.58);
	}

	@Test
	void smallShareOfSureAnswersIsFoundAmongMany() {
		assertThat(calibrate(3000, (i) -> i < 250, (i) -> 1 - i / 4000.0).threshold(0.05)).isPresent();
	}

	@Test
	void answersOfEqualConfidenceAreMarkedTogether() {
		assertThat(calibrate(200, (i) -> i < 150, (i) -> 1).threshold(0.05)).isEmpty();
		assertThat(calibrate(200, (i) -> i < 150, (i) -> (i < 150) ? 1 : 0.5).threshold(0.05)).hasValue(1);
	}

	@ParameterizedTest
	@CsvSource({ "0.87654321,0.5,0.876", "0.999999987,0.999999981,0.999999987", "0.000012345,0.000001,0.0000123",
			"0.3,0.29999999999999993,0.3" })
	void thresholdIsAShortDecimalThatPartsTheSameAnswers(double sure, double unsure, String written) {
		Calibration calibration = calibrate(200, (i) -> i < 150, (i) -> (i < 150) ? sure : unsure);
		assertThat(calibration.report()).contains(" 5%  min-confidence: " + written + "  #");
		assertThat(calibration.threshold(0.05)).hasValue(Double.parseDouble(written));
	}

	@Test
	void otherDoubtsAndExceptionsCountAsMarked() {
		Calibration calibration = Calibration.of(examples(100, "right"), service((i) -> switch (i % 10) {
			case 0 -> throw new RateLimitException("Refused: secret");
			case 1 -> CompletableFuture.<Checked<String>>failedFuture(new OutputGuardrailException("secret")).join();
			case 2 -> Checked.of("wrong", List.of(new Problem("$", Problem.Kind.CONSTRAINT, "secret")), List.of());
			default -> answer(true, 0.9);
		}));
		assertThat(calibration.threshold(0.05)).hasValue(0);
		assertThat(calibration.report())
			.contains("other than of confidence: 10", "Rejected by a guardrail, so marked: 10",
					"Failed with dev.langchain4j.exception.RateLimitException, so marked: 10", "unmarked 70 of 100")
			.doesNotContain("secret");
	}

	@Test
	void serviceThatFailsFromTheStartEndsTheRunWithItsError() {
		ScriptedModel model = new ScriptedModel(new RateLimitException("No quota"));
		Reader reader = Starter.guard(Reader.class, model);
		assertThatIllegalStateException().isThrownBy(() -> Calibration.of(examples(300, TRUTH), reader::read))
			.withMessageContaining("failed on each of the first 10 examples")
			.withCauseInstanceOf(RateLimitException.class);
		assertThat(model.requests()).hasSize(10);
	}

	@Test
	void interruptEndsTheRun() {
		assertThatExceptionOfType(CancellationException.class)
			.isThrownBy(() -> Calibration.of(examples(300, "right"), service((i) -> {
				Thread.currentThread().interrupt();
				return answer(true, 1);
			})));
		assertThat(Thread.interrupted()).isTrue();
	}

	@Test
	void copiesOfExamplesProveNothingMore() {
		List<Example<String>> twice = new ArrayList<>(examples(40, "right"));
		twice.addAll(examples(40, "right"));
		Calibration calibration = Calibration.of(twice, service((i) -> answer(true, 1)));
		assertThat(calibration.threshold(0.05)).isEmpty();
		assertThat(calibration.report()).contains("Repeat an earlier text: 40", "different texts, and there are 40");
	}

	@Test
	void wrongAnswerToAFrequentTextCountsEachTime() {
		List<Example<String>> traffic = new ArrayList<>(examples(200, "right"));
		Function<String, Checked<String>> service = service((i) -> answer(i > 0, 1));
		assertThat(Calibration.of(traffic, service).threshold(0.05)).isPresent();
		traffic.addAll(Collections.nCopies(30, traffic.get(0)));
		assertThat(Calibration.of(traffic, service).threshold(0.05)).isEmpty();
	}

	@Test
	void reportsEstimateOfTheExamplesNeededIsEnough() {
		Calibration few = calibrate(100, (i) -> i % 50 != 0, (i) -> 1);
		Matcher needed = Pattern.compile(" 5%  none: the examples are too few to show it. About (\\d+)")
			.matcher(few.report());
		assertThat(needed.find()).isTrue();
		assertThat(calibrate(Integer.parseInt(needed.group(1)), (i) -> i % 50 != 0, (i) -> 1).threshold(0.05))
			.isPresent();
	}

	@Test
	void propertiesAreComparedAsSamplesAreAndNamedWithoutTheExamplesKeys() {
		LocalDate day = LocalDate.of(2026, 4, 3);
		Line lamp = new Line("Lamp", new BigDecimal("2.50"));
		Order truth = new Order(day, List.of(lamp, new Line("Bulb", BigDecimal.ONE)), Map.of("secret", 1));
		List<Order> answers = List.of(
				new Order(day, List.of(new Line("bulb ", BigDecimal.ONE), new Line("LAMP", new BigDecimal("2.5"))),
						Map.of("secret", 1)),
				new Order(day, List.of(lamp, new Line("Bulb", BigDecimal.TEN)), Map.of("secret", 1)),
				new Order(day, List.of(lamp), Map.of("secret", 1)), new Order(day, truth.lines(), Map.of("hidden", 1)));
		Calibration calibration = Calibration.of(examples(4, truth),
				(text) -> Checked.of(answers.get(Integer.parseInt(text)), List.of(), List.of()));
		assertThat(calibration.report()).contains("Answered rightly: 1 of 4", """
				  $.day             4 of 4 (100.0%)
				  $.lines[*].name   3 of 4 (75.0%)
				  $.lines[*].price  2 of 4 (50.0%)
				  $.extras.*        3 of 4 (75.0%)
				""").doesNotContain("secret", "hidden", "Lamp");
	}

	@Test
	void noExamplesGiveNoThreshold() {
		Calibration calibration = calibrate(0, (i) -> true, FALLING);
		assertThat(calibration.threshold(0.05)).isEmpty();
		assertThat(calibration.report()).contains("at least 59 unmarked answers to different texts, and there are 0");
	}

	@ParameterizedTest
	@ValueSource(doubles = { 0, 1, 5, -0.1, Double.NaN })
	void rateMustBeAShare(double rate) {
		assertThatIllegalArgumentException().isThrownBy(() -> calibrate(1, (i) -> true, FALLING).threshold(rate))
			.withMessageContaining("0.05 for 5%");
	}

	record Answer<T>(T value, List<Problem> doubts, List<Evidence> evidence,
			Map<String, Double> confidence) implements Checked<T> {
	}

	record Order(LocalDate day, List<Line> lines, Map<String, Integer> extras) {
	}

	record Line(String name, BigDecimal price) {
	}

	@JsonGuardrail
	record Ticket(String team, String summary) {
	}

	interface Reader {

		Checked<Ticket> read(String text);

	}

}
