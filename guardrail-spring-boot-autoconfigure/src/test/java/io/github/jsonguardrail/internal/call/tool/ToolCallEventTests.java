package io.github.jsonguardrail.internal.call.tool;

import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.event.EventListener;

import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolCallEvent;
import io.github.jsonguardrail.ToolCallEvent.Kind;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Approving;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;

import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static io.github.jsonguardrail.support.Approving.ON_DOUBT;
import static io.github.jsonguardrail.support.Approving.approve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

/** What becomes of each checked tool call is told to the application. */
class ToolCallEventTests {

	private static final String SMALL = Till.refund("A-17", 5);

	private static final String LARGE = Till.refund("A-17", 500);

	private static final String NEGATIVE = Till.refund("A-17", -5);

	private final Till till = new Till();

	private final List<ToolCallEvent> events = new CopyOnWriteArrayList<>();

	private final ScriptedModel model = new ScriptedModel(calling("refund", SMALL, "refund", NEGATIVE, "steal", "{}"),
			calling("refund", SMALL, "refund", LARGE, "refund", LARGE), "Ok");

	private ApplicationContextRunner runner(Consumer<ToolCallEvent> listener, String... properties) {
		return Approving.runner(properties)
			.withBean(Audit.class, () -> new Audit(listener))
			.withBean(ToolRule.class, () -> (tool, arguments, context) -> {
				if (arguments.get("amount").equals(new BigDecimal(500))) {
					context.doubt("", "A-17 is a small order");
				}
			})
			.withBean("chat", Chat.class,
					() -> Starter.builder(Chat.class, this.model)
						.tools(this.till)
						.chatMemoryProvider((id) -> MessageWindowChatMemory.withMaxMessages(99))
						.build());
	}

	@Test
	void eachOutcomeIsAnEventWithTheMemoryId() {
		runner(this.events::add, ON_DOUBT).run((context) -> {
			context.getBean(Chat.class).ask(7L, "Refund A-17");
			String id = approve(context).id();
			assertThat(this.events)
				.extracting(ToolCallEvent::kind, ToolCallEvent::tool, ToolCallEvent::arguments, ToolCallEvent::actionId)
				.containsExactly(tuple(Kind.ACCEPTED, "refund", SMALL, null),
						tuple(Kind.REJECTED, "refund", NEGATIVE, null), tuple(Kind.REJECTED, "steal", "{}", null),
						tuple(Kind.REPEATED, "refund", SMALL, null), tuple(Kind.HELD, "refund", LARGE, id),
						tuple(Kind.REPEATED, "refund", LARGE, id), tuple(Kind.APPROVED, "refund", LARGE, id));
			assertThat(this.events).extracting(ToolCallEvent::service, ToolCallEvent::memoryId)
				.containsOnly(tuple("chat", 7L));
			assertThat(this.events.get(1).reason()).isEqualTo("$.amount: must be greater than 0, got -5");
			assertThat(this.events.get(4).reason()).isEqualTo("A-17 is a small order");
			assertThat(this.events).flatMap(ToolCallEvent::problems)
				.extracting(Problem::kind)
				.containsExactly(Problem.Kind.CONSTRAINT, Problem.Kind.UNKNOWN_CONSTANT, Problem.Kind.INVALID_VALUE);
			assertThat(this.events.toString()).doesNotContain("A-17");
		});
	}

	@Test
	void heldCallIsCountedOnceAndNotAsAccepted() {
		SimpleMeterRegistry meters = new SimpleMeterRegistry();
		runner(this.events::add, ON_DOUBT).withBean(SimpleMeterRegistry.class, () -> meters).run((context) -> {
			context.getBean(Chat.class).ask(7L, "Refund A-17");
			assertThat(meters.get("guardrail.tool.calls").tag("tool", "refund").counters())
				.extracting((counter) -> counter.getId().getTag("outcome"), Counter::count)
				.containsOnly(tuple("accepted", 1.0), tuple("rejected", 1.0), tuple("held", 1.0));
		});
	}

	@Test
	void eventsNeedNoApproval() {
		runner(this.events::add).run((context) -> {
			context.getBean(Chat.class).ask(7L, "Refund A-17");
			assertThat(this.events).extracting(ToolCallEvent::kind, ToolCallEvent::service)
				.startsWith(tuple(Kind.ACCEPTED, "chat"), tuple(Kind.REJECTED, "chat"));
		});
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void listenerThatThrowsChangesNoAction(CapturedOutput output) {
		runner((event) -> {
			throw new IllegalStateException("The audit log is full");
		}, ON_DOUBT).run((context) -> {
			assertThat(context.getBean(Chat.class).ask(7L, "Refund A-17")).isEqualTo("Ok");
			assertThat(approve(context).state()).isEqualTo(ToolAction.State.SUCCEEDED);
			assertThat(this.till.actions).containsExactly("A-17 5", "A-17 500");
			assertThat(output).contains("The audit log is full").doesNotContain("A-17");
		});
	}

	@Test
	void callThatAListenerApprovesAtOnceRunsOnceHoweverOftenTheModelRepeatsIt() {
		AtomicReference<Approvals> approvals = new AtomicReference<>();
		runner((event) -> {
			if (event.kind() == Kind.HELD) {
				approvals.get().approve(event.actionId(), "a policy");
			}
		}, ON_DOUBT).run((context) -> {
			approvals.set(context.getBean(Approvals.class));
			context.getBean(Chat.class).ask(7L, "Refund A-17");
			assertThat(this.till.actions).containsExactly("A-17 5", "A-17 500");
		});
	}

	interface Chat {

		String ask(@MemoryId Long customer, @UserMessage String question);

	}

	record Audit(Consumer<ToolCallEvent> listener) {

		@EventListener
		void on(ToolCallEvent event) {
			this.listener.accept(event);
		}

	}

}
