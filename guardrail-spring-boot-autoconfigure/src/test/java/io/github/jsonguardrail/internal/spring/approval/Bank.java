package io.github.jsonguardrail.internal.spring.approval;

import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

import javax.sql.DataSource;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolCallEvent;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailApprovalAutoConfiguration;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAutoConfiguration;
import org.aopalliance.intercept.MethodInterceptor;

import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * A small application whose one tool, {@code pay}, is always held. A test changes what
 * the tool, its rule and the clock do by setting the fields.
 */
public final class Bank implements AutoCloseable {

	/** The payee of each run of the tool. */
	final Queue<String> paid = new ConcurrentLinkedQueue<>();

	final Queue<ToolCallEvent> events = new ConcurrentLinkedQueue<>();

	volatile BiConsumer<String, RuleContext> rule;

	/** Runs in the tool's proxy, so after the claim and before the tool. */
	volatile Consumer<String> beforeTool;

	/** Gives the tool's result for a payee. */
	volatile UnaryOperator<String> tool;

	volatile Instant now = Instant.parse("2031-03-04T10:00:00Z");

	private final ThreadLocal<String> lastActionId = new ThreadLocal<>();

	private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

	/** Starts the application. It closes the data source when it is closed itself. */
	public Bank(DataSource dataSource, String... properties) {
		this(dataSource, List.of(), properties);
	}

	Bank(DataSource dataSource, List<Class<?>> beans, String... properties) {
		TestPropertyValues.of("guardrail.tools.approval.tools=pay", "guardrail.tools.approval.initialize-schema=always")
			.and(properties)
			.applyTo(this.context);
		ConfigurationPropertySources.attach(this.context.getEnvironment());
		this.context.register(JsonGuardrailAutoConfiguration.class, JsonGuardrailApprovalAutoConfiguration.class);
		beans.forEach(this.context::register);
		this.context.registerBean(DataSource.class, () -> dataSource);
		this.context.registerBean(Clock.class, SettableClock::new);
		this.context.registerBean(ToolRule.class, () -> this::check);
		this.context.registerBean("teller", Teller.class, () -> teller(Teller.class, proxiedTill()));
		this.context.addApplicationListener((event) -> {
			if (event instanceof PayloadApplicationEvent<?> wrapper
					&& wrapper.getPayload() instanceof ToolCallEvent call) {
				this.events.add(call);
				this.lastActionId.set(call.actionId());
			}
		});
		reset();
		this.context.refresh();
	}

	/** Forgets what has happened, and lets every call pass and succeed. */
	public void reset() {
		this.paid.clear();
		this.events.clear();
		this.rule = (payee, rules) -> {
		};
		this.beforeTool = (payee) -> {
		};
		this.tool = (payee) -> "Paid";
	}

	private void check(String name, Map<String, Object> arguments, RuleContext rules) {
		this.rule.accept((String) arguments.get("payee"), rules);
	}

	private Object proxiedTill() {
		ProxyFactory proxy = new ProxyFactory(new Till(this));
		proxy.addAdvice((MethodInterceptor) (invocation) -> {
			this.beforeTool.accept((String) invocation.getArguments()[1]);
			return invocation.proceed();
		});
		return proxy.getProxy();
	}

	/** Builds a service whose model calls {@code pay} with the user's message. */
	public static <T> T teller(Class<T> service, Object tools) {
		return AiServices.builder(service)
			.chatModel(new PayingModel())
			.chatMemoryProvider((id) -> MessageWindowChatMemory.withMaxMessages(4))
			.tools(tools)
			.build();
	}

	public Approvals approvals() {
		return bean(Approvals.class);
	}

	<T> T bean(Class<T> type) {
		return this.context.getBean(type);
	}

	public JdbcTemplate jdbc() {
		return new JdbcTemplate(bean(DataSource.class));
	}

	/** Has the model pay someone for customer 7, and returns the action's id. */
	public String hold(String payee) {
		return hold(7, payee, "10");
	}

	String hold(long customer, String payee, String amount) {
		bean(Teller.class).chat(customer, "{\"payee\": %s, \"amount\": %s}".formatted(new TextNode(payee), amount));
		return this.lastActionId.get();
	}

	ToolAction find(String id) {
		return approvals().find(id).orElseThrow();
	}

	void pass(Duration time) {
		this.now = this.now.plus(time);
	}

	@Override
	public void close() {
		this.context.close();
	}

	public interface Teller {

		String chat(@MemoryId Long customer, @UserMessage String arguments);

	}

	public static class Till {

		private final Bank bank;

		Till(Bank bank) {
			this.bank = bank;
		}

		@Tool
		public String pay(@ToolMemoryId Long customer, String payee, BigDecimal amount) {
			this.bank.paid.add(payee);
			return this.bank.tool.apply(payee) + " " + amount + " for " + customer;
		}

	}

	private static final class PayingModel implements ChatModel {

		@Override
		public ChatResponse doChat(ChatRequest request) {
			Object last = request.messages().get(request.messages().size() - 1);
			AiMessage reply = (last instanceof ToolExecutionResultMessage result) ? AiMessage.from(result.text())
					: AiMessage.from(ToolExecutionRequest.builder()
						.id("call-1")
						.name("pay")
						.arguments(((dev.langchain4j.data.message.UserMessage) last).singleText())
						.build());
			return ChatResponse.builder().aiMessage(reply).build();
		}

	}

	private final class SettableClock extends Clock {

		@Override
		public Instant instant() {
			return Bank.this.now;
		}

		@Override
		public ZoneId getZone() {
			return ZoneOffset.UTC;
		}

		@Override
		public Clock withZone(ZoneId zone) {
			throw new UnsupportedOperationException();
		}

	}

}
