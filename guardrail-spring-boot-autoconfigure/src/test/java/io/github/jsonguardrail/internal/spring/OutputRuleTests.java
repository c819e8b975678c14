package io.github.jsonguardrail.internal.spring;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.guardrail.config.OutputGuardrailsConfig;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.JsonGuardrailCustomizer;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * Rules and quotations, which see the input.
 */
class OutputRuleTests {

	private static final String OSLO = "{\"name\":\"Oslo\"}";

	private static final String PARIS = "{\"name\":\"Paris\"}";

	private static ApplicationContextRunner runner(ScriptedModel model, UnaryOperator<AiServices<Finder>> more) {
		return Starter.runner()
			.withPropertyValues(Starter.CITY)
			.withUserConfiguration(Rules.class)
			.withBean(Finder.class, () -> more.apply(Starter.builder(Finder.class, model)).build());
	}

	private static ApplicationContextRunner runner(ScriptedModel model) {
		return runner(model, UnaryOperator.identity());
	}

	private static List<String> problems(ThrowingCallable call) {
		return Starter.invalidReply(catchThrowable(call))
			.problems()
			.stream()
			.map((problem) -> problem.kind() + " " + problem)
			.toList();
	}

	@Test
	void rejectionIsAnAttemptLikeAnyOther() {
		ScriptedModel model = new ScriptedModel(PARIS, OSLO);
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(10);
		MeterRegistry meters = new SimpleMeterRegistry();
		runner(model, (builder) -> builder.chatMemory(memory)).withBean(MeterRegistry.class, () -> meters)
			.run((context) -> {
				Result<City> result = context.getBean(Finder.class).result("In Oslo");
				assertThat(result.content()).isEqualTo(new City("Oslo"));
				assertThat(result.tokenUsage().totalTokenCount()).isEqualTo(30);
				assertThat(model.texts(1).get(2)).contains("- $: not Paris\n- $.name: not in the question");
				assertThat(ScriptedModel.texts(memory.messages())).containsExactly("In Oslo", OSLO);
				assertThat(meters.get("guardrail.property.problems")
					.tag("kind", "invalid_value")
					.counters()
					.stream()
					.mapToDouble(Counter::count)
					.sum()).isEqualTo(2);
			});
	}

	@Test
	void ruleChecksEachValueOfItsTypeWithItsPlace() {
		runner(new ScriptedModel("[" + OSLO + "," + PARIS + "]"))
			.run((context) -> assertThat(problems(() -> context.getBean(Finder.class).list("Oslo Paris")))
				.containsExactly("INVALID_VALUE $[1]: not Paris"));
		runner(new ScriptedModel("{\"a\":[" + PARIS + "]}"))
			.run((context) -> assertThat(problems(() -> context.getBean(Finder.class).map("Paris")))
				.containsExactly("INVALID_VALUE $.a[0]: not Paris"));
		runner(new ScriptedModel(PARIS))
			.run((context) -> assertThat(problems(() -> context.getBean(Finder.class).optional("Paris")))
				.containsExactly("INVALID_VALUE $: not Paris"));
		runner(new ScriptedModel("null"))
			.run((context) -> assertThat(context.getBean(Finder.class).optional("q")).isEmpty());
	}

	@Test
	void ruleOfAContainerChecksOnlyThatContainer() {
		runner(new ScriptedModel("[]")).run((context) -> {
			assertThat(problems(() -> context.getBean(Finder.class).list("q")))
				.containsExactly("INVALID_VALUE $: name one");
			assertThat(context.getBean(Finder.class).quotes("q")).isEmpty();
		});
	}

	@Test
	void ruleSeesTheArgumentsAndTheMessagesOfItsRound() {
		List<Object> seen = new ArrayList<>();
		ScriptedModel model = new ScriptedModel("No.", ScriptedModel.toolCall("lookUp"), "No.", OSLO);
		runner(model, (builder) -> builder.tools(new Archive()))
			.withBean(JsonGuardrailCustomizer.class, () -> (builder) -> builder.rule((value, context) -> {
				seen.addAll(context.arguments());
				seen.addAll(ScriptedModel.texts(context.messages()));
			}))
			.run((context) -> context.getBean(Finder.class).result("In Oslo"));
		assertThat(seen).containsExactly("In Oslo", "In Oslo", null, "From the archive");
	}

	@Test
	void exceptionFromARuleEndsTheCall() {
		ScriptedModel model = new ScriptedModel("{\"name\":null}");
		runner(model).run((context) -> assertThatThrownBy(() -> context.getBean(Finder.class).result("q"))
			.isInstanceOf(OutputGuardrailException.class)
			.hasCauseInstanceOf(NullPointerException.class));
		assertThat(model.requests()).hasSize(1);
	}

	@Test
	void rewrittenTextPassesTheRulesAgain() {
		runner(new ScriptedModel(OSLO),
				(builder) -> builder.outputGuardrails(
						new OwnGuardrail((guardrail, text) -> guardrail.successWith("{\"name\":\"Rome\"}"))))
			.run((context) -> assertThat(problems(() -> context.getBean(Finder.class).result("Oslo")))
				.containsExactly("INVALID_VALUE $.name: not in the question"));
	}

