package io.github.jsonguardrail.internal.call.tool;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.memory.ChatMemoryAccess;
import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Approving;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

import static io.github.jsonguardrail.internal.call.tool.Way.ANSWER;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static io.github.jsonguardrail.support.Approving.ON_DOUBT;
import static io.github.jsonguardrail.support.Approving.REFUNDS;
import static io.github.jsonguardrail.support.Approving.approve;
import static io.github.jsonguardrail.support.Approving.onlyPending;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

/** A call that needs a person's yes does not run, and the service call goes on. */
class HoldingTests {

	private static final String LARGE = Till.refund("A-17", 500);

	private static final String SMALL = Till.refund("A-17", 5);

	private static final String QUESTION = "Refund A-17";

	private static final String AWAITS = "This call has not run. It awaits approval";

	private static final String HELD_BEFORE = "the same call was held before, and that action's state is ";

	private static final ToolRule LIMIT = (tool, arguments, context) -> {
		if (tool.equals("refund") && amountOf(arguments) > 100) {
			context.doubt("amount", "is above 100");
		}
	};

	private final Till till = new Till();

	private static int amountOf(Map<String, Object> arguments) {
		return ((BigDecimal) arguments.get("amount")).intValueExact();
	}

	/** Returns a model that makes the same small refund in each of some service calls. */
	private static ScriptedModel refunding(int times) {
		return new ScriptedModel(
				IntStream.range(0, times).boxed().flatMap((i) -> Stream.of(calling("refund", SMALL), "Ok")).toArray());
	}

	private static List<ToolAction> pending(ApplicationContext context) {
		return context.getBean(Approvals.class).pending();
	}

	private ApplicationContextRunner agent(ScriptedModel model, String... properties) {
		return Approving.runner(properties)
			.withBean(Agent.class,
					() -> Starter.builder(Agent.class, model).tools(this.till).executeToolsConcurrently().build());
	}

	private ApplicationContextRunner chat(ScriptedModel model, String... properties) {
		return Approving.runner(properties)
			.withBean("chat", Chat.class,
					() -> Starter.builder(Chat.class, model)
						.tools(this.till)
						.chatMemoryProvider((id) -> MessageWindowChatMemory.withMaxMessages(99))
						.build());
	}

	@Test
	void immediateToolThatRunsStillEndsTheServiceCall() {
		ScriptedModel model = new ScriptedModel(calling("close", "{\"ticket\":7}"), ANSWER);
		agent(model, REFUNDS).run((context) -> assertThat(context.getBean(Agent.class).text("q")).isEqualTo("closed"));
	}

	@Test
	void cancellingRollsBackWhatRanAndLeavesTheHeldCallInMemory() {
		Bank bank = new Bank();
		CompletableFuture<Void> asked = new CompletableFuture<>();
		ScriptedModel model = new ScriptedModel(calling("refund", "{\"amount\":1}", "book", "{}"),
				new CompletableFuture<>()) {
			@Override
			protected synchronized Object next(ChatRequest request) {
				if (!requests().isEmpty()) {
					asked.complete(null);
				}
				return super.next(request);
			}
		};
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(99);
		Approving.runner(REFUNDS)
			.withBean(Agent.class,
					() -> Starter.builder(Agent.class, model)
						.tools(bank)
						.chatMemory(memory)
						.compensateOnToolErrors(true)
						.build())
			.run((context) -> {
				CompletableFuture<String> answer = context.getBean(Agent.class).textFuture("q");
				asked.get(30, TimeUnit.SECONDS);
				answer.cancel(true);
				await().untilAsserted(() -> assertThat(bank.moves).containsExactly("book", "unbook"));
				assertThat(Way.results(memory.messages()).get(0).text()).startsWith(AWAITS);
			});
	}

