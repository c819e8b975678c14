package io.github.jsonguardrail.internal.call.tool;

import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.service.tool.ToolService;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static io.github.jsonguardrail.internal.call.tool.Way.ANSWER;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;

/** A reprompt never makes a tool do again what it has done. */
class RepeatedActionTests {

	private static final String A17 = "{\"order\":\"A-17\",\"amount\":5}";

	private static final String PROSE = "I have refunded it.";

	private final Till till = new Till();

	private final JsonGuardrailAttacher attacher = Starter.attacher(properties());

	String[] properties() {
		return new String[0];
	}

	private Agent agent(ScriptedModel model) {
		return this.attacher.attach(Starter.builder(Agent.class, model).tools(this.till).build());
	}

	@ParameterizedTest
	@MethodSource("io.github.jsonguardrail.internal.call.tool.Way#guarded")
	void repeatAfterOurRepromptGetsTheEarlierResult(Way way) {
		ScriptedModel model = new ScriptedModel(calling("refund", A17), PROSE,
				calling("refund", "{ \"amount\": 5.0, \"order\": \"A\\u002d17\" }"), ANSWER);
		way.ask(agent(model), "q");
		assertThat(this.till.actions).containsExactly("refund A-17");
		assertThat(Way.results(model)).extracting(ToolExecutionResultMessage::text)
			.satisfiesExactly((ran) -> assertThat(ran).isEqualTo("receipt 1"),
					(replayed) -> assertThat(replayed).contains("did not run again", "a second action")
						.endsWith("receipt 1"));
	}

	@ParameterizedTest
	@EnumSource
	void repeatAfterTheUsersRepromptGetsTheEarlierResult(Way way) {
		ScriptedModel model = new ScriptedModel(calling("refund", A17), "{\"name\":\"Rome\"}", calling("refund", A17),
				ANSWER);
		way.ask(this.attacher
			.attach(Starter.builder(Agent.class, model).tools(this.till).outputGuardrails(new NotRome()).build()), "q");
		assertThat(model.requests()).hasSize(4);
		assertThat(this.till.actions).containsExactly("refund A-17");
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void providedToolIsNotRepeated(boolean dynamic) {
		ToolProvider provider = new ToolProvider() {
			@Override
			public ToolProviderResult provideTools(ToolProviderRequest request) {
				return new ToolProviderResult(ToolService.findTools(RepeatedActionTests.this.till));
			}

			@Override
			public boolean isDynamic() {
				return dynamic;
			}
		};
		ScriptedModel model = new ScriptedModel(calling("refund", A17), PROSE, calling("refund", A17), ANSWER);
		this.attacher.attach(Starter.builder(Agent.class, model).toolProvider(provider).build()).city("q");
		assertThat(this.till.actions).containsExactly("refund A-17");
	}

	@Test
	void newCallAfterARepromptRuns() {
		agent(new ScriptedModel(calling("refund", A17), PROSE,
				calling("refund", A17.replace("A-17", "B-2"), "refund", A17.replace('5', '6')), ANSWER))
			.city("q");
		assertThat(this.till.actions).containsExactly("refund A-17", "refund B-2", "refund A-17");
	}

	@Test
	void repeatBeforeAnyRepromptRuns() {
		agent(new ScriptedModel(calling("refund", A17), calling("refund", A17), ANSWER)).city("q");
		assertThat(this.till.actions).hasSize(2);
	}

	@Test
	void repeatInALaterServiceCallRuns() {
		Agent agent = agent(
				new ScriptedModel(calling("refund", A17), PROSE, ANSWER, PROSE, calling("refund", A17), ANSWER));
		agent.city("q");
		agent.city("q");
		assertThat(this.till.actions).hasSize(2);
	}

	@Test
	void callThatFailedRunsAgain() {
		agent(new ScriptedModel(calling("jam", "{}"), PROSE, calling("jam", "{}"), ANSWER)).city("q");
		assertThat(this.till.actions).containsExactly("jam", "jam");
	}

	@Test
	void replayedActionIsRolledBackOnceAndThenRunsAgain() {
		ScriptedModel model = new ScriptedModel(calling("refund", A17), PROSE, calling("refund", A17),
				calling("jam", "{}"), calling("refund", A17), ANSWER);
		this.attacher.attach(Starter.builder(Agent.class, model).tools(this.till).compensateOnToolErrors(true).build())
			.city("q");
		assertThat(this.till.actions).containsExactly("refund A-17", "jam", "undo A-17", "refund A-17");
	}

	static class Till {

		final List<String> actions = new CopyOnWriteArrayList<>();

		@Tool
		String refund(String order, BigDecimal amount) {
			this.actions.add("refund " + order);
			return "receipt " + this.actions.size();
		}

		@CompensateFor("refund")
		void undo(String order, BigDecimal amount) {
			this.actions.add("undo " + order);
		}

		@Tool
		void jam() {
			this.actions.add("jam");
			throw new IllegalStateException("The till is jammed");
		}

	}

	static class NotRome implements OutputGuardrail {

		@Override
		public OutputGuardrailResult validate(AiMessage reply) {
			return reply.text().contains("Rome") ? reprompt("Rome", "Not Rome; try order Z-99.") : success();
		}

		@Override
		public CompletableFuture<OutputGuardrailResult> validateAsync(OutputGuardrailRequest request) {
			return CompletableFuture.completedFuture(validate(request));
		}

	}

}