	@Test
	void rulesHoldForTheUsersOwnBeanWhichWordsTheirRejection() {
		ScriptedModel model = new ScriptedModel(PARIS, OSLO);
		runner(model).withBean(Terse.class).run((context) -> {
			assertThat(context.getBean(Finder.class).result("Oslo Paris").content()).isEqualTo(new City("Oslo"));
			assertThat(model.texts(1)).endsWith("Again!");
			assertThat(context.getBean(Terse.class).validate(AiMessage.from(PARIS)).isSuccess()).isFalse();
		});
	}

	@Test
	void ruleCanUseTheServiceThatItChecks() {
		ScriptedModel model = new ScriptedModel(OSLO, "no", OSLO, "yes");
		runner(model).withBean(Judge.class)
			.run((context) -> assertThat(context.getBean(Finder.class).result("Oslo").content())
				.isEqualTo(new City("Oslo")));
		assertThat(model.requests()).hasSize(4);
	}

	@Test
	void quotationMustOccurInAUserMessageOrAToolResult() {
		ScriptedModel model = new ScriptedModel(ScriptedModel.toolCall("lookUp"),
				"[{\"text\":\"it’s  LATE\"},{\"text\":\"the archive\"}]");
		runner(model, (builder) -> builder.tools(new Archive()))
			.run((context) -> assertThat(context.getBean(Finder.class).quotes("Well, it's late.")).hasSize(2));
		assertThat(model.texts(0).get(0)).contains("copied word for word");
	}

	@Test
	void quotationsAreReportedBesideOtherProblems() {
		runner(new ScriptedModel("[{\"text\":\"invented\"},{\"text\":\"real\",\"page\":1}]"))
			.run((context) -> assertThat(problems(() -> context.getBean(Finder.class).quotes("real"))).satisfiesExactly(
					(first) -> assertThat(first).startsWith("UNKNOWN_PROPERTY $[1].page"),
					(second) -> assertThat(second).startsWith("CONSTRAINT $[0].text")));
	}

	@ParameterizedTest
	@ValueSource(strings = { "invented", "copied word for word", "Answer again", "Be exact" })
	void outlineRepromptsAndTheSystemMessageAreNoInput(String quotation) {
		runner(new ScriptedModel("[{\"text\":\"" + quotation + "\"}]"), (builder) -> builder.systemMessage("Be exact"))
			.run((context) -> assertThat(problems(() -> context.getBean(Finder.class).quotes("q"))).singleElement()
				.asString()
				.startsWith("CONSTRAINT $[0].text"));
	}

	@Test
	void repromptOfAnotherGuardrailIsNoInputAndKeepsTheQuestion() {
		ScriptedModel model = new ScriptedModel("[{\"text\":\"one\"}]", "[{\"text\":\"another\"}]",
				"[{\"text\":\"two\"}]");
		runner(model,
				(builder) -> builder.outputGuardrails(new OwnGuardrail((guardrail, text) -> text.contains("one")
						? guardrail.reprompt("no", "Take another.") : guardrail.success())))
			.run((context) -> assertThat(context.getBean(Finder.class).quotes("one two"))
				.containsExactly(new Quote("two")));
	}

	@Test
	void guardrailThatLangChain4jRunsChecksQuotationsAgainstTheQuestion() {
		JsonExtractorOutputGuardrail<Quote> guardrail = JsonExtractorOutputGuardrail.builder(Quote.class).build();

		ScriptedModel model = new ScriptedModel("{\"text\":\"invented\"}", "{\"text\":\"invented\"}",
				"{\"text\":\"real\"}");
		Finder finder = Starter.builder(Finder.class, model)
			.outputGuardrails(guardrail)
			.outputGuardrailsConfig(OutputGuardrailsConfig.builder().maxRetries(3).build())
			.build();
		assertThat(finder.quote("The real thing")).isEqualTo(new Quote("real"));
	}

	@JsonGuardrail
	record Quote(@Verbatim String text) {
	}

	interface Finder {

		Result<City> result(String text);

		Optional<City> optional(String text);

		List<City> list(String text);

		Map<String, City[]> map(String text);

		Quote quote(String text);

		List<Quote> quotes(String text);

		String judge(String text);

	}

	static class Archive {

		@Tool
		public String lookUp() {
			return "From the archive";
		}

	}

	static class Terse extends JsonExtractorOutputGuardrail<City> {

		Terse() {
			super(City.class);
		}

		@Override
		protected String getInvalidJsonReprompt(AiMessage message, String json) {
			return "Again!";
		}

	}

	record Judge(Finder finder) implements OutputRule<City> {

		@Override
		public void check(City city, RuleContext context) {
			if (this.finder.judge(city.name()).equals("no")) {
				context.reject("", "the judge said no");
			}
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class Rules {

		@Bean
		@Order(2)
		OutputRule<City> inTheQuestion() {
			return (city, context) -> {
				if (context.arguments().stream().noneMatch((argument) -> argument.toString().contains(city.name()))) {
					context.reject("name", "not in the question");
				}
			};
		}

		@Bean
		@Order(1)
		OutputRule<City> notParis() {
			return (city, context) -> {
				if ("Paris".equals(city.name())) {
					context.reject("", "not Paris");
				}
			};
		}

		@Bean
		OutputRule<List<City>> notEmpty() {
			return (cities, context) -> {
				if (cities.isEmpty()) {
					context.reject("", "name one");
				}
			};
		}

	}

}
