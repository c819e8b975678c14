package io.github.jsonguardrail.internal.call.tool;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.internal.JsonSchemaElementUtils;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.V;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.spring.LangChain4jAutoConfig;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.autoconfigure.shop.Shop;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.support.Courier;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.Contact;
import io.github.jsonguardrail.support.Types.Level;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import jakarta.validation.constraintvalidation.SupportedValidationTarget;
import jakarta.validation.constraintvalidation.ValidationTarget;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.autoconfigure.AutoConfigurations;

import static io.github.jsonguardrail.internal.call.tool.Way.ENABLED;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/** The forms that a {@code @Tool} method can have. */
class ToolMethodTests {

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher(ENABLED);

	/**
	 * Makes one tool call, and returns what the model is told. A backtick stands for a
	 * quote.
	 */
	private static String call(Object tools, String name, String arguments) {
		ScriptedModel model = new ScriptedModel(calling(name, arguments.replace('`', '"')), "done");
		ATTACHER.attach(Starter.builder(Agent.class, model).tools(tools).build()).text("q");
		return Way.results(model).get(0).text();
	}

	private static JsonNode parameters(String tool) {
		ScriptedModel model = new ScriptedModel("done");
		ATTACHER.attach(Starter.builder(Agent.class, model).tools(new Forms()).build()).text("q");
		ToolSpecification specification = model.requests()
			.get(0)
			.toolSpecifications()
			.stream()
			.filter((offered) -> offered.name().equals(tool))
			.findFirst()
			.orElseThrow();
		return new ObjectMapper().valueToTree(JsonSchemaElementUtils.toMap(specification.parameters()));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			injected | {`n`:1}                                  | default text 1
			injected | {`n`:1,`id`:`other`}                     | $.id: this property is not allowed
			optional | {}                                       | Optional.empty null 10 LOW [a]
			optional | {`a`:2,`b`:`x`,`c`:null,`d`:`HIGH`}      | Optional[2] x 10 HIGH [a]
			optional | {`a`:-2}                                 | $.a: must be greater than 0
			named    | {`item_no`:`7`}                          | got 7
			named    | {`item_no`:``}                           | $.item_no: must not be blank
			lines    | {`lines`:[{`part_no`:`a`,`count`:1}]}    | [Line[part=a, count=1]]
			lines    | {`lines`:[{`part_no`:`a`,`count`:0}]}    | $.lines[0].count: must be greater than 0
			lines    | {`lines`:[{`part_no`:`!`,`count`:1}]}    | $.lines[0]: the value is not allowed: no such part
			line     | {`line`:{`part_no`:`a`,`count`:0}}       | $.line.count: must be greater than 0
			elements | {`tags`:[`a`,` `],`stock`:{}}            | $.tags[1]: must not be blank
			elements | {`tags`:[],`stock`:{`a`:-1}}             | $.stock.a: must be greater than 0
			stay     | {`from`:`2031-04-09`,`to`:`2031-04-08`}  | $: from must come before to
			stay     | {`from`:`2031-04-09`}                    | $.to: this property is missing
			stay     | {`from`:`2031-04-09`,`to`:`2031-04-10`}  | booked
			store    | {`item`:{`part_no`:`a`,`count`:1}}       | stored Line[part=a, count=1]
			store    | {`item`:{`part_no`:`a`,`count`:0}}       | $.item.count: must be greater than 0
			""")
	void argumentsAreBoundAndChecked(String tool, String arguments, String result) {
		assertThat(call(new Forms(), tool, arguments)).contains(result);
	}

	@Test
	void specificationShowsConstraintsJacksonsNamesAndIsoDates() {
		assertThat(parameters("lines").at("/properties/lines/items/properties").toString()).contains("part_no",
				"greater than 0");
		assertThat(parameters("stay").at("/properties/from/type").asText()).isEqualTo("string");
		assertThat(parameters("named").at("/properties/item_no/description").asText()).contains("The item", "blank");
		assertThat(parameters("injected").get("properties").fieldNames()).toIterable().containsExactly("n");
		assertThat(parameters("optional").get("required")).isEmpty();
		assertThat(parameters("elements").at("/properties/stock/description").asText()).contains("integer",
				"greater than 0");
	}

	@Test
	void ruleOfAnArgumentsTypeRunsOnEachElement() {
		ScriptedModel model = new ScriptedModel(calling("lines", "{\"lines\":[{\"part_no\":\"a\",\"count\":9}]}"),
				"done");
		Starter.runner()
			.withPropertyValues(ENABLED)
			.withBean(InStock.class)
			.withBean(Agent.class, () -> Starter.builder(Agent.class, model).tools(new Forms()).build())
			.run((context) -> context.getBean(Agent.class).text("q"));
		assertThat(Way.results(model).get(0).text()).contains("$.lines[0].count: only 5 are in stock");
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void proxyIsCalledThrough(boolean ofClass) {
		ProxyFactory factory = new ProxyFactory(new KitchenScale());
		factory.setProxyTargetClass(ofClass);
		factory.addAdvice((MethodInterceptor) (invocation) -> "advised " + invocation.proceed());
		assertThat(call(factory.getProxy(), "weigh", "{`grams`:5}")).isEqualTo("advised 5 g");
		assertThat(call(factory.getProxy(), "weigh", "{`grams`:-5}")).contains("$.grams: must be greater than 0");
	}

	@Test
	void kotlinsNullabilityCounts() {
		assertThat(call(new Courier(), "send", "{`parcel`:{`id`:1,`label`:`a`,`copies`:1},`days`:2}"))
			.isEqualTo("Parcel(id=1, label=a, note=null, copies=1) 2 null");
		assertThat(call(new Courier(), "send", "{`parcel`:null,`days`:0}")).contains("$.parcel: expected an object",
				"$.days: must be greater than 0");
	}

	@Test
	void proxiedBeanThatLangChain4jsStarterFindsIsChecked() {
		ScriptedModel model = new ScriptedModel(calling("cut", "{\"length\":-1}", "cut", "{\"length\":0.10}"),
				"{\"sku\":\"a\"}");
		Starter.runner()
			.withPropertyValues(ENABLED)
			.withConfiguration(AutoConfigurations.of(LangChain4jAutoConfig.class))
			.withUserConfiguration(Shop.class)
			.withBean(ChatModel.class, () -> model)
			.withBean(Saw.class, () -> {
				ProxyFactory factory = new ProxyFactory(new Saw());
				factory.addAdvice((MethodInterceptor) (invocation) -> invocation.getMethod().getName().equals("cut")
						? "advised " + invocation.proceed() : invocation.proceed());
				return (Saw) factory.getProxy();
			})
			.run((context) -> context.getBean(Shop.Clerk.class).item("q"));
		assertThat(Way.results(model).get(0).text()).contains("$.length: must be greater than 0");
		assertThat(Way.results(model).get(1).text()).isEqualTo("advised 0.10");
	}

	@Test
	void agentsToolIsCheckedInEachRunOfAWorkflow() {
		Till till = new Till();
		ScriptedModel model = new ScriptedModel(
				calling("refund", Till.refund("A-1", -1), "refund", Till.refund("A-1", 1)), "done");
		Clerk workflow = AgenticServices.sequenceBuilder(Clerk.class)
			.subAgents(AgenticServices.agentBuilder(Clerk.class)
				.chatModel((scope) -> model)
				.context((scope) -> "So far: nothing")
				.tools(till)
				.outputKey("reply")
				.build())
			.outputKey("reply")
			.build();
		assertThat(ATTACHER.attach(workflow).serve("A-1")).isEqualTo("done");
		assertThat(till.actions).containsExactly("A-1 1");
	}

	/** The unchecked service, with LangChain4j's own executor, says what is right. */
	@ParameterizedTest
	@ValueSource(strings = { "nothing", "absent", "record", "image", "later", "laterNothing", "fails", "failsLater" })
	void resultsAndExceptionsAreAsWithoutTheCheck(String tool) {
		for (Way way : List.of(Way.TEXT, Way.TEXT_FUTURE, Way.TOKENS, Way.PUBLISHER)) {
			for (boolean ownHandler : List.of(false, true)) {
				AiMessage reply = calling(tool, "{}");
				assertThat(outcome(way, reply, ownHandler, ATTACHER::attach)).as("%s", way)
					.isEqualTo(outcome(way, reply, ownHandler, UnaryOperator.identity()));
			}
		}
	}

	private static Object outcome(Way way, AiMessage reply, boolean ownHandler, UnaryOperator<Agent> attach) {
		ScriptedModel model = new ScriptedModel(reply, "done");
		AiServices<Agent> builder = Starter.builder(Agent.class, model).tools(new Results());
		if (ownHandler) {
			builder.toolExecutionErrorHandler(
					(error, context) -> ToolErrorHandlerResult.text(error + " in " + context.rawError().getClass()));
		}
		Throwable thrown = catchThrowable(() -> way.ask(attach.apply(builder.build()), "q"));
		return (thrown != null) ? thrown.toString() : Way.results(model);
	}

	record Line(@JsonProperty("part_no") String part, @Positive int count) {

		Line {
			if (part.equals("!")) {
				throw new IllegalArgumentException("no such part");
			}
		}

	}

	static class InStock implements OutputRule<Line> {

		@Override
		public void check(Line line, RuleContext context) {
			if (line.count() > 5) {
				context.reject("count", "only 5 are in stock");
			}
		}

	}

	@Retention(RetentionPolicy.RUNTIME)
	@Constraint(validatedBy = InOrder.Check.class)
	@interface InOrder {

		String message() default "from must come before to";

		Class<?>[] groups() default {};

		Class<? extends Payload>[] payload() default {};

		@SupportedValidationTarget(ValidationTarget.PARAMETERS)
		class Check implements ConstraintValidator<InOrder, Object[]> {

			@Override
			public boolean isValid(Object[] days, ConstraintValidatorContext context) {
				return ((LocalDate) days[0]).isBefore((LocalDate) days[1]);
			}

		}

	}

	static class Store<T> {

		@Tool
		String store(T item) {
			return "stored " + item;
		}

	}

	static class Forms extends Store<Line> {

		@Tool
		String injected(@ToolMemoryId @Size(max = 1) String id, InvocationContext context, InvocationParameters given,
				int n) {
			return (given == context.invocationParameters()) ? id + " " + context.methodName() + " " + n : "";
		}

		@Tool
		String optional(Optional<@Positive Integer> a, @P(required = false) String b, @P(defaultValue = "10") int c,
				@P(defaultValue = "low") Level d, @P(defaultValue = "[\"a\"]") List<String> e) {
			return a + " " + b + " " + c + " " + d + " " + e;
		}

		@Tool(name = "named")
		private String byAnotherName(@P(name = "item_no", description = "The item") @NotBlank String item) {
			return "got " + item;
		}

		@Tool
		String lines(List<@Valid Line> lines) {
			return lines.toString();
		}

		@Tool
		void line(Line line) {
		}

		@Tool
		void elements(List<@NotBlank String> tags, Map<String, @Positive Integer> stock) {
		}

		@Tool
		@InOrder
		String stay(LocalDate from, LocalDate to) {
			return "booked";
		}

	}

	public interface Scale {

		@Tool
		String weigh(@Positive int grams);

	}

	public static class KitchenScale implements Scale {

		@Tool
		@Override
		public String weigh(int grams) {
			return grams + " g";
		}

	}

	public static class Saw {

		@Tool
		public String cut(@Positive BigDecimal length) {
			return length.toString();
		}

	}

	public interface Clerk {

		@dev.langchain4j.agentic.Agent
		@dev.langchain4j.service.UserMessage("Refund {{order}}")
		String serve(@V("order") String order);

	}

	static class Results {

		@Tool
		void nothing() {
		}

		@Tool
		String absent() {
			return null;
		}

		@Tool
		Contact record() {
			return new Contact("Ann", null);
		}

		@Tool
		List<ImageContent> image() {
			return List.of(ImageContent.from("AAAA", "image/png"));
		}

		@Tool
		CompletableFuture<String> later() {
			return CompletableFuture.supplyAsync(() -> "later");
		}

		@Tool
		CompletionStage<Void> laterNothing() {
			return CompletableFuture.completedFuture(null);
		}

		@Tool
		void fails() {
			throw new IllegalStateException("jammed");
		}

		@Tool
		CompletableFuture<String> failsLater() {
			return CompletableFuture.failedFuture(new IllegalStateException("jammed"));
		}

	}

}
