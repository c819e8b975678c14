package io.github.jsonguardrail.internal.call.tool;

import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import jakarta.validation.constraints.Positive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

import static io.github.jsonguardrail.internal.call.tool.Way.ANSWER;
import static io.github.jsonguardrail.internal.call.tool.Way.ENABLED;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;

/** The starter never causes a repeat, and never swallows a call. */
class ReplayTests {

	private static final JsonGuardrailAttacher CHECKING = Starter.attacher(ENABLED);

	private static final JsonGuardrailAttacher NOT_CHECKING = Starter.attacher("guardrail.tools.enabled=false");

	private static final String FIVE = "{\"amount\":5}";

	private static final String PROSE = "Done.";

	private final Bank bank = new Bank();

	private AiServices<Agent> builder(Object... replies) {
		return Starter.builder(Agent.class, new ScriptedModel(replies)).tools(this.bank);
	}

	@ParameterizedTest
	@EnumSource
	void batchThatIsSentAgainAfterARejectionPaysOnce(Way way) {
		way.ask(CHECKING.attach(builder(calling("pay", "{\"amount\":-7}", "pay", FIVE),
				calling("pay", "{\"amount\":7}", "pay", FIVE), ANSWER)
			.executeToolsConcurrently()
			.build()), "q");
		assertThat(this.bank.actions).containsExactlyInAnyOrder("pay 5", "pay 7");
	}

	@Test
	void runsThatStartAfterTheRepromptHaveNoReplay() {
		CHECKING
			.attach(builder(PROSE, calling("lock", "{}"), calling("unlock", "{}"), calling("lock", "{}"), ANSWER)
				.build())
			.city("q");
		assertThat(this.bank.actions).containsExactly("lock", "unlock", "lock");
	}

	@Test
	void replayStopsOneRepeatHoweverManyRepromptsCameBefore() {
		CHECKING
			.attach(builder(calling("pay", FIVE), PROSE, PROSE, calling("pay", FIVE), calling("pay", FIVE), ANSWER)
				.build())
			.city("q");
		assertThat(this.bank.actions).containsExactly("pay 5", "pay 5");
	}

	@Test
	void eachRepromptRenewsTheReplayOfEachRun() {
		AiMessage twice = calling("pay", FIVE, "pay", FIVE);
		CHECKING.attach(builder(twice, PROSE, twice, PROSE, twice, ANSWER).build()).city("q");
		assertThat(this.bank.actions).containsExactly("pay 5", "pay 5");
	}

