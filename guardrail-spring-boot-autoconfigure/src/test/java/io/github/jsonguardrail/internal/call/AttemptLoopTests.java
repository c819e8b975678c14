package io.github.jsonguardrail.internal.call;

import java.util.Map;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.guard.GuardrailAccess;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * The loop on a plain model, with no service and no Spring.
 */
class AttemptLoopTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	private static final ChatRequest REQUEST = ChatRequest.builder().messages(UserMessage.from("Where?")).build();

	private final JsonExtractorOutputGuardrail<City> guardrail = JsonExtractorOutputGuardrail.builder(City.class)
		.build();

	private final GuardedAnswer log = new GuardedAnswer(GuardrailAccess.get().guardOf(this.guardrail),
			new CallSite("city", getClass(), "test"),
			() -> GuardrailRequestParams.builder()
				.invocationContext(InvocationContext.builder().build())
				.userMessageTemplate("")
				.variables(Map.of())
				.build(),
			new CallRecord("test", Input.UNKNOWN, GuardrailAccess.get().guardOf(this.guardrail).settings()));

	private static ChatResponse reply(String text) {
		return ScriptedModel.response(AiMessage.from(text), FinishReason.STOP);
	}

	@Test
	void eachReplyIsAnsweredWithOneStep() {
		ChatModel model = new ScriptedModel();
		AttemptLoop<ChatModel> loop = AttemptLoop.of(this.log, model, REQUEST);
		assertThat(loop.start()).isInstanceOfSatisfying(Step.Send.class, (send) -> {
			assertThat(send.model()).isSameAs(model);
			assertThat(send.request().messages()).hasSize(1);
		});
		assertThat(loop.receive(reply("No."))).isInstanceOfSatisfying(Step.Send.class,
				(send) -> assertThat(send.request().messages()).hasSize(3));
		assertThat(loop.receive(reply("Sure: " + GOOD))).isInstanceOfSatisfying(Step.Deliver.class,
				(deliver) -> assertThat(deliver.response().aiMessage().text()).isEqualTo(GOOD));
		assertThat(this.log.accepted().value()).isEqualTo(new City("Oslo"));
	}

	@Test
	void blockingTransportRepromptsAndSumsTheUsage() {
		ChatResponse response = BlockingTransport.chat(this.log, new ScriptedModel("No.", GOOD), REQUEST);
		assertThat(response.aiMessage().text()).isEqualTo(GOOD);
		assertThat(response.tokenUsage()).isEqualTo(new TokenUsage(20, 10));
	}

	@Test
	void asyncTransportFailsWhenTheAttemptsRunOut() {
		Throwable thrown = catchThrowable(
				() -> Streams.outcome(AsyncTransport.chat(this.log, new ScriptedModel("No."), REQUEST)));
		assertThat(Starter.invalidReply(thrown).attempts()).map((attempt) -> attempt.problems().get(0).kind())
			.containsExactly(Problem.Kind.NO_JSON, Problem.Kind.NO_JSON, Problem.Kind.NO_JSON);
	}

	@Test
	void replyThatWasCopiedIsNotShownAgain() {
		ScriptedModel model = new ScriptedModel("{\"name\":[]}", "{\"name\":[]}", GOOD);
		BlockingTransport.chat(this.log, model, REQUEST);
		assertThat(model.texts(1)).hasSize(3);
		assertThat(model.texts(2)).singleElement()
			.asString()
			.startsWith("Where?")
			.contains("$.name: expected a string");
	}

}
