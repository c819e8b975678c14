package io.github.jsonguardrail.internal.call;

import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.type.TypeReference;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.internal.JsonParsingUtils.ParsedJson;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.openai.LogProb;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.AbsentLibrary;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Tokens;

import static io.github.jsonguardrail.support.Tokens.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

class ConfidenceTests {

	private static final String OSLO = "{`name`:~0.1¦`Oslo`~0.9¦,`people`:~0.1¦7~0.5¦}~0.1";

	private static final String OSLO_TEXT = "{`name`:`Oslo`,`people`:7}";

	private static final Map<String, Double> OF_OSLO = Map.of("$", 0.45, "$.name", 0.9, "$.people", 0.5);

	private static final String MIN = "guardrail.defaults.review.min-confidence=";

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher(MIN + 0.6);

	private static final Type CITIES = new TypeReference<List<City>>() {
	}.getType();

	@ParameterizedTest
	@ValueSource(strings = { OSLO, " \n¦" + OSLO + "¦\n", "Søren 🙂 says:~0.2¦ ¦" + OSLO + "¦ Bye.~0.2",
			"<think>¦{`name`:`Oslo`}~0.2¦</think>¦" + OSLO, "\uFEFF¦" + OSLO,
			"{name: ¦'Oslo'~0.9¦, // a town\n~0.2¦people: ¦7~0.5¦,}", "{`city`:~0.2¦" + OSLO + "¦}",
			OSLO + "¦<|im_end|>¦<|im_start|>user\n~0.2¦{`name`:`Bern`}" })
	void onlyTheTokensOfValuesCount(String script) {
		assertThat(confidence(check(guardrail(City.class).repair(true), reply(script)))).isEqualTo(OF_OSLO);
	}

	@Test
	void fenceIsNoPartOfAValue() {
		List<LogProb> tokens = new ArrayList<>(Tokens.of(OSLO));
		tokens.add(0, Tokens.token("~~~json\n".getBytes(StandardCharsets.UTF_8), 0.2));
		tokens.add(Tokens.token("\n~~~".getBytes(StandardCharsets.UTF_8), 0.2));
		assertThat(confidence(check(guardrail(City.class), reply("~~~json\n" + OSLO_TEXT + "\n~~~", tokens))))
			.isEqualTo(OF_OSLO);
	}

	@ParameterizedTest
	@ValueSource(strings = { "HI~0.5¦GH~0.8", "{`value`:~0.1¦`HIGH`~0.4¦}", "<think>LOW?</think>~0.1¦**HIGH**~0.4" })
	void scalarIsTheWholeAnswer(String script) {
		assertThat(confidence(check(guardrail(Level.class), reply(script)))).isEqualTo(Map.of("$", 0.4));
	}

	@Test
	void tokenThatTwoValuesShareCountsOnceInTheWhole() {
		assertThat(confidence(check(guardrail(String[].class), reply("[`¦a~0.8¦`,`~0.5¦b¦`]"))))
			.isEqualTo(Map.of("$", 0.4, "$[0]", 0.4, "$[1]", 0.5));
	}

	@Test
	void nullAndAnEmptyListAreValues() {
		assertThat(confidence(
				check(guardrail(Booking.class), reply("{`day`:¦null~0.5¦,`who`:¦`Ann`¦,`wishes`:¦[~0.9¦]~0.8¦}"))))
			.isEqualTo(Map.of("$", 0.36, "$.day", 0.5, "$.who", 1.0, "$.wishes", 0.72));
		assertThat(confidence(check(guardrail(CITIES), reply("[~0.5¦]~0.5")))).isEqualTo(Map.of("$", 0.25));
		assertThat(confidence(check(guardrail(new TypeReference<Optional<City>>() {
		}.getType()), reply("null~0.5")))).isEqualTo(Map.of("$", 0.5));
	}

	@Test
	void omittedPropertyHasTheTokensInItsPlace() {
		Checked<?> booking = check(guardrail(Booking.class), reply("{~0.1¦`who`~0.5¦:~0.1¦`Ann`¦}~0.9"));
		assertThat(confidence(booking)).isEqualTo(Map.of("$", 0.45, "$.day", 0.5, "$.who", 1.0, "$.wishes", 0.9));
		assertThat(booking.doubts()).singleElement()
			.satisfies((doubt) -> assertThat(doubt.message()).contains("50% sure of leaving this value out"));
		assertThat(confidence(check(guardrail(Pet.class), reply("{`kind`:¦`dog`~0.9¦}~0.5"))))
			.isEqualTo(Map.of("$", 0.45, "$.kind", 0.9, "$.breed", 0.5));
	}