	@Test
	void readOnlyToolIsAskedAfresh() {
		Starter
			.guard(builder(calling("lock", "{}", "pay", FIVE), PROSE, calling("lock", "{}", "pay", FIVE), ANSWER),
					"guardrail.tools.read-only=lock")
			.city("q");
		assertThat(this.bank.actions).containsExactly("lock", "pay 5", "lock");
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void callsAreComparedByTheirBoundValues(boolean checked) {
		(checked ? CHECKING : NOT_CHECKING)
			.attach(builder(calling("ship", "{\"parcel\":{\"to\":\"Oslo\",\"kilos\":2.50},\"speed\":\"FAST\"}"), PROSE,
					calling("ship", "{\"copies\":1,\"speed\":\"FAST\",\"parcel\":{\"kilos\":2.5,\"to\":\"Rome\"}}"),
					calling("ship", "{\"copies\":1,\"speed\":\"FAST\",\"parcel\":{\"kilos\":2.5,\"to\":\"Oslo\"}}"),
					ANSWER)
				.build())
			.city("q");
		assertThat(this.bank.actions).containsExactly("ship Oslo", "ship Rome");
	}

	@ParameterizedTest
	@CsvSource({ "false,1", "true,2" })
	void runInFlightAtAnOverflowAnswersItsRepeatUnlessItFails(boolean fails, int runs) {
		ScriptedModel model = new ScriptedModel(calling("slow", "{}"), calling("slow", "{}"), ANSWER) {
			@Override
			protected Stream<ChatModelStreamingEvent> play(ChatResponse response) {
				if (requests().size() > 1) {
					return super.play(response);
				}
				return Stream.concat(super.play(response).limit(1), Stream.generate(() -> {
					ReplayTests.this.bank.started.join();
					return new PartialResponse("and on ");
				}));
			}
		};
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(99);
		AtomicInteger arrived = new AtomicInteger();
		Agent agent = Starter.guard(Starter.builder(Agent.class, model)
			.tools(this.bank)
			.chatMemory(memory)
			.executeToolsConcurrently()
			.beforeToolExecution((execution) -> {
				if (arrived.incrementAndGet() == 2) {
					this.bank.failsOnce.complete(fails);
				}
			}), "guardrail.defaults.max-length=99");
		assertThat(Way.TYPED_STREAM.ask(agent, "q")).isEqualTo(new City("Oslo"));
		assertThat(this.bank.actions).hasSize(runs);
		Conversations.assertAccepted(memory.messages());
		Conversations.assertAccepted(model.requests().get(2).messages());
	}

	@ParameterizedTest
	@EnumSource
	void equalCallsWithoutIdsGetOneEach(Way way) {
		ToolExecutionRequest pay = ToolExecutionRequest.builder().name("pay").arguments(FIVE).build();
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(99);
		way.ask(CHECKING.attach(
				builder(AiMessage.from(pay, pay), ANSWER).chatMemory(memory).executeToolsConcurrently().build()), "q");
		assertThat(this.bank.actions).hasSize(2);
		Conversations.assertAccepted(memory.messages());
		assertThat(Way.results(memory.messages())).extracting(ToolExecutionResultMessage::id)
			.doesNotHaveDuplicates()
			.allMatch((id) -> id.matches("[a-z0-9]{9}"));
	}

	@Test
	void callWithoutAnIdIsRolledBack() {
		ToolExecutionRequest.Builder pay = ToolExecutionRequest.builder().name("pay");
		CHECKING
			.attach(builder(AiMessage.from(pay.arguments(FIVE).build()), AiMessage.from(pay.arguments("{}").build()),
					ANSWER)
				.compensateOnToolErrors(true)
				.build())
			.city("q");
		assertThat(this.bank.actions).containsExactly("pay 5", "undo 5");
	}

	@ParameterizedTest
	@CsvSource({ "-7,jam,pay jam", "7,jam,jam", "-7,lock,pay", "7,lock,''" })
	void checkedDoubtsEachToolWhoseLastCallFailed(int amount, String other, String doubted) {
		ScriptedModel model = new ScriptedModel(calling("pay", "{}"),
				calling("pay", "{\"amount\":" + amount + "}", other, "{}"), ANSWER);
		Checked<City> answer = CHECKING.attach(Starter.builder(Reviewer.class, model).tools(this.bank).build())
			.review("q");
		assertThat(answer.doubts()).allMatch((doubt) -> doubt.kind() == Problem.Kind.TOOL_FAILED);
		assertThat(
				answer.doubts().stream().map((doubt) -> doubt.message().split(" ")[6]).collect(Collectors.joining(" ")))
			.isEqualTo(doubted);
	}

	interface Reviewer {

		@JsonGuardrail
		Checked<City> review(String question);

	}

	enum Speed {

		SLOW, FAST

	}

	/** Has no {@code equals}, and its tool changes it. */
	public static class Parcel {

		public String to;

		public BigDecimal kilos;

	}

	static class Bank {

		final List<String> actions = new CopyOnWriteArrayList<>();

		final CompletableFuture<Void> started = new CompletableFuture<>();

		final CompletableFuture<Boolean> failsOnce = new CompletableFuture<>();

		@Tool
		void pay(@Positive int amount) {
			this.actions.add("pay " + amount);
		}

		@CompensateFor("pay")
		void undo(int amount) {
			this.actions.add("undo " + amount);
		}

		@Tool
		void lock() {
			this.actions.add("lock");
		}

		@Tool
		void unlock() {
			this.actions.add("unlock");
		}

		@Tool
		void jam() {
			throw new IllegalStateException("Jammed");
		}

		@Tool
		void ship(Parcel parcel, Speed speed, @P(defaultValue = "1") int copies) {
			this.actions.add("ship " + parcel.to);
			parcel.to = "sent";
		}

		@Tool
		void slow() {
			this.actions.add("slow");
			if (this.started.complete(null) && this.failsOnce.join()) {
				throw new IllegalStateException("Timed out");
			}
		}

	}

}
