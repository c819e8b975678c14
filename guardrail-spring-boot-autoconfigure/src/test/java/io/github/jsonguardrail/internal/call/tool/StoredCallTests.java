package io.github.jsonguardrail.internal.call.tool;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import javax.sql.DataSource;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.spring.AiService;
import dev.langchain4j.service.spring.AiServicesAutoConfig;
import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolAction.State;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.support.Approving;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.Level;
import jakarta.validation.constraints.Max;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronizationManager;

import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static io.github.jsonguardrail.support.Approving.ON_DOUBT;
import static io.github.jsonguardrail.support.Approving.REFUNDS;
import static io.github.jsonguardrail.support.Approving.approve;
import static io.github.jsonguardrail.support.Approving.onlyPending;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** A stored call finds its tool again, is checked again, and runs as it was shown. */
class StoredCallTests {

	private static final String FIVE = "{\"amount\":5}";

	private final ApplicationContextRunner cluster = Approving.runner(REFUNDS);

	private final List<Object> ran = new CopyOnWriteArrayList<>();

	private static <S> S service(Class<S> type, Object tools, String arguments) {
		Object[] replies = IntStream.range(0, 8)
			.boxed()
			.flatMap((i) -> Stream.of(calling("refund", arguments), "Ok"))
			.toArray();
		return Starter.builder(type, new ScriptedModel(replies))
			.tools(tools)
			.chatMemoryProvider((id) -> MessageWindowChatMemory.withMaxMessages(99))
			.build();
	}

	/** Returns an application whose service is lazy. */
	private ApplicationContextRunner application(Object tools, String arguments) {
		return this.cluster.withBean("chat", Chat.class, () -> service(Chat.class, tools, arguments),
				(definition) -> definition.setLazyInit(true));
	}

	private void hold(Object tools, String arguments) {
		application(tools, arguments).run((context) -> context.getBean(Chat.class).ask("ann", "Refund A-17"));
	}

	@Test
	void anotherApplicationCreatesItsLazyServiceAndRestoresTheMemoryId() {
		List<Object> ids = List.of("ann", "7", 7, 7L, UUID.randomUUID(),
				new Customer("acme", 7, LocalDate.of(2031, 4, 9)), new Ticket(7), (short) 7);
		ApplicationContextRunner application = application(new Wallet(this.ran), FIVE);
		application.run((context) -> ids.forEach((id) -> context.getBean(Chat.class).ask(id, "q")));
		// The tool no longer needs approval here, and its calls outlive that.
		application.withPropertyValues(ON_DOUBT, "guardrail.tools.approval.tools=").run((context) -> {
			assertThat(context.getBeanFactory().containsSingleton("chat")).isFalse();
			Approvals approvals = context.getBean(Approvals.class);
			assertThat(approvals.pending()).map((action) -> approvals.approve(action.id(), "kim"))
				.allMatch((action) -> action.state() == State.SUCCEEDED)
				.map(ToolAction::memoryId)
				.isEqualTo(ids);
			assertThat(this.ran).isEqualTo(ids.stream().flatMap((id) -> Stream.of(id, 5)).toList());
		});
	}

	@Test
	void callWhoseMemoryIdWouldNotComeBackEqualNeitherRunsNorIsHeld() {
		application(new Wallet(this.ran), FIVE).run((context) -> {
			assertThatThrownBy(() -> context.getBean(Chat.class).ask(new Session("secret"), "q"))
				.hasMessageContainingAll("could not be held", Session.class.getName(), "@MemoryId")
				.hasMessageNotContaining("secret");
			assertThat(context.getBean(Approvals.class).pending()).isEmpty();
			assertThat(this.ran).isEmpty();
		});
	}

	@Test
	void eachOfTwoServicesRunsItsOwnToolOfOneName() {
		List<Object> other = new ArrayList<>();
		application(new Wallet(this.ran), FIVE)
			.withBean("other", Chat.class, () -> service(Chat.class, new Wallet(other), FIVE))
			.run((context) -> {
				context.getBeansOfType(Chat.class).values().forEach((chat) -> chat.ask("ann", "q"));
				Approvals approvals = context.getBean(Approvals.class);
				Map<String, String> ids = approvals.pending()
					.stream()
					.collect(Collectors.toMap(ToolAction::service, ToolAction::id));
				approvals.approve(ids.get("other"), "kim");
				assertThat(List.of(this.ran, other)).containsExactly(List.of(), List.of("ann", 5));
				approvals.approve(ids.get("chat"), "kim");
				assertThat(List.of(this.ran, other)).containsOnly(List.of("ann", 5));
			});
	}

	@Test
	void approverSeesTheValuesThatRunWithTheirDefaultsAndDigits() {
		hold(new Ledger(this.ran), "{\"amount\":\"98765432109876543.21\",\"lines\":[\"b\",\"a\"],\"count\":4}");
		application(new Ledger(this.ran), "{}")
			.withBean(ToolRule.class, () -> (tool, arguments, rule) -> ((List<?>) arguments.get("lines")).clear())
			.run((context) -> {
				assertThat(approve(context).arguments())
					.hasToString("{amount=98765432109876543.21, lines=[b, a], count=4, currency=EUR, level=HIGH}");
				assertThat(this.ran).containsExactly(new BigDecimal("98765432109876543.21"), List.of("b", "a"), 4,
						"EUR", Level.HIGH);
			});
	}