	@Test
	void listThatMayLackAnElementIsDoubted() {
		Checked<?> booking = check(guardrail(Booking.class),
				reply("{`day`:null,`who`:`Ann`,`wishes`:[¦`cot`~0.9¦\n~0.5¦]¦}~0.1"));
		assertThat(confidence(booking)).containsEntry("$", 0.45).containsEntry("$.wishes", 0.5);
		assertThat(booking.doubts()).singleElement()
			.asString()
			.startsWith("$.wishes: the model was 50% sure that nothing is missing here");
		assertThat(confidence(check(guardrail(CITIES), reply("[¦" + OSLO + "¦]")))).containsEntry("$", 0.045);
		assertThat(confidence(check(guardrail(Map.class), reply("{`a`:¦1¦}~0.5")))).containsEntry("$", 0.5);
	}

	@Test
	void keyThatTheModelChoseCounts() {
		Checked<?> map = check(guardrail(Map.class), reply("{¦`pears`~0.5¦:~0.1¦3~0.9¦}"));
		assertThat(confidence(map)).isEqualTo(Map.of("$", 0.45, "$.pears", 0.5));
		assertThat(map.doubts()).singleElement().asString().startsWith("$.pears: the model was 50% sure of this key");
		assertThat(confidence(check(guardrail(WrappedPet.class), reply("{¦`cat`~0.5¦:{¦`lives`~0.1¦:¦9¦}}"))))
			.isEqualTo(Map.of("$", 0.5, "$.cat", 0.5, "$.cat.lives", 1.0));
	}

	@Test
	void keyThatTheTypeDropsDoesNotCount() {
		assertThat(confidence(check(guardrail(Tolerant.class), reply("{`why`:¦`So.`~0.1¦,`name`:¦`Oslo`~0.9¦}"))))
			.isEqualTo(Map.of("$", 0.9, "$.name", 0.9));
	}

	@Test
	void doubtsAreTheFewestValuesThatExplainTheShortfall() {
		assertThat(check(guardrail(int[].class), reply("[¦1~0.7¦,¦2~0.9¦,¦3~0.2¦,¦4~0.8¦]")).doubts())
			.extracting(Problem::path)
			.containsExactly("$[2]", "$[0]");
	}

	@Test
	void confidenceAtTheThresholdIsEnough() {
		double whole = check(guardrail(City.class), reply(OSLO)).confidence().get("$");
		assertThat(check(guardrail(City.class).reviewMinConfidence(whole), reply(OSLO)).needsReview()).isFalse();
		assertThat(check(guardrail(City.class).reviewMinConfidence(Math.nextUp(whole)), reply(OSLO)).needsReview())
			.isTrue();
	}

	@Test
	void thresholdOfZeroAsksAndMarksNothing() {
		assertThat(confidence(check(guardrail(City.class).reviewMinConfidence(0), reply(OSLO)))).isEqualTo(OF_OSLO);
		assertThat(check(guardrail(City.class).reviewMinConfidence(0), Replies.json(OSLO_TEXT)).doubts()).isEmpty();
	}

