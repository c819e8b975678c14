package io.github.jsonguardrail.internal.call.tool;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static io.github.jsonguardrail.internal.call.tool.Till.refund;
import static io.github.jsonguardrail.internal.call.tool.Way.ANSWER;
import static io.github.jsonguardrail.internal.call.tool.Way.ENABLED;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

/** What becomes of a rejected tool call, and of the service call around it. */
@ExtendWith(OutputCaptureExtension.class)
class RejectedCallTests {

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher(ENABLED);

	private static final String QUESTION = "Refund order A-17";

	private final Till till = new Till();

	private AiServices<Agent> builder(ScriptedModel model) {
		return Starter.builder(Agent.class, model).tools(this.till);
	}

	private Agent agent(ScriptedModel model) {
		return ATTACHER.attach(builder(model).build());
	}

	@ParameterizedTest
	@EnumSource
	void modelIsToldAndTriesAgainWhileOtherCallsRun(Way way) {
		for (boolean concurrent : List.of(false, true)) {
			this.till.actions.clear();
			ScriptedModel model = new ScriptedModel(calling("refund", refund("A-17", -5), "refund", refund("A-17", 1)),
					calling("refund", refund("A-17", 5)), ANSWER);
			way.ask(ATTACHER.attach((concurrent ? builder(model).executeToolsConcurrently() : builder(model)).build()),
					QUESTION);
			assertThat(this.till.actions).containsExactly("A-17 1", "A-17 5");
			assertThat(Way.results(model)).extracting(ToolExecutionResultMessage::isError)
				.containsExactly(true, false, false);
			assertThat(Way.results(model).get(0).text()).contains("did not run",
					"- $.amount: must be greater than 0, got -5");
		}
	}

	@ParameterizedTest
	@EnumSource
	void stubbornModelEndsTheCall(Way way, CapturedOutput output) {
		ScriptedModel model = new ScriptedModel(calling("refund", refund("A-17", 2)),
				calling("refund", "{\"order\":\"SECRET-1\",\"amount\":5,\"SECRET\":1}"));
		Throwable thrown = catchThrowable(() -> way.ask(agent(model), QUESTION));
		InvalidReplyException cause = Starter.invalidReply(thrown);
		assertThat(model.requests()).hasSize(4);
		assertThat(thrown).hasMessageContainingAll("3 rounds in a row",
				"refund: UNKNOWN_PROPERTY at $.*, CONSTRAINT at $.order");
		assertThat(thrown.getMessage() + cause.getMessage() + output).doesNotContain("SECRET");
		assertThat(cause.attempts()).hasSize(3).allMatch((attempt) -> attempt.reply().contains("SECRET-1"));
		assertThat(cause.tokenUsage().totalTokenCount()).isEqualTo(60);
		assertThat(cause.toolExecutions()).extracting((run) -> run.request().arguments(), ToolExecution::result)
			.containsExactly(tuple(refund("A-17", 2), "refunded"));
	}

	@Test
	void roundWithNoRejectionStartsTheCountAgain() {
		AiMessage bad = calling("refund", refund("A-17", 0));
		assertThat(agent(new ScriptedModel(bad, bad, calling("latestOrder", "{}"), bad, bad, "done")).text(QUESTION))
			.isEqualTo("done");
	}

	@Test
	void failedAnswerListsTheToolsThatRan() {
		ScriptedModel model = new ScriptedModel(calling("refund", refund("A-17", 2), "status", "{\"order\":\"B\"}"),
				"No.", calling("refund", refund("A-17", 2)), "No.");
		Agent agent = Starter.guard(builder(model));
		assertThat(Starter.invalidReply(catchThrowable(() -> agent.city(QUESTION))).toolExecutions())
			.extracting((run) -> run.request().name(), ToolExecution::hasFailed)
			.containsExactly(tuple("refund", false), tuple("status", true));
	}

	@Test
	void oneAnswerNamesTheProblemsOfAllArguments() {
		ScriptedModel model = new ScriptedModel(calling("refund", "{\"order\":17.10,\"amount\":-1}"), "done");
		agent(model).text("Order 17");
		assertThat(Way.results(model).get(0).text()).contains("$.order: expected a string",
				"$.amount: must be greater");
	}

	@Test
	void idMayComeFromAnEarlierResult() {
		agent(new ScriptedModel(calling("latestOrder", "{}"), calling("refund", refund("C-3", 5)), "done")).text("q");
		assertThat(this.till.actions).containsExactly("C-3 5");
	}

	@ParameterizedTest
	@ValueSource(strings = { "", "No: {{problems}}" })
	void idThatOnlyAnErrorEchoesStaysInventedEvenWhereMemoryDropsTheFlag(String reprompt) {
		ChatMemory memory = MessageWindowChatMemory.builder()
			.maxMessages(99)
			.chatMemoryStore(new InMemoryChatMemoryStore() {
				@Override
				public void updateMessages(Object id, List<ChatMessage> messages) {
					super.updateMessages(id,
							messages.stream()
								.map((message) -> (message instanceof ToolExecutionResultMessage result)
										? ToolExecutionResultMessage.from(result.id(), result.toolName(), result.text())
										: message)
								.toList());
				}
			})
			.build();
		ScriptedModel model = new ScriptedModel(calling("status", "{\"order\":\"Z-99\"}"),
				calling("refund", refund("Z-99", 5)));
		Agent agent = Starter.guard(builder(model).chatMemory(memory), ENABLED, "guardrail.tools.reprompt=" + reprompt);
		Starter.invalidReply(catchThrowable(() -> agent.text(QUESTION)));
		assertThat(this.till.actions).isEmpty();
	}