	@Test
	void namedToolIsCheckedAndHeldWhereNoOtherIs() {
		ScriptedModel model = new ScriptedModel(calling("refund", Till.refund("Z-99", 5)), calling("refund", SMALL),
				ANSWER);
		chat(model, REFUNDS, "guardrail.tools.enabled=false").run((context) -> {
			context.getBean(Chat.class).ask(7, QUESTION);
			assertThat(Way.results(model).get(0).text()).contains("is not in the input");
			ToolAction action = onlyPending(context);
			assertThat(List.of(action.service(), action.tool(), action.arguments(), action.reason(), action.memoryId()))
				.containsExactly("chat", "refund", Map.of("order", "A-17", "amount", 5),
						"every call of this tool needs approval", 7L);
			assertThat(this.till.actions).isEmpty();
		});
	}

	@Test
	void rejectionBeatsADoubt() {
		ScriptedModel model = new ScriptedModel(calling("refund", LARGE), ANSWER);
		agent(model, ON_DOUBT).withBean("limit", ToolRule.class, () -> LIMIT)
			.withBean("closed", ToolRule.class, () -> (tool, arguments, rule) -> rule.reject("", "the till is closed"))
			.run((context) -> {
				context.getBean(Agent.class).text(QUESTION);
				assertThat(Way.results(model).get(0).text()).contains("the till is closed").doesNotContain("above 100");
				assertThat(pending(context)).isEmpty();
			});
	}

	@Test
	void doubtIsARejectionWithoutApproval() {
		ScriptedModel model = new ScriptedModel(calling("refund", LARGE), ANSWER);
		agent(model).withBean(ToolRule.class, () -> LIMIT).run((context) -> {
			context.getBean(Agent.class).text(QUESTION);
			assertThat(Way.results(model).get(0).text()).contains("was rejected", "is above 100");
			assertThat(this.till.actions).isEmpty();
		});
	}

	@Test
	void doubtOfAnOutputRuleHoldsTheCallToo() {
		Bank bank = new Bank();
		ScriptedModel model = new ScriptedModel(calling("wire", "{\"payee\":{\"country\":\"XX\"}}"), ANSWER);
		Approving.runner(ON_DOUBT)
			.withBean(KnownCountry.class)
			.withBean(Agent.class, () -> Starter.builder(Agent.class, model).tools(bank).build())
			.run((context) -> {
				context.getBean(Agent.class).text("q");
				assertThat(onlyPending(context).reason()).isEqualTo("$.payee.country: is new to us");
				assertThat(bank.moves).isEmpty();
			});
	}

	@Test
	void quotationWithTwoReadingsIsNoReasonToHold() {
		Bank bank = new Bank();
		ScriptedModel model = new ScriptedModel(calling("schedule", "{\"day\":\"2031-04-03\"}"), ANSWER);
		Approving.runner(ON_DOUBT)
			.withBean(ToolRule.class, () -> LIMIT)
			.withBean(Agent.class, () -> Starter.builder(Agent.class, model).tools(bank).build())
			.run((context) -> {
				context.getBean(Agent.class).text("Pay on 03/04/2031");
				assertThat(bank.moves).containsExactly("2031-04-03");
			});
	}

	@Test
	void resultOfAHeldCallIsNoSource() {
		ScriptedModel model = new ScriptedModel(calling("refund", SMALL), calling("refund", Till.refund("approval", 5)),
				ANSWER);
		agent(model, REFUNDS).run((context) -> {
			context.getBean(Agent.class).text(QUESTION);
			assertThat(Way.results(model).get(0).text()).contains("approval");
			assertThat(Way.results(model).get(1).text()).contains("is not in the input");
		});
	}

	@Test
	void repeatAfterARejectionIsNotToldThatItHasRun() {
		ScriptedModel model = new ScriptedModel(calling("refund", SMALL, "close", "{\"ticket\":-1}"),
				calling("refund", SMALL), calling("refund", "{\"amount\":5.00,\"order\":\"A-17\"}"), ANSWER);
		agent(model, REFUNDS).run((context) -> {
			context.getBean(Agent.class).text(QUESTION);
			assertThat(Way.results(model)).filteredOn((result) -> result.toolName().equals("refund"))
				.hasSize(3)
				.allMatch((result) -> result.text().startsWith(AWAITS));
			assertThat(pending(context)).hasSize(1);
		});
	}

