package io.github.jsonguardrail.internal.call.tool;

import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import io.github.jsonguardrail.internal.call.tool.HoldingTests.Bank;
import io.github.jsonguardrail.support.Approving;
import io.github.jsonguardrail.support.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.context.support.GenericApplicationContext;

import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static io.github.jsonguardrail.support.Approving.REFUNDS;
import static io.github.jsonguardrail.support.Approving.approve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** The tool call of an agent is held, wherever in a workflow the agent is. */
class HoldingWorkflowTests {

	private static final String SMALL = Till.refund("A-17", 5);

	private static final String QUESTION = "Refund A-17";

	private final Till till = new Till();

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void stepOfAWorkflowIsHeldUnderTheWorkflowsBean(boolean rebuiltForEachRun) {
		ScriptedModel model = new ScriptedModel(calling("refund", SMALL), "It is pending.");
		var step = AgenticServices.agentBuilder(Clerk.class).chatModel(model).tools(this.till).outputKey("reply");
		Clerk clerk = (rebuiltForEachRun ? step.context((scope) -> "So far: nothing") : step).build();
		Approving.runner(REFUNDS)
			.withBean("desk", Desk.class,
					() -> AgenticServices.sequenceBuilder(Desk.class).subAgents(clerk).outputKey("reply").build())
			.run((context) -> {
				assertThat(context.getBean(Desk.class).serve(QUESTION)).isEqualTo("It is pending.");
				assertThat(this.till.actions).isEmpty();
				assertThat(approve(context).service()).isEqualTo("desk");
				assertThat(this.till.actions).containsExactly("A-17 5");
			});
	}

	@Test
	void workflowDoesNotRollBackAHeldCall() {
		Bank bank = new Bank();
		Object first = AgenticServices.agentBuilder(Clerk.class)
			.chatModel(new ScriptedModel(calling("refund", "{\"amount\":1}", "book", "{}"), "Ok"))
			.tools(bank)
			.build();
		Object second = AgenticServices.agentAction(() -> bank.jam());
		Approving.runner(REFUNDS)
			.withBean(Desk.class,
					() -> AgenticServices.sequenceBuilder(Desk.class)
						.subAgents(first, second)
						.compensateOnError(true)
						.build())
			.run((context) -> {
				assertThatThrownBy(() -> context.getBean(Desk.class).serve("q")).hasStackTraceContaining("jammed");
				assertThat(bank.moves).containsExactly("book", "unbook");
			});
	}

	@Test
	void agentThatIsABeanAndAStepOfALoopKeepsOneActionForItsMemoryId() {
		Approving.runner(REFUNDS)
			.withBean("clerk", Teller.class,
					() -> AgenticServices.agentBuilder(Teller.class)
						.chatModel(new ScriptedModel(calling("refund", SMALL), "Ok", calling("refund", SMALL), "Ok"))
						.chatMemoryProvider((id) -> MessageWindowChatMemory.withMaxMessages(99))
						.tools(this.till)
						.outputKey("reply")
						.build())
			.withInitializer((context) -> ((GenericApplicationContext) context).registerBean("loop", Counter.class,
					() -> AgenticServices.loopBuilder(Counter.class)
						.subAgents(context.getBean("clerk"))
						.maxIterations(2)
						.outputKey("reply")
						.build()))
			.run((context) -> {
				context.getBean(Counter.class).serve(7L, QUESTION);
				assertThat(this.till.actions).isEmpty();
				assertThat(approve(context).memoryId()).isEqualTo(7L);
				assertThat(this.till.actions).containsExactly("A-17 5");
			});
	}

	public interface Clerk {

		@Agent
		@UserMessage("{{text}}")
		String answer(@V("text") String text);

	}

	public interface Desk {

		@Agent
		String serve(@V("text") String text);

	}

	public interface Teller {

		@Agent
		@UserMessage("{{text}}")
		String answer(@MemoryId Long customer, @V("text") String text);

	}

	public interface Counter {

		@Agent
		String serve(@MemoryId Long customer, @V("text") String text);

	}

}