	@Test
	void repromptOfTheUsersGuardrailIsNoSource() {
		ScriptedModel model = new ScriptedModel("Rome",
				calling("refund", refund("Z-99", 5), "refund", refund("A-17", 5)), "done");
		ATTACHER.attach(builder(model).outputGuardrails(new RepeatedActionTests.NotRome()).build()).text(QUESTION);
		assertThat(this.till.actions).containsExactly("A-17 5");
	}

	@ParameterizedTest
	@EnumSource
	void unknownToolIsRejected(Way way) {
		ScriptedModel model = new ScriptedModel(calling("pay_SECRET", "{}"));
		Throwable thrown = catchThrowable(() -> way.ask(agent(model), QUESTION));
		assertThat(Starter.invalidReply(thrown).problems()).extracting(Problem::kind)
			.containsExactly(Kind.UNKNOWN_CONSTANT);
		assertThat(thrown).hasMessageNotContaining("SECRET");
		assertThat(Way.results(model)).hasSize(2)
			.allMatch((result) -> result.isError() && result.text().contains("\"refund\""));
	}

	@Test
	void usersStrategyForAnUnknownToolIsKept() {
		ScriptedModel model = new ScriptedModel(calling("pay", "{}"), "done");
		ATTACHER
			.attach(builder(model).hallucinatedToolNameStrategy((call) -> ToolExecutionResultMessage.from(call, "mine"))
				.build())
			.text("q");
		assertThat(Way.results(model).get(0).text()).isEqualTo("mine");
	}

	@Test
	void immediateToolReturnsOnlyOnceItHasRun() {
		ScriptedModel model = new ScriptedModel(calling("close", "{\"ticket\":0}"), calling("close", "{\"ticket\":7}"));
		Result<?> result = agent(model).result("q");
		assertThat(model.requests()).hasSize(2);
		assertThat(result.toolExecutions()).extracting(ToolExecution::hasFailed).containsExactly(true, false);
		assertThat(this.till.actions).containsExactly("closed 7");
	}

	@Test
	void lastCallOfACutReplyRunsOnlyWithAllItsArguments() {
		ScriptedModel model = new ScriptedModel(
				ScriptedModel.response(calling("latestOrder", "{}", "latestOrder", ""), FinishReason.LENGTH),
				ScriptedModel.response(calling("latestOrder", "{\"customer\":\"Ann\"}"), FinishReason.LENGTH), "done");
		agent(model).text("q");
		assertThat(Way.results(model)).extracting(ToolExecutionResultMessage::isError)
			.containsExactly(false, true, false);
	}

	@Test
	void repromptIsATemplateThatNeverExpandsTheModelsText() {
		ScriptedModel model = new ScriptedModel(calling("refund", refund("{{tool}}", 1)));
		Agent agent = Starter.guard(builder(model), ENABLED, "guardrail.tools.max-attempts=2",
				"guardrail.tools.reprompt={{tool}}|{{problems}}|{{format}}");
		Starter.invalidReply(catchThrowable(() -> agent.text("q")));
		assertThat(model.requests()).hasSize(2);
		assertThat(Way.results(model).get(0).text()).startsWith("refund|- $.order: \"{{tool}}\"")
			.contains("|{", "\"amount\": <number");
	}

	@ParameterizedTest
	@EnumSource
	void exceptionFromARuleEndsTheCallAndRunsNothing(Way way) {
		ScriptedModel model = new ScriptedModel(calling("refund", refund("A-17", 5)), ANSWER);
		AssertionError broken = new AssertionError("SECRET");
		Starter.runner().withPropertyValues(ENABLED).withBean(ToolRule.class, () -> (tool, arguments, context) -> {
			throw broken;
		})
			.withBean(Agent.class, () -> builder(model).build())
			.run((context) -> assertThatThrownBy(() -> way.ask(context.getBean(Agent.class), QUESTION))
				.isInstanceOf(OutputGuardrailException.class)
				.hasMessageNotContaining("SECRET")
				.hasCause(broken));
		assertThat(model.requests()).hasSize(1);
		assertThat(this.till.actions).isEmpty();
	}

	@Test
	void toolRuleSeesOnlySoundCallsWithTheirInput() {
		List<Object> seen = new ArrayList<>();
		ScriptedModel model = new ScriptedModel(
				calling("refund", refund("Z-99", 1), "refund", refund("A-17", -1), "refund", refund("A-17", 500)),
				"done");
		Starter.runner().withPropertyValues(ENABLED).withBean(ToolRule.class, () -> (tool, arguments, context) -> {
			seen.addAll(List.of(tool, arguments, context.arguments(), context.messages()));
			context.reject("amount", "refund at most 100");
		})
			.withBean(Agent.class, () -> builder(model).build())
			.run((context) -> context.getBean(Agent.class).text(QUESTION));
		assertThat(seen).containsExactly("refund", Map.of("order", "A-17", "amount", new BigDecimal(500)),
				List.of(QUESTION), List.of(UserMessage.from(QUESTION)));
		assertThat(Way.results(model).get(2).text()).contains("- $.amount: refund at most 100");
		assertThat(this.till.actions).isEmpty();
	}

}
