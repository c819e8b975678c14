package io.github.jsonguardrail.internal.call.tool;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

import javax.sql.DataSource;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.support.Approving;
import io.github.jsonguardrail.support.Courier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.ReflectionUtils;

import static org.assertj.core.api.Assertions.assertThat;

/** The approver sees each value that the tool will get, and the tool gets no other. */
class StoredArgumentsTests {

	private static final AnnotationConfigApplicationContext CONTEXT = Approving
		.start((tool, arguments, rule) -> rule.doubt("", "is unusual"));

	@BeforeAll
	static void start() {
		ToolSpecification byHand = ToolSpecification.builder()
			.name("byHand")
			.parameters(JsonObjectSchema.builder().addIntegerProperty("amount").build())
			.build();
		CONTEXT.registerBean(Caller.class,
				() -> AiServices.builder(Caller.class)
					.chatModel(new CallingModel())
					.tools(new Office(), new Courier())
					.tools(Map.of(byHand,
							new DefaultToolExecutor(new Office(),
									ReflectionUtils.findMethod(Office.class, "pay", int.class, String.class))))
					.build());
	}

	@AfterAll
	static void stop() {
		CONTEXT.close();
	}

	private static ToolAction holdAndApprove(String call) {
		return approve(CONTEXT.getBean(Caller.class).call(call));
	}

	private static ToolAction approve(Result<String> held) {
		var result = held.toolExecutions().get(0);
		assertThat(result.result()).contains("awaits approval");
		return CONTEXT.getBean(Approvals.class).approve((String) result.attributes().get("guardrail.action-id"), "kim");
	}

	/** An empty second column says that the arguments are stored as they were given. */
	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			pay {"amount":5}                          | {"amount":5,"currency":"EUR"}     | 5 EUR
			byHand {"amount":5}                       | {"amount":5,"currency":"EUR"}     | 5 EUR
			pay {"amount":"5","currency":"Kč 💶"}      | {"amount":5,"currency":"Kč 💶"}    | 5 Kč 💶
			exact {"amount":10.50}                    |                                   | 10.50
			exact {"amount":1234567890123456789012.3} |                                   | 1234567890123456789012.3
			inherited {"item":7}                      |                                   | 7
			maybe {}                                  | {"note":null}                     | Optional.empty null null
			send {"parcel":{"id":1,"label":"a"},"days":2} \
				| {"parcel":{"id":1,"label":"a","note":null,"copies":1},"days":2} \
				| Parcel(id=1, label=a, note=null, copies=1) 2 null
			ship {"boxes":[{"to":"Oslo"}]} \
				| {"boxes":[{"to":"Oslo","express":true,"insured":100.00}]} | Oslo true 100.00
			plan {"day":"2031-04-03","at":"2031-04-03T10:00:00.123456789Z","span":"PT1H30M"} \
				| | 2031-04-03 2031-04-03T10:00:00.123456789Z PT1H30M
			settle {"means":[{"kind":"card","number":"42"}]} | | [Card[number=42]]
			upload {"data":"AQI="}                    |                                   | [1, 2]
			convert {"price":{"cents":5}}             |                                   | 500
			signIn {"login":{"user":"ann","pin":"7"}} |                                   | ann 7
			""")
	void toolGetsWhatIsStored(String call, String stored, String received) {
		ToolAction action = holdAndApprove(call);
		assertThat(action.result()).isEqualTo(received);
		assertThat(new JdbcTemplate(CONTEXT.getBean(DataSource.class))
			.queryForObject("SELECT arguments FROM guardrail_action WHERE action_id = ?", String.class, action.id()))
			.isEqualTo((stored != null) ? stored : call.split(" ", 2)[1]);
	}

	@Test
	void initialValueThatIsNewEachTimeRunsAsItWasShown() {
		ToolAction action = holdAndApprove("order {\"order\":{}}");
		assertThat(action.arguments()).containsEntry("order", Map.of("key", action.result()));
	}

	@Test
	@EnabledOnJre(value = JRE.JAVA_17,
			disabledReason = "On Java 25, LangChain4j overflows the stack when it describes a ZoneOffset")
	void timeKeepsItsOffset() {
		CONTEXT.registerBean(Scheduler.class,
				() -> AiServices.builder(Scheduler.class).chatModel(new CallingModel()).tools(new Diary()).build());
		Result<String> held = CONTEXT.getBean(Scheduler.class).call("meet {\"at\":\"2031-04-03T10:00+05:30\"}");
		assertThat(approve(held).result()).isEqualTo("2031-04-03T10:00+05:30");
	}

	interface Scheduler {

		Result<String> call(String toolAndArguments);

	}

	static class Diary {

		@Tool
		String meet(OffsetDateTime at) {
			return at.toString();
		}

	}

	interface Caller {

		Result<String> call(String toolAndArguments);

	}

	/** Makes the call that the user's message gives, as a name and then the arguments. */
	static class CallingModel implements ChatModel {

		@Override
		public ChatResponse doChat(ChatRequest request) {
			AiMessage reply = (request.messages().get(request.messages().size() - 1) instanceof UserMessage user)
					? Way.calling(user.singleText().split(" ", 2)) : AiMessage.from("Ok");
			return ChatResponse.builder().aiMessage(reply).build();
		}

	}

	static class Box {

		private String to;

		private boolean express = true;

		private BigDecimal insured = new BigDecimal("100.00");

	}

	static class Order {

		private UUID key = UUID.randomUUID();

	}

	/** To bind what Jackson writes for it would multiply it again. */
	record Price(int cents) {

		Price {
			cents *= 100;
		}

	}

	/** What Jackson writes for it lacks the pin. */
	static class Login {

		private String user;

		@JsonProperty(access = JsonProperty.Access.WRITE_ONLY)
		private String pin = "none";

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
	@JsonSubTypes(@JsonSubTypes.Type(value = Card.class, name = "card"))
	interface Means {

	}

	record Card(String number) implements Means {
	}

	static class Desk<T> {

		@Tool
		public String inherited(T item) {
			return item.toString();
		}

	}

	static class Office extends Desk<Long> {

		@Tool
		String pay(int amount, @P(defaultValue = "EUR") String currency) {
			return amount + " " + currency;
		}

		@Tool
		CompletableFuture<String> exact(BigDecimal amount) {
			return CompletableFuture.supplyAsync(amount::toString);
		}

		@Tool
		String maybe(Optional<String> note, @P(required = false) Integer count, @P(required = false) String tag) {
			return note + " " + count + " " + tag;
		}

		@Tool
		String ship(List<Box> boxes) {
			return boxes.get(0).to + " " + boxes.get(0).express + " " + boxes.get(0).insured;
		}

		@Tool
		String plan(LocalDate day, Instant at, Duration span) {
			return day + " " + at + " " + span;
		}

		@Tool
		String settle(List<Means> means) {
			return means.toString();
		}

		@Tool
		String upload(byte[] data) {
			return Arrays.toString(data);
		}

		@Tool
		String convert(Price price) {
			return String.valueOf(price.cents());
		}

		@Tool
		String signIn(Login login) {
			return login.user + " " + login.pin;
		}

		@Tool
		String order(Order order) {
			return order.key.toString();
		}

	}

}
