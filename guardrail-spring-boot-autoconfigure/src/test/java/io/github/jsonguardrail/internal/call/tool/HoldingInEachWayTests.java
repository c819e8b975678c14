package io.github.jsonguardrail.internal.call.tool;

import java.util.UUID;

import javax.sql.DataSource;

import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.support.Approving;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

import static io.github.jsonguardrail.internal.call.tool.Way.ANSWER;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static io.github.jsonguardrail.support.Approving.approve;
import static io.github.jsonguardrail.support.Approving.onlyPending;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/** A call is held in each way of calling a service. The tests share one application. */
class HoldingInEachWayTests {

	private static final String LARGE = Till.refund("A-17", 500);

	private static final String QUESTION = "Refund A-17";

	private static final String AWAITS = "This call has not run. It awaits approval";

	private static final AnnotationConfigApplicationContext CONTEXT = Approving.start((tool, arguments, rule) -> {
		if (arguments.get("amount") instanceof Number amount && amount.intValue() > 100) {
			rule.doubt("amount", "is above 100");
		}
		if (tool.equals("close")) {
			rule.doubt("", "cannot be undone");
		}
	});

	private final JdbcTemplate jdbc = new JdbcTemplate(CONTEXT.getBean(DataSource.class));

	private final Till till = new Till();

	@AfterEach
	void forgetActions() {
		this.jdbc.update("DELETE FROM guardrail_action");
	}

	@AfterAll
	static void stop() {
		CONTEXT.close();
	}

	private static Agent bean(AiServices<Agent> builder) {
		String name = UUID.randomUUID().toString();
		CONTEXT.registerBean(name, Agent.class, builder::build);
		return CONTEXT.getBean(name, Agent.class);
	}

	private Agent agent(ScriptedModel model) {
		return bean(Starter.builder(Agent.class, model).tools(this.till).executeToolsConcurrently());
	}

	@ParameterizedTest
	@EnumSource
	void doubtedCallWaitsWhileTheOneBesideItRuns(Way way) {
		ScriptedModel model = new ScriptedModel(
				calling("refund", LARGE, "refund", Till.refund("A-17", 5), "refund", LARGE), ANSWER);
		way.ask(agent(model), QUESTION);
		assertThat(this.till.actions).containsExactly("A-17 5");
		assertThat(Way.results(model)).noneMatch((result) -> Boolean.TRUE.equals(result.isError()))
			.map((result) -> result.text().startsWith(AWAITS))
			.containsExactly(true, false, true);
		assertThat(onlyPending(CONTEXT).reason()).isEqualTo("$.amount: is above 100");
		assertThat(approve(CONTEXT).result()).isEqualTo("refunded");
		assertThat(this.till.actions).containsExactly("A-17 5", "A-17 500");
	}

	@ParameterizedTest
	@EnumSource(names = { "BLOCKING", "FUTURE", "TOKENS", "PUBLISHER" })
	void heldCallKeepsAnImmediateToolFromEndingTheServiceCall(Way way) {
		ScriptedModel model = new ScriptedModel(calling("close", "{\"ticket\":7}"), ANSWER);
		assertThat(way.ask(agent(model), "q").toString()).contains("Oslo");
		assertThat(this.till.actions).isEmpty();
		assertThat(approve(CONTEXT).result()).isEqualTo("closed");
	}

	@ParameterizedTest
	@EnumSource(names = { "BLOCKING", "FUTURE", "TOKENS", "PUBLISHER" })
	void immediateToolBesideAHeldCallRunsAndLeavesTheAnswerToTheModel(Way way) {
		ScriptedModel model = new ScriptedModel(calling("refund", LARGE, "hangUp", "{}"), ANSWER);
		Phone phone = new Phone();
		assertThat(way.ask(bean(Starter.builder(Agent.class, model).tools(this.till, phone)), QUESTION).toString())
			.contains("Oslo");
		assertThat(phone.hungUp).isTrue();
		assertThat(onlyPending(CONTEXT).tool()).isEqualTo("refund");
	}

	/** LangChain4j rolls nothing back in a token stream. */
	@ParameterizedTest
	@EnumSource(names = { "BLOCKING", "FUTURE", "PUBLISHER" })
	void heldCallIsNotRolledBackWithTheToolsThatRan(Way way) {
		HoldingTests.Bank bank = new HoldingTests.Bank();
		ScriptedModel model = new ScriptedModel(calling("refund", "{\"amount\":101}"),
				calling("refund", "{\"amount\":102}", "book", "{}", "jam", "{}"), ANSWER);
		way.ask(bean(Starter.builder(Agent.class, model)
			.tools(bank)
			.toolExecutionErrorHandler((error, call) -> ToolErrorHandlerResult.text("jammed"))
			.compensateOnToolErrors(true)), "q");
		assertThat(bank.moves).containsExactly("book", "unbook");
		assertThat(Way.results(model)).map(ToolExecutionResultMessage::text)
			.satisfiesExactly((text) -> assertThat(text).startsWith(AWAITS),
					(text) -> assertThat(text).startsWith(AWAITS),
					(text) -> assertThat(text).endsWith("rolled back due to failure of tool 'jam'"),
					(text) -> assertThat(text).isEqualTo("jammed"));
		assertThat(CONTEXT.getBean(Approvals.class).pending()).hasSize(2);
	}

	@ParameterizedTest
	@EnumSource(names = { "BLOCKING", "FUTURE", "TOKENS", "PUBLISHER" })
	void callThatCannotBeStoredDoesNotRun(Way way) {
		ScriptedModel model = new ScriptedModel(calling("refund", LARGE), ANSWER);
		this.jdbc.execute("ALTER TABLE guardrail_action RENAME TO gone");
		Throwable thrown = catchThrowable(() -> way.ask(agent(model), QUESTION));
		this.jdbc.execute("ALTER TABLE gone RENAME TO guardrail_action");
		assertThat(thrown).isInstanceOf(OutputGuardrailException.class)
			.hasMessageStartingWith("The tool 'refund' did not run, and its call could not be held");
		assertThat(Throwables.getStackTrace(thrown)).doesNotContain("A-17");
		assertThat(this.till.actions).isEmpty();
		assertThat(model.requests()).hasSize(1);
	}

	static class Phone {

		volatile boolean hungUp;

		@Tool(returnBehavior = ReturnBehavior.IMMEDIATE)
		String hangUp() {
			this.hungUp = true;
			return "Goodbye";
		}

	}

}
