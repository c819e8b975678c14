package io.github.jsonguardrail.manual;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.langchain4j.data.document.splitter.DocumentSplitters;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteResponse;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.manual.LongDocuments.DutyReader;
import io.github.jsonguardrail.manual.LongDocuments.Located;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

/** Runs the recipes that the guide links to. */
class RecipeTests {

	private static final Pattern DUTY = Pattern.compile("(Ann|Bo) shall\\s+pay \\d+ euros\\.");

	private static final ChatRequest REQUEST = ChatRequest.builder().messages(UserMessage.from("q")).build();

	private static final JsonExtractorOutputGuardrail<City> CITIES = JsonExtractorOutputGuardrail.builder(City.class)
		.build();

	/**
	 * The document repeats its sentences, and has white space that the splitter rewrites.
	 */
	@ParameterizedTest
	@ValueSource(ints = { 2, 3, 100 })
	void longDocumentGivesEachElementOnceWithItsPlaceInTheWholeText(int segmentsPerWindow) {
		Random random = new Random(20);
		StringBuilder text = new StringBuilder("  ");
		for (int i = 0; i < 60; i++) {
			text.append("%s shall%spay %d euros.".formatted(random.nextBoolean() ? "Ann" : "Bo",
					random.nextBoolean() ? " " : "\r\n  ", random.nextInt(3)))
				.append(List.of(" ", "\n", " \n \n\n", " So be it.\t").get(random.nextInt(4)));
		}
		ScriptedModel model = new ScriptedModel() {

			@Override
			protected Object next(ChatRequest request) {
				requests().add(request);
				return DUTY.matcher(texts(request.messages()).get(0))
					.results()
					.map((duty) -> "{\"party\":\"%s\",\"quote\":\"%s\"}".formatted(duty.group(1),
							duty.group().replaceAll("\\s+", " ")))
					.toList()
					.toString();
			}

		};
		List<Located> found = new LongDocuments(Starter.guard(DutyReader.class, model),
				DocumentSplitters.recursive(120, 0), segmentsPerWindow)
			.read(text.toString());
		assertThat(found).extracting("start", "end", "needsReview")
			.containsExactlyElementsOf(
					DUTY.matcher(text).results().map((duty) -> tuple(duty.start(), duty.end(), false)).toList());
		assertThat(model.requests().size() > 5).isEqualTo(segmentsPerWindow < 100);
	}

	private static Flux<Update<City>> updates(ScriptedModel model, Duration period) {
		return Update.flux(() -> CITIES.stream(model.streaming(), REQUEST), period);
	}

	@Test
	void fluxDropsThePreviewsWithinAPeriodAndEndsInTheCheckedValue() {
		assertThat(updates(new ScriptedModel("{\"name\":\"Rome\",\"x\":1}", "{\"name\":\"Oslo\"}"), Duration.ofHours(1))
			.collectList()
			.block(Duration.ofSeconds(30))).extracting("value", "checked")
			.containsExactly(tuple(new City("Oslo"), true));
	}

	@Test
	void fluxShowsTheLatestPreviewAndStopsTheModelWhenItIsCancelled() {
		ScriptedModel model = new ScriptedModel("{\"name\":\"Osl") {

			@Override
			protected Stream<ChatModelStreamingEvent> play(ChatResponse response) {
				return super.play(response).filter((event) -> !(event instanceof CompleteResponse));
			}

		};
		assertThat(updates(model, Duration.ofMillis(1)).map(Object::toString)
			.filter((update) -> update.contains("Osl"))
			.blockFirst(Duration.ofSeconds(30))).isEqualTo("Update[value=City[name=Osl], checked=false]");
		await().until(() -> model.handles().get(0).isCancelled());
	}

	@Test
	void fluxFailsWithTheOneException() {
		Flux<Update<City>> updates = updates(new ScriptedModel("No."), Duration.ofHours(1));
		assertThat(Starter.invalidReply(catchThrowable(() -> updates.blockLast(Duration.ofSeconds(30)))).attempts())
			.hasSize(3);
	}

}