	@Test
	void valuesInAnotherOrderAreTheSameActionInAnotherApplication() {
		hold(new Tagger(), "{\"tags\":[\"a\",\"b\"],\"levels\":{\"x\":\"HIGH\",\"y\":\"LOW\"}}");
		hold(new Tagger(), "{\"levels\":{\"y\":\"LOW\",\"x\":\"HIGH\"},\"tags\":[\"b\",\"a\"]}");
		hold(new Tagger(), "{\"tags\":[\"a\",\"b\"],\"levels\":{\"x\":\"LOW\",\"y\":\"HIGH\"}}");
		application(new Tagger(), "{}")
			.run((context) -> assertThat(context.getBean(Approvals.class).pending()).hasSize(2));
	}

	/** A later release must write these alike, or it would not know what is pending. */
	@Test
	void storedFormOfACallStaysAsItIs() {
		application(new Invoices(), "{\"line\":{\"count\":2,\"level\":\"HIGH\"}}").run((context) -> {
			context.getBean(Chat.class).ask("ann", "q");
			String line = Line.class.getName();
			assertThat(
					new JdbcTemplate(context.getBean(DataSource.class)).queryForMap("SELECT * FROM guardrail_action"))
				.containsValues("java.lang.String", "\"ann\"",
						"(line: %s) %s(count: int, level: %s)".formatted(line, line, Level.class.getName()),
						"edeafc615606bd5790c4e45826e326a53629309a65b67e92b18803c65390d52e");
		});
	}

	@Test
	void serviceThatLangChain4jsStarterMakesIsFoundAgain() {
		ApplicationContextRunner application = this.cluster
			.withConfiguration(AutoConfigurations.of(AiServicesAutoConfig.class))
			.withInitializer((context) -> ((BeanDefinitionRegistry) context).registerBeanDefinition("assistant",
					new RootBeanDefinition(Assistant.class)))
			.withBean(ChatModel.class, () -> new ScriptedModel(calling("refund", FIVE), "Ok"))
			.withBean(Wallet.class, () -> new Wallet(this.ran));
		application.run((context) -> context.getBean(Assistant.class).ask("q"));
		application.run((context) -> assertThat(approve(context).service()).isEqualTo("assistant"));
		assertThat(this.ran).containsExactly("default", 5);
	}

	@Test
	void toolWhoseParametersHaveChangedDoesNotRun() {
		hold(new Wallet(this.ran), FIVE);
		application(new DecimalWallet(this.ran), FIVE).run((context) -> {
			assertThatIllegalStateException().isThrownBy(() -> approve(context))
				.withMessageContainingAll("have changed", "amount: int", "amount: java.math.BigDecimal");
			assertThat(onlyPending(context).memoryId()).isEqualTo("ann");
			assertThat(this.ran).isEmpty();
		});
	}

	@Test
	void callWhoseServiceIsGoneDoesNotRunOnAnother() {
		hold(new Wallet(this.ran), FIVE);
		this.cluster.withBean("renamed", Chat.class, () -> service(Chat.class, new Wallet(this.ran), FIVE))
			.run((context) -> {
				assertThatIllegalStateException().isThrownBy(() -> approve(context))
					.withMessageContaining("no singleton bean 'chat'");
				assertThat(this.ran).isEmpty();
			});
	}

	@Test
	void constraintIsCheckedAgain() {
		hold(new Wallet(this.ran), FIVE);
		application(new StingyWallet(this.ran), FIVE).run((context) -> {
			ToolAction action = approve(context);
			assertThat(action.state()).isEqualTo(State.REJECTED);
			assertThat(action.result()).contains("$.amount", "less than or equal to 3");
			assertThat(this.ran).isEmpty();
		});
	}

	@Test
	void formIsCheckedAgain() {
		hold(new Wallet(this.ran), "{\"amount\":5,\"note\":null}");
		application(new StingyWallet(this.ran), FIVE)
			.run((context) -> assertThat(approve(context).result()).contains("$.note"));
	}

	@ParameterizedTest
	@CsvSource({ "true,REJECTED", "false,SUCCEEDED" })
	void rejectionStandsAndADoubtDoesNot(boolean rejects, State state) {
		List<Object> seen = new ArrayList<>();
		hold(new Wallet(this.ran), FIVE);
		application(new Wallet(this.ran), FIVE).withBean(ToolRule.class, () -> (tool, arguments, rule) -> {
			Collections.addAll(seen, arguments.get("amount"), rule.memoryId(), rule.messages(), rule.arguments(),
					rule.acceptedCalls());
			rule.doubt("amount", "is much");
			if (rejects) {
				rule.reject("", "is refunded already");
			}
		}).run((context) -> assertThat(approve(context).state()).isEqualTo(state));
		assertThat(seen).containsExactly(5, "ann", List.of(), List.of(), List.of());
		assertThat(this.ran.isEmpty()).isEqualTo(rejects);
	}

