package io.github.jsonguardrail.internal.call;

import java.util.concurrent.CompletableFuture;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.service.Result;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * Asking again, until a reply is accepted or the attempts run out.
 */
class AttemptLoopTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	private static final ChatRequest REQUEST = ChatRequest.builder().messages(UserMessage.from("Where?")).build();

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher(Starter.CITY);

	private final JsonExtractorOutputGuardrail<City> guardrail = JsonExtractorOutputGuardrail.builder(City.class)
		.build();

	@Test
	void eachReplyIsAnsweredWithOneRequestOrTheValue() {
		ScriptedModel model = new ScriptedModel("No.", "Sure: " + GOOD);
		assertThat(this.guardrail.chat(model, REQUEST)).isEqualTo(new City("Oslo"));
		assertThat(model.requests()).map((request) -> request.messages().size()).containsExactly(1, 3);
	}

	@Test
	void blockingCallRepromptsAndSumsTheUsage() {
		Result<City> result = finder(new ScriptedModel("No.", "Sure: " + GOOD)).find("Where?");
		assertThat(result.finalResponse().aiMessage().text()).isEqualTo(GOOD);
		assertThat(result.tokenUsage()).isEqualTo(new TokenUsage(20, 10));
	}

	@Test
	void asyncCallFailsWhenTheAttemptsRunOut() {
		Throwable thrown = catchThrowable(() -> Streams.outcome(finder(new ScriptedModel("No.")).findLater("Where?")));
		assertThat(Starter.invalidReply(thrown).attempts()).map((attempt) -> attempt.problems().get(0).kind())
			.containsExactly(Problem.Kind.NO_JSON, Problem.Kind.NO_JSON, Problem.Kind.NO_JSON);
	}

	@ParameterizedTest
	@ValueSource(strings = { "{\"name\":[]}", "{\n  \"name\": []\n}" })
	void replyThatWasCopiedIsNotShownAgain(String copy) {
		ScriptedModel model = new ScriptedModel("{\"name\":[]}", copy, GOOD);
		this.guardrail.chat(model, REQUEST);
		assertThat(model.texts(1)).hasSize(3);
		assertThat(model.texts(2)).singleElement()
			.asString()
			.startsWith("Where?")
			.contains("$.name: expected a string");
	}

	private static Finder finder(ScriptedModel model) {
		return ATTACHER.attach(Starter.builder(Finder.class, model).build());
	}

	interface Finder {

		Result<City> find(String question);

		CompletableFuture<City> findLater(String question);

	}

}