	@Test
	void nothingIsAskedOrReadWithoutTheSetting() {
		ScriptedModel model = new ScriptedModel(reply(OSLO));
		assertThat(JsonExtractorOutputGuardrail.builder(City.class).build().check(model, "Oslo?").confidence())
			.isEmpty();
		assertThat(model.requests()).noneMatch(ConfidenceTests::asks);
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`name`:¦`Bern`¦,`people`:7}", "`Oslo`,`people`:7}", "{`name`:`Oslo`,",
			OSLO + "¦ No: ¦{`name`:¦`Bern`¦}", "{`name`:¦`Oslo`~NaN¦,`people`:7}" })
	void tokensThatDoNotSpellTheReplyGiveNoConfidence(String script) {
		assertUnknown(check(guardrail(City.class), reply(OSLO_TEXT, Tokens.of(script))));
	}

	@Test
	void partOfANumberIsNotThatNumber() {
		assertUnknown(check(guardrail(Integer.class), reply("5", Tokens.of("15"))));
		assertUnknown(check(guardrail(Integer.class), reply("5", Tokens.of("1¦5"))));
	}

	@Test
	void tokenWithoutBytesIsReadByItsText() {
		List<LogProb> tokens = Tokens.of(OSLO)
			.stream()
			.map((token) -> LogProb.builder().token(token.token()).logprob(token.logprob()).build())
			.toList();
		assertThat(confidence(check(guardrail(City.class), reply(OSLO_TEXT, tokens)))).isEqualTo(OF_OSLO);
	}

	@Test
	void anyCutOfTheBytesGivesEachValueTheTokensThatOverlapIt() {
		String before = Replies.json("Så 🙂 {`name`: ");
		String name = Replies.json("`é東🗼\\n`");
		String text = before + name + Replies.json(", `people`: 7} ¿Sí?");
		byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
		int start = before.getBytes(StandardCharsets.UTF_8).length;
		int end = start + name.getBytes(StandardCharsets.UTF_8).length;
		JsonExtractorOutputGuardrail<?> guardrail = guardrail(City.class).build();
		Random random = new Random(1);
		for (int round = 0; round < 300; round++) {
			List<LogProb> tokens = new ArrayList<>();
			double expected = 1;
			for (int from = 0; from < bytes.length;) {
				int to = Math.min(bytes.length, from + 1 + random.nextInt(5));
				double probability = 0.5 + random.nextDouble() / 2;
				tokens.add(Tokens.token(Arrays.copyOfRange(bytes, from, to), probability));
				expected *= (from < end && to > start) ? probability : 1;
				from = to;
			}
			assertThat(confidence(guardrail.check(new ScriptedModel(reply(text, tokens)), "?"))).containsEntry("$.name",
					rounded(expected));
		}
	}

	@Test
	void callerOfTheBareValueGetsTheExceptionWithNoFurtherRequest() {
		ScriptedModel model = new ScriptedModel(reply(OSLO));
		Throwable thrown = catchThrowable(() -> guardrail(City.class).reviewSamples(3).build().chat(model, "Oslo?"));
		assertThat(thrown).hasMessageContaining("review.min-confidence");
		assertThat(Starter.invalidReply(thrown).problems()).extracting(Problem::path, Problem::kind)
			.containsExactly(tuple("$.people", Problem.Kind.LOW_CONFIDENCE));
		assertThat(model.requests()).hasSize(1);
		assertThat(guardrail(City.class).reviewMinConfidence(0.4).build().chat(model, "Oslo?"))
			.isEqualTo(new City("Oslo", 7));
	}

	@Test
	void confidenceIsThatOfTheAcceptedReplyOfRetryModel() {
		ScriptedModel larger = new ScriptedModel(reply(OSLO));
		assertThat(confidence(check(guardrail(City.class).maxAttempts(2).retryTemperature(0.5).retryModel(larger),
				reply("{`name`:`Oslo`,`people`:`many`}~0.99"))))
			.isEqualTo(OF_OSLO);
		assertThat(larger.requests()).singleElement().matches((sent) -> asks(sent) && sent.temperature() == 0.5);
	}

	@Test
	void toolRoundDoesNotCount() {
		ScriptedModel model = new ScriptedModel(ScriptedModel.toolCall("now"), reply(OSLO));
		Cities cities = ATTACHER.attach(Starter.builder(Cities.class, model).tools(new Clock()).build());
		assertThat(confidence(cities.check("Oslo?"))).isEqualTo(OF_OSLO);
		assertThat(model.requests()).hasSize(2).allMatch((sent) -> asks(sent) && sent.toolSpecifications().size() == 1);
	}

	@Test
	void samplesAreComparedAndNotRated() {
		ScriptedModel model = new ScriptedModel(reply(OSLO), reply("{`name`:`Bern`,`people`:7}"));
		Checked<?> city = guardrail(City.class).reviewSamples(2).build().check(model, "Oslo?");
		assertThat(confidence(city)).isEqualTo(OF_OSLO);
		assertThat(city.doubts()).extracting(Problem::path, Problem::kind)
			.containsExactly(tuple("$.people", Problem.Kind.LOW_CONFIDENCE),
					tuple("$.name", Problem.Kind.DISAGREEMENT));
		assertThat(model.requests()).map(ConfidenceTests::asks).containsExactly(true, false);
	}

	@Test
	void answerWithUngroundedValuesKeepsItsOwnConfidence() {
		Checked<?> best = check(guardrail(Quoted.class), reply("{`ids`:[¦`Oslo`~0.9¦,¦`Bern`~0.8¦]}"),
				reply("{`ids`:[¦`Rome`~0.3¦,¦`Riga`~0.3¦]}"));
		assertThat(best.value()).isEqualTo(new Quoted(List.of("Oslo", "Bern")));
		assertThat(confidence(best)).isEqualTo(Map.of("$", 0.72, "$.ids", 1.0, "$.ids[0]", 0.9, "$.ids[1]", 0.8));
	}

	@Test
	void eachElementOfAJoinedListHasTheTokensOfItsOwnReply() {
		Checked<?> list = check(guardrail(int[].class).retryFailedElements(true).maxAttempts(3),
				reply("[¦`x`~0.1¦,¦10~0.9¦,¦`y`~0.1¦,¦`z`~0.1¦,¦50~0.8¦]"), reply("[¦null~0.1¦,¦30~0.5¦,¦`z`~0.1¦]"),
				reply("[¦40~0.25¦]"));
		assertThat((int[]) list.value()).containsExactly(10, 30, 40, 50);
		assertThat(confidence(list)).isEqualTo(Map.of("$", 0.09, "$[0]", 0.9, "$[1]", 0.5, "$[2]", 0.25, "$[3]", 0.8));
	}

	@Test
	void joinedListEndsWhereTheFirstReplyEndedIt() {
		assertThat(confidence(check(guardrail(int[].class).retryFailedElements(true), reply("[¦`x`¦,¦20¦]~0.5"),
				reply("[¦10¦]~0.1"))))
			.containsEntry("$", 0.5);
	}

	@Test
	void joinedListNeedsTheTokensOfBothReplies() {
		String failed = "[{`name`:`Bern`,`people`:`many`},{`name`:¦`Oslo`~0.9¦,`people`:¦7~0.5¦}]";
		String bern = "[{`name`:`Bern`,`people`:¦1~0.5¦}]";
		assertThat(confidence(check(guardrail(CITIES).retryFailedElements(true), reply(failed), reply(bern))))
			.isEqualTo(Map.of("$", 0.225, "$[0].name", 1.0, "$[0].people", 0.5, "$[1].name", 0.9, "$[1].people", 0.5));
		assertUnknown(check(guardrail(CITIES).retryFailedElements(true), reply(failed).aiMessage(), reply(bern)));
		assertUnknown(check(guardrail(CITIES).retryFailedElements(true), reply(failed), reply(bern).aiMessage()));
	}

	@Test
	void subclassKeepsTheConfidenceOnlyOfWhatTheModelWrote() {
		assertThat(confidence(subclass(UnaryOperator.identity()).check(new ScriptedModel(reply(OSLO)), "?")))
			.isEqualTo(OF_OSLO);
		assertUnknown(subclass((name) -> name.toUpperCase(Locale.ROOT)).check(new ScriptedModel(reply(OSLO)), "?"));
	}

	@Test
	void guardrailThatRewritesTheValueLosesTheConfidence() {
		assertThat(confidence(rewriting((text) -> text.replace(",", ", ")).check("?"))).isEqualTo(OF_OSLO);
		assertThat(rewriting((text) -> text.replace(",", ", ")).check("?").needsReview()).isTrue();
		assertUnknown(rewriting((text) -> text.replace("Oslo", "Bern")).check("?"));
	}

	@Test
	void guardrailThatGivesAnotherObjectLosesTheConfidence() {
		Cities cities = ATTACHER.attach(Starter.builder(Cities.class, new ScriptedModel(reply(OSLO_TEXT)))
			.outputGuardrails(
					new OwnGuardrail((self, text) -> OutputGuardrailResult.successWith(text, new City("X", 1))))
			.build());
		assertUnknown(cities.check("?"));
		assertThat(Starter.invalidReply(catchThrowable(() -> cities.find("?"))).problems()).extracting(Problem::kind)
			.containsExactly(Problem.Kind.LOW_CONFIDENCE);
	}

	@Test
	void refusalCountsWhateverItsStatusAndOtherErrorsStand() {
		assertUnknown(check(guardrail(City.class),
				new AuthenticationException("You are not allowed to request logprobs from this model"),
				Replies.json(OSLO_TEXT)));
		assertThatThrownBy(() -> check(guardrail(City.class), new AuthenticationException("Bad key"), reply(OSLO)))
			.isInstanceOf(AuthenticationException.class);
		assertThatThrownBy(() -> check(guardrail(City.class), new AuthenticationException("No logprobs")))
			.isInstanceOf(AuthenticationException.class);
	}

	@Test
	void meterHasTheDistributionOfAllAnswersThoughSomeFail() {
		SimpleMeterRegistry meters = new SimpleMeterRegistry();
		Starter.runner()
			.withPropertyValues(MIN + 0.6)
			.withBean(SimpleMeterRegistry.class, () -> meters)
			.run((context) -> {
				Cities cities = context.getBean(JsonGuardrailAttacher.class)
					.attach(Starter.builder(Cities.class, new ScriptedModel(reply(OSLO), reply(OSLO_TEXT))).build());
				assertThat(catchThrowable(() -> cities.find("?"))).isNotNull();
				cities.find("?");
				DistributionSummary summary = meters.get("guardrail.confidence").tag("output", "city").summary();
				assertThat(rounded(summary.totalAmount())).isEqualTo(145);
				assertThat(summary.takeSnapshot().histogramCounts()).extracting((bucket) -> (int) bucket.count())
					.containsExactly(0, 0, 1, 1, 1, 1, 1, 1, 2);
			});
	}

	@Test
	void openAiClientMayBeAbsent() {
		Supplier<String> call = AbsentLibrary.instantiate(PlainCall.class, "dev.langchain4j.model.openai");
		assertThat(call.get()).isEqualTo("LOW_CONFIDENCE");
	}

	private static JsonExtractorOutputGuardrail.Builder<Object> guardrail(Type type) {
		return JsonExtractorOutputGuardrail.builder(type).reviewMinConfidence(0.6);
	}

	private static Checked<?> check(JsonExtractorOutputGuardrail.Builder<Object> builder, Object... replies) {
		return builder.build().check(new ScriptedModel(replies), "Oslo?");
	}

	private static JsonExtractorOutputGuardrail<Town> subclass(UnaryOperator<String> change) {
		return new JsonExtractorOutputGuardrail<>(
				JsonExtractorOutputGuardrail.builder(Town.class).reviewMinConfidence(0.6)) {
			@Override
			protected Optional<ParsedJson<Town>> deserialize(String json) {
				Optional<ParsedJson<Town>> town = super.deserialize(json);
				town.ifPresent((read) -> read.value().name = change.apply(read.value().name));
				return town;
			}
		};
	}

	private static Cities rewriting(UnaryOperator<String> change) {
		return ATTACHER.attach(Starter.builder(Cities.class, new ScriptedModel(reply(OSLO)))
			.outputGuardrails(new OwnGuardrail((self, text) -> OutputGuardrailResult.successWith(change.apply(text))))
			.build());
	}

	private static boolean asks(ChatRequest request) {
		return request.parameters() instanceof OpenAiChatRequestParameters parameters
				&& Boolean.TRUE.equals(parameters.logprobs());
	}

	private static Map<String, Double> confidence(Checked<?> answer) {
		Map<String, Double> confidence = new LinkedHashMap<>(answer.confidence());
		confidence.replaceAll((path, value) -> rounded(value));
		return confidence;
	}

	private static double rounded(double probability) {
		return Math.round(probability * 1e6) / 1e6;
	}

	private static void assertUnknown(Checked<?> answer) {
		assertThat(answer.confidence()).isEmpty();
		assertThat(answer.doubts()).extracting(Problem::path, Problem::kind)
			.containsExactly(tuple("$", Problem.Kind.LOW_CONFIDENCE));
	}

	enum Level {

		LOW, HIGH

	}

	record City(String name, int people) {
	}

	record Booking(@Nullable String day, String who, @Nullable List<String> wishes) {
	}

	record Quoted(@Verbatim List<String> ids) {
	}

	@JsonIgnoreProperties(ignoreUnknown = true)
	record Tolerant(String name) {
	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
	@JsonSubTypes({ @JsonSubTypes.Type(value = Cat.class, name = "cat"),
			@JsonSubTypes.Type(value = Dog.class, name = "dog") })
	interface Pet {

	}

	record Cat(int lives) implements Pet {
	}

	record Dog(@Nullable String breed) implements Pet {
	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, include = JsonTypeInfo.As.WRAPPER_OBJECT)
	@JsonSubTypes(@JsonSubTypes.Type(value = WrappedCat.class, name = "cat"))
	interface WrappedPet {

	}

	record WrappedCat(int lives) implements WrappedPet {
	}

	/** Has no {@code equals}. */
	static class Town {

		public String name;

		public int people;

	}

	static class Clock {

		@Tool
		String now() {
			return "noon";
		}

	}

	@JsonGuardrail
	interface Cities {

		City find(String text);

		Checked<City> check(String text);

	}

	public static class PlainCall implements Supplier<String> {

		@Override
		public String get() {
			Checked<Integer> answer = JsonExtractorOutputGuardrail.builder(Integer.class)
				.reviewMinConfidence(0.5)
				.build()
				.check(new ScriptedModel("7"), "How many?");
			return answer.doubts().get(0).kind().name();
		}

	}

}