	@Test
	void callIsTheSameActionOnlyInItsConversationAndWhilePending() {
		chat(refunding(4), REFUNDS).run((context) -> {
			Chat chat = context.getBean(Chat.class);
			chat.ask(7, QUESTION);
			chat.ask(7, QUESTION);
			ToolAction first = onlyPending(context);
			context.getBean(Approvals.class).deny(first.id(), "kim", "no");
			chat.ask(7, QUESTION);
			chat.ask(8, QUESTION);
			assertThat(pending(context)).map(ToolAction::memoryId).containsExactlyInAnyOrder(7L, 8L);
		});
	}

	@Test
	void withoutAMemoryIdEachServiceCallIsItsOwnAction() {
		agent(refunding(2), REFUNDS).run((context) -> {
			context.getBean(Agent.class).text(QUESTION);
			context.getBean(Agent.class).text(QUESTION);
			assertThat(pending(context)).hasSize(2);
		});
	}

	@Test
	void pendingCallDoesNotRunOnceItsRuleStopsDoubting() {
		AtomicBoolean doubts = new AtomicBoolean(true);
		chat(refunding(2), ON_DOUBT).withBean(ToolRule.class, () -> (tool, arguments, rule) -> {
			if (doubts.getAndSet(false)) {
				rule.doubt("", "the account is new");
			}
		}).run((context) -> {
			context.getBean(Chat.class).ask(7, QUESTION);
			context.getBean(Chat.class).ask(7, QUESTION);
			assertThat(this.till.actions).isEmpty();
			approve(context);
			assertThat(this.till.actions).containsExactly("A-17 5");
		});
	}

	@Test
	void deniedCallRunsOnlyOnceAPersonApprovesItThoughItsRuleStopsDoubting() {
		AtomicBoolean doubts = new AtomicBoolean(true);
		chat(refunding(4), ON_DOUBT).withBean(ToolRule.class, () -> (tool, arguments, rule) -> {
			if (doubts.getAndSet(false)) {
				rule.doubt("", "the account is new");
			}
		}).run((context) -> {
			Chat chat = context.getBean(Chat.class);
			chat.ask(7, QUESTION);
			context.getBean(Approvals.class).deny(onlyPending(context).id(), "kim", "no");
			chat.ask(7, QUESTION);
			assertThat(onlyPending(context).reason()).isEqualTo(HELD_BEFORE + "DENIED");
			new JdbcTemplate(context.getBean(DataSource.class)).update("UPDATE guardrail_action SET held_at = 0");
			chat.ask(7, QUESTION);
			assertThat(this.till.actions).isEmpty();
			assertThat(approve(context).reason()).isEqualTo(HELD_BEFORE + "EXPIRED");
			chat.ask(7, QUESTION);
			assertThat(this.till.actions).containsExactly("A-17 5", "A-17 5");
		});
	}

	@Test
	void approverIsToldThatTheSameCallHasRunOrIsRunning() {
		AtomicBoolean doubts = new AtomicBoolean(true);
		chat(refunding(3), ON_DOUBT).withBean(ToolRule.class, () -> (tool, arguments, rule) -> {
			if (doubts.get()) {
				rule.doubt("", "the account is new");
			}
		}).run((context) -> {
			context.getBean(Chat.class).ask(7, QUESTION);
			approve(context);
			context.getBean(Chat.class).ask(7, QUESTION);
			assertThat(approve(context).reason()).isEqualTo("the account is new\n" + HELD_BEFORE + "SUCCEEDED");
			new JdbcTemplate(context.getBean(DataSource.class)).update("UPDATE guardrail_action SET state = 'STARTED'");
			doubts.set(false);
			context.getBean(Chat.class).ask(7, QUESTION);
			assertThat(onlyPending(context).reason()).isEqualTo(HELD_BEFORE + "STARTED");
			assertThat(this.till.actions).hasSize(2);
		});
	}

