package io.github.jsonguardrail.internal.call.tool;

import java.util.Map;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProviderResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.env.SystemEnvironmentPropertySource;

import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.support.Approving;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;

import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static io.github.jsonguardrail.support.Approving.ON_DOUBT;
import static io.github.jsonguardrail.support.Approving.REFUNDS;
import static io.github.jsonguardrail.support.Approving.approve;
import static io.github.jsonguardrail.support.Approving.onlyPending;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** A tool that is named for approval is held, or the application does not start. */
class HoldingConfigurationTests {

	private static final String SMALL = Till.refund("A-17", 5);

	private static final ToolRule DOUBTS = (tool, arguments, context) -> context.doubt("", "is unusual");

	private final Till till = new Till();

	private final ScriptedModel model = new ScriptedModel(calling("refund", SMALL), "Ok");

	private AiServices<Agent> builder() {
		return Starter.builder(Agent.class, this.model);
	}

	private ApplicationContextRunner withTill(String... properties) {
		return Approving.runner(properties).withBean(Agent.class, () -> builder().tools(this.till).build());
	}

	private static void assertFails(ApplicationContextRunner runner, String message) {
		runner.run((context) -> assertThat(context).getFailure().hasStackTraceContaining(message));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			guardrail.enabled=false                        | would run without approval
			guardrail.tools.approval.enabled=false         | names tools to hold
			guardrail.tools.exclude=close,refund           | guardrail.tools.approval.tools names refund too
			guardrail.tools.read-only=refund               | guardrail.tools.approval.tools names refund too
			guardrail.tools.approval.tools=refund,Refund   | has a @Tool method named Refund
			guardrail.tools.approval.tool=refund           | the key is unknown
			guardrail.tools.approval=true                  | the key is unknown
			guardrail.tools.approval.enabled=maybe         | Give true or false
			guardrail.tools.approval.expires-after=7       | A number alone counts milliseconds
			guardrail.tools.approval.expires-after=a week  | Give a duration, such as 12h or 7d
			guardrail.tools.approval.initialize-schema=yes | Give embedded or always or never
			""")
	void settingThatIsWrongOrWouldLetANamedToolRunStopsTheStartUp(String property, String message) {
		assertFails(withTill(REFUNDS, property), message);
	}

	@ParameterizedTest
	@ValueSource(strings = { "GUARDRAIL_TOOLS_APPROVAL_TOOLS", "GUARDRAIL_TOOLS_APPROVAL_TOOLS_0_" })
	void toolCanBeNamedInAVariable(String variable) {
		withTill()
			.withInitializer((context) -> context.getEnvironment()
				.getPropertySources()
				.addFirst(new SystemEnvironmentPropertySource("test-systemEnvironment",
						Map.of(variable, " refund ", "GUARDRAIL_TOOLS_APPROVAL_EXPIRES_AFTER", "12h"))))
			.run((context) -> {
				context.getBean(Agent.class).text("Refund A-17");
				assertThat(onlyPending(context).tool()).isEqualTo("refund");
			});
	}

	@Test
	void namedToolWhoseServiceIsNoBeanStopsTheStartUp() {
		record Helpdesk(Agent agent) {
		}
		assertFails(
				Approving.runner(REFUNDS)
					.withBean(Till.class, () -> this.till)
					.withBean(Helpdesk.class, () -> new Helpdesk(builder().tools(this.till).build())),
				"Make the service a singleton bean");
	}

	@Test
	void namedToolOfALazyServiceIsFound() {
		Approving.runner(REFUNDS)
			.withBean(Agent.class, () -> builder().tools(this.till).build(), (bean) -> bean.setLazyInit(true))
			.run((context) -> {
				context.getBean(Agent.class).text("Refund A-17");
				assertThat(onlyPending(context).tool()).isEqualTo("refund");
			});
	}

	@Test
	void nameThatOnlyAProviderCouldGiveStopsTheStartUp() {
		assertFails(
				Approving.runner(REFUNDS)
					.withBean(Agent.class, () -> builder().toolProvider((request) -> provided()).build()),
				"Wrap a provider's tool in a @Tool method");
	}

	@Test
	void providedToolWithTheNameOfAHeldOneDoesNotRun() {
		withTill(REFUNDS).withBean("other", Agent.class, () -> builder().toolProvider((request) -> provided()).build())
			.run((context) -> {
				assertThatThrownBy(() -> context.getBean("other", Agent.class).text("Refund A-17"))
					.hasMessageContaining("The tool 'refund' cannot be held");
				assertThat(this.till.actions).isEmpty();
			});
	}

	private ToolProviderResult provided() {
		return new ToolProviderResult(withoutMethod());
	}

	private Map<ToolSpecification, ToolExecutor> withoutMethod() {
		return Map.of(ToolSpecification.builder().name("refund").build(),
				(request, id) -> String.valueOf(this.till.actions.add("ran")));
	}

	@Test
	void namedToolWithoutAMethodStopsTheStartUp() {
		assertFails(Approving.runner(REFUNDS).withBean(Agent.class, () -> builder().tools(withoutMethod()).build()),
				"it is not a @Tool method");
	}

	@Test
	void namedToolThatNeedsTheRunningCallStopsTheStartUp() {
		assertFails(Approving.runner(REFUNDS).withBean(Agent.class, () -> builder().tools(new Needy()).build()),
				"it takes an InvocationParameters");
	}

	@Test
	void serviceThatIsNoSingletonCannotHaveANamedTool() {
		withTill(REFUNDS)
			.withBean("prototype", Agent.class, () -> builder().tools(this.till).build(),
					(definition) -> definition.setScope("prototype"))
			.run((context) -> {
				assertThatThrownBy(() -> context.getBean("prototype")).hasMessageContaining("is not a singleton bean");
				assertThatThrownBy(
						() -> context.getBean(JsonGuardrailAttacher.class).attach(builder().tools(this.till).build()))
					.hasMessageContaining("is not a singleton bean");
			});
	}

	@Test
	void attachingABeanAgainChangesNothing() {
		withTill(REFUNDS).run((context) -> {
			context.getBean(JsonGuardrailAttacher.class).attach(context.getBean(Agent.class)).text("Refund A-17");
			assertThat(approve(context).result()).isEqualTo("refunded");
		});
	}

	@Test
	void twoStepsThatCannotBeToldApartStopTheStartUp() {
		Object[] steps = Stream.of(this.till, new Till())
			.map((tools) -> AgenticServices.agentBuilder(HoldingWorkflowTests.Clerk.class)
				.chatModel(this.model)
				.tools(tools)
				.build())
			.toArray();
		assertFails(Approving.runner(REFUNDS)
			.withBean(HoldingWorkflowTests.Desk.class,
					() -> AgenticServices.sequenceBuilder(HoldingWorkflowTests.Desk.class).subAgents(steps).build()),
				"Make each agent a bean of its own");
	}

	@Test
	void doubtAboutAToolThatCannotBeHeldIsARejection() {
		Approving.runner(ON_DOUBT)
			.withBean(ToolRule.class, () -> DOUBTS)
			.withBean(Agent.class, () -> builder().tools(new Needy()).build())
			.run((context) -> {
				context.getBean(Agent.class).text("Refund A-17");
				assertThat(Way.results(this.model).get(0).text()).contains("was rejected", "is unusual");
				assertThat(context.getBean(Approvals.class).pending()).isEmpty();
			});
	}

	static class Needy {

		@Tool
		void refund(String order, int amount, InvocationParameters parameters) {
		}

	}

}