	@Test
	void ruleThatThrowsLeavesTheActionPending() {
		hold(new Wallet(this.ran), FIVE);
		application(new Wallet(this.ran), FIVE).withBean(ToolRule.class, () -> (tool, arguments, rule) -> {
			throw new IllegalStateException("The order service is down");
		}).run((context) -> {
			assertThatThrownBy(() -> approve(context)).hasMessage("The order service is down");
			assertThat(onlyPending(context).state()).isEqualTo(State.PENDING);
			assertThat(this.ran).isEmpty();
		});
	}

	@ParameterizedTest
	@CsvSource({ "1,SUCCEEDED,later", "2,FAILED,java.io.IOException: the bank is closed", "3,SUCCEEDED,(IMAGE)",
			"4,SUCCEEDED,'(The tool has run, but its result cannot be written as text.)'" })
	void approvalWaitsForTheToolAndRecordsItsOwnEnd(int amount, State state, String result) {
		application(new OddWallet(), "{\"amount\":" + amount + "}").run((context) -> {
			context.getBean(Chat.class).ask("ann", "q");
			assertThat(approve(context)).extracting(ToolAction::state, ToolAction::result)
				.containsExactly(state, result);
		});
	}

	@Test
	void toolRunsThroughItsProxyInTheApproversSecurityContext() {
		this.cluster.withUserConfiguration(ProxiedTools.class).run((context) -> {
			context.getBean(Chat.class).ask("ann", "q");
			try {
				SecurityContextHolder.getContext()
					.setAuthentication(new TestingAuthenticationToken("kim", "", "ROLE_MANAGER"));
				assertThat(approve(context).result()).isEqualTo("kim paid ann 5 in a transaction: true");
			}
			finally {
				SecurityContextHolder.clearContext();
			}
		});
	}

	interface Chat {

		String ask(@MemoryId Object id, @UserMessage String question);

		String askAsCustomer(@MemoryId Customer id, @UserMessage String question);

		String askOnTicket(@MemoryId Ticket id, @UserMessage String question);

		String askAtCounter(@MemoryId short id, @UserMessage String question);

		String askInSession(@MemoryId Session id, @UserMessage String question);

	}

	@AiService
	interface Assistant {

		String ask(String question);

	}

	record Customer(String tenant, long number, LocalDate since) {
	}

	record Ticket(@JsonValue int number) {
	}

	/** Its name does not reach JSON. */
	record Session(@JsonIgnore String name) {
	}

	record Wallet(List<Object> ran) {

		@Tool
		void refund(@ToolMemoryId Object customer, int amount, @P(required = false) String note) {
			Collections.addAll(this.ran, customer, amount);
		}

	}

	record StingyWallet(List<Object> ran) {

		@Tool
		void refund(@ToolMemoryId Object customer, @Max(3) int amount, String note) {
			this.ran.add(amount);
		}

	}

	record DecimalWallet(List<Object> ran) {

		@Tool
		void refund(@ToolMemoryId Object customer, BigDecimal amount, @P(required = false) String note) {
			this.ran.add(amount);
		}

	}

	record Ledger(List<Object> ran) {

		@Tool
		void refund(BigDecimal amount, List<String> lines, int count, @P(defaultValue = "EUR") String currency,
				@P(defaultValue = "high") Level level) {
			Collections.addAll(this.ran, amount, lines, count, currency, level);
		}

	}

	record Line(int count, Level level) {
	}

	static class Invoices {

		@Tool
		void refund(Line line) {
		}

	}

	static class Tagger {

		@Tool
		void refund(Set<String> tags, Map<String, Level> levels) {
		}

	}

	static class OddWallet {

		@Tool
		Object refund(int amount) throws IOException {
			return switch (amount) {
				case 1 -> CompletableFuture.supplyAsync(() -> TextContent.from("later"));
				case 2 -> throw new IOException("the bank is closed");
				case 3 -> ImageContent.from("AAAA", "image/png");
				default -> new Object() {
					@JsonValue
					String text() {
						throw new IllegalStateException("The session is closed");
					}
				};
			};
		}

	}

	static class Payments {

		@Tool
		@Transactional
		@PreAuthorize("hasRole('MANAGER')")
		public String refund(@ToolMemoryId String customer, int amount) {
			return "%s paid %s %d in a transaction: %s".formatted(
					SecurityContextHolder.getContext().getAuthentication().getName(), customer, amount,
					TransactionSynchronizationManager.isActualTransactionActive());
		}

	}

	@Configuration(proxyBeanMethods = false)
	@EnableTransactionManagement
	@EnableMethodSecurity
	@Import(Payments.class)
	static class ProxiedTools {

		@Bean
		DataSourceTransactionManager transactionManager(DataSource database) {
			return new DataSourceTransactionManager(database);
		}

		@Bean
		Chat chat(Payments payments) {
			return service(Chat.class, payments, FIVE);
		}

	}

}