	@Test
	void repromptAfterAHeldCallMakesNoSecondAction() {
		ScriptedModel model = new ScriptedModel(calling("refund", SMALL), "no JSON", calling("refund", SMALL), ANSWER);
		agent(model, REFUNDS).run((context) -> {
			assertThat(context.getBean(Agent.class).city(QUESTION).name()).isEqualTo("Oslo");
			assertThat(Way.results(model)).isNotEmpty().allMatch((result) -> result.text().startsWith(AWAITS));
			assertThat(pending(context)).hasSize(1);
			assertThat(this.till.actions).isEmpty();
		});
	}

	@Test
	void heldCallCountsOnceTowardsACap() {
		ToolRule cap = (tool, arguments, rule) -> {
			int before = rule.acceptedCalls().stream().mapToInt((call) -> amountOf(call.arguments())).sum();
			if (before + amountOf(arguments) > 100) {
				rule.reject("amount", "at most 100 in all, and " + before + " are spent");
			}
		};
		ScriptedModel model = new ScriptedModel(calling("refund", Till.refund("A-17", 60), "refund",
				Till.refund("A-17", 60), "refund", Till.refund("A-17", 50)), "Ok");
		chat(model, REFUNDS).withBean(ToolRule.class, () -> cap).run((context) -> {
			context.getBean(Chat.class).ask(7, QUESTION);
			assertThat(Way.results(model).get(1).text()).startsWith(AWAITS);
			assertThat(Way.results(model).get(2).text()).contains("60 are spent");
			assertThat(onlyPending(context).arguments()).containsEntry("amount", 60);
		});
	}

	@Test
	void checkedAnswerIsDoubtedEvenWhereALaterCallOfTheToolRuns() {
		ScriptedModel model = new ScriptedModel(calling("refund", LARGE), calling("refund", SMALL), ANSWER);
		chat(model, ON_DOUBT).withBean(ToolRule.class, () -> LIMIT)
			.run((context) -> assertThat(context.getBean(Chat.class).checked(7, QUESTION).doubts())
				.containsExactly(new Problem("$", Problem.Kind.TOOL_FAILED, "a call of the tool refund awaits approval "
						+ "and has not run, so the answer may claim what did not happen")));
	}

	@Test
	void failedServiceCallLeavesTheHeldCallInMemoryAndNotAmongTheToolsThatRan() {
		ScriptedModel model = new ScriptedModel(calling("refund", SMALL, "close", "{\"ticket\":-1}"), "Ok");
		chat(model, REFUNDS, "guardrail.tools.max-attempts=1").run((context) -> {
			Chat chat = context.getBean(Chat.class);
			assertThat(Starter.invalidReply(catchThrowable(() -> chat.ask(7, QUESTION))).toolExecutions()).isEmpty();
			List<ChatMessage> memory = chat.getChatMemory(7L).messages();
			Conversations.assertReadyForAQuestion(memory);
			assertThat(Way.results(memory).get(0).text()).startsWith(AWAITS);
			approve(context);
			assertThat(chat.getChatMemory(7L).messages()).isEqualTo(memory);
		});
	}

	interface Chat extends ChatMemoryAccess {

		String ask(@MemoryId long customer, @UserMessage String question);

		@JsonGuardrail
		Checked<City> checked(@MemoryId long customer, @UserMessage String question);

	}

	record Payee(String country) {
	}

	static class KnownCountry implements OutputRule<Payee> {

		@Override
		public void check(Payee payee, RuleContext context) {
			context.doubt("country", "is new to us");
		}

	}

	static class Bank {

		final List<String> moves = new CopyOnWriteArrayList<>();

		@Tool
		void refund(int amount) {
			this.moves.add("refund");
		}

		@CompensateFor("refund")
		void reclaim(int amount) {
			this.moves.add("reclaim");
		}

		@Tool
		void book() {
			this.moves.add("book");
		}

		@CompensateFor("book")
		void unbook() {
			this.moves.add("unbook");
		}

		@Tool
		void jam() {
			throw new IllegalStateException("jammed");
		}

		@Tool
		void wire(Payee payee) {
			this.moves.add("wire");
		}

		@Tool
		void schedule(@Verbatim LocalDate day) {
			this.moves.add(day.toString());
		}

	}

}
