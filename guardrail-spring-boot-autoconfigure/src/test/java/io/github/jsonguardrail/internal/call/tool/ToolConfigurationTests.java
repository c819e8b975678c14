package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProviderResult;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.tck.TestObservationRegistry;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.validation.annotation.Validated;

import static io.github.jsonguardrail.internal.call.tool.Till.refund;
import static io.github.jsonguardrail.internal.call.tool.Way.ENABLED;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

/** Which tools are checked, and what start-up says of the others. */
@ExtendWith(OutputCaptureExtension.class)
class ToolConfigurationTests {

	private static final String OFF = "guardrail.tools.enabled=false";

	private final ScriptedModel model = new ScriptedModel(calling("refund", refund("A-1", -5)), "done");

	private final Till till = new Till();

	private ApplicationContextRunner runner(Object tools, String... properties) {
		return Starter.runner()
			.withPropertyValues(properties)
			.withBean("clerk", Clerk.class, () -> Starter.builder(Clerk.class, this.model).tools(tools).build());
	}

	private List<String> checkedBy(ApplicationContextRunner runner) {
		List<String> names = new ArrayList<>();
		runner.withPropertyValues("management.endpoints.web.exposure.include=guardrails")
			.run((context) -> names.addAll(Starter.endpoint(context).getOrDefault("tools", Map.of()).keySet()));
		return names;
	}

	@Test
	void withNothingSetOnlyAToolThatDeclaresACheckIsChecked() throws NoSuchMethodException {
		runner(this.till).run((context) -> context.getBean(Clerk.class).ask("q"));
		assertThat(this.till.actions).isEmpty();
		assertThat(this.model.requests().get(0).toolSpecifications())
			.contains(ToolSpecifications.toolSpecificationFrom(Till.class.getDeclaredMethod("status", String.class)));
		assertThat(checkedBy(runner(this.till))).containsOnly("refund", "close");
		assertThat(checkedBy(runner(new ProxyFactory(new ValidatedTool()).getProxy()))).containsOnly("pay");
	}

	@Test
	void checkIsFoundAtAnyDepthOfAnArgument() {
		assertThat(checkedBy(runner(new Deep()))).containsOnly("notNull", "element", "member", "quoted");
		assertThat(checkedBy(runner(new Deep()).withBean(CityRule.class))).containsOnly("notNull", "element", "member",
				"quoted", "trip");
	}

	@Test
	void ruleChecksAllToolsUnlessCheckingIsOff(CapturedOutput output) {
		ApplicationContextRunner runner = runner(this.till).withBean("limit", ToolRule.class,
				() -> new Named("refund"));
		assertThat(checkedBy(runner)).containsOnly("refund", "close", "status", "latestOrder");
		assertThat(output).doesNotContain("check nothing");
		assertThat(checkedBy(runner.withPropertyValues(OFF))).isEmpty();
		assertThat(output).contains("The ToolRule beans [limit] check nothing");
	}

	@Test
	void providedToolIsCheckedWhereItDeclaresACheck() throws NoSuchMethodException {
		List<String> ran = new ArrayList<>();
		ToolExecutor executor = (request, memoryId) -> String.valueOf(ran.add(request.name()));
		Method refund = Till.class.getDeclaredMethod("refund", String.class, BigDecimal.class);
		Map<ToolSpecification, ToolExecutor> tools = Map.of(withId("quoted", "{\"x-verbatim\": true}"), executor,
				withId("plain", "{\"type\": \"integer\"}"), executor, ToolSpecifications.toolSpecificationFrom(refund),
				new DefaultToolExecutor(this.till, refund));
		ScriptedModel inventive = new ScriptedModel(
				calling("quoted", "{\"id\":\"Z-9\"}", "plain", "{\"id\":\"Z-9\"}", "refund", refund("Z-9", 5)), "done");
		Starter.guard(Starter.builder(Clerk.class, inventive).toolProvider((request) -> new ToolProviderResult(tools)))
			.ask("q");
		assertThat(ran).containsExactly("plain");
		assertThat(this.till.actions).isEmpty();
	}

	private static ToolSpecification withId(String name, String schema) {
		return ToolSpecification.builder()
			.name(name)
			.parameters(JsonObjectSchema.builder().addProperty("id", JsonRawSchema.from(schema)).build())
			.build();
	}

	@Test
	void nameThatFitsNoToolStopsTheStartUp() {
		for (ApplicationContextRunner runner : List.of(runner(this.till, "guardrail.tools.exclude=refnd"),
				runner(this.till, "guardrail.tools.read-only=refnd"),
				runner(this.till).withBean(ToolRule.class, () -> new Named("refnd")))) {
			runner.run((context) -> assertThat(context).getFailure()
				.hasMessageContainingAll("no tool is named refnd", "close, latestOrder, refund, status"));
			runner
				.withBean("other", Clerk.class,
						() -> Starter.builder(Clerk.class, this.model).toolProvider((request) -> null).build())
				.run((context) -> assertThat(context).hasNotFailed());
		}
	}

	@Test
	void nameMayBeThatOfAToolBeanWhoseServiceComesLater() {
		runner(this.till, "guardrail.tools.read-only=order").withBean(Nested.class)
			.run((context) -> assertThat(context).hasNotFailed());
	}

	@Test
	void declaredCheckThatCannotRunStopsTheStartUp() {
		runner(new Static())
			.run((context) -> assertThat(context).getFailure().hasStackTraceContaining("static method"));
		runner(new Static(), OFF).run((context) -> assertThat(context).hasNotFailed());
	}

	@Test
	void excludedToolIsLeftAlone() {
		runner(this.till, ENABLED, "guardrail.tools.exclude[0]=status", "guardrail.tools.exclude[1]=refund")
			.run((context) -> context.getBean(Clerk.class).ask("q"));
		assertThat(this.till.actions).containsExactly("A-1 -5");
	}

	@Test
	void annotationChecksItsToolAloneWithItsAttributes(CapturedOutput output) {
		ScriptedModel sloppy = new ScriptedModel(calling("unchecked", "{\"n\":-1}", "checked", "{n: 1}"),
				calling("checked", "{n: -1}"));
		Starter.runner()
			.withPropertyValues(OFF)
			.withBean(Annotated.class)
			.withBean(Clerk.class, () -> Starter.builder(Clerk.class, sloppy).tools(new Annotated()).build())
			.run((context) -> Starter.invalidReply(catchThrowable(() -> context.getBean(Clerk.class).ask("q"))));
		assertThat(Way.results(sloppy)).extracting(ToolExecutionResultMessage::text)
			.containsExactly("-1", "1", "checked: no");
		assertThat(output).contains("The attributes [message] of @JsonGuardrail").doesNotContain("guards nothing");
	}

	@Test
	void toolThatCannotBeDescribedStopsTheStartUpUnlessExcluded() {
		runner(new Opaque(), ENABLED).run((context) -> assertThat(context).getFailure()
			.hasStackTraceContaining("the tool 'run' cannot be checked, because java.lang.Runnable is abstract")
			.hasStackTraceContaining("add run to guardrail.tools.exclude"));
		runner(new Opaque(), ENABLED, "guardrail.tools.exclude=run")
			.run((context) -> assertThat(context).hasNotFailed());
		runner(new Opaque()).run((context) -> assertThat(context).hasNotFailed());
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			max-attempts=0    | must be at least 1
			enabled=maybe     | true or false
			reprompt={{type}} | {{problems}}, {{format}} and {{tool}}
			strict=true       | use enabled, exclude, read-only, repair, max-attempts, reprompt
			""")
	void badPropertyStopsTheStartUp(String property, String message) {
		runner(this.till, "guardrail.tools." + property)
			.run((context) -> assertThat(context).getFailure().hasMessageContainingAll("guardrail.tools.", message));
	}

	@Test
	void ruleForAnArgumentsTypeIsNotCalledIdle(CapturedOutput output) {
		runner(new Nested(), ENABLED).withBean(ToolMethodTests.InStock.class)
			.run((context) -> assertThat(output).contains("Guarding").doesNotContain("checks nothing"));
	}

	@Test
	void attachingAgainChecksEachCallOnce() {
		AtomicInteger checks = new AtomicInteger();
		ScriptedModel valid = new ScriptedModel(calling("latestOrder", "{}"), "done");
		Starter.runner()
			.withPropertyValues(ENABLED)
			.withBean(ToolRule.class, () -> (tool, arguments, context) -> checks.incrementAndGet())
			.withBean(Clerk.class, () -> Starter.builder(Clerk.class, valid).tools(this.till).build())
			.run((context) -> context.getBean(JsonGuardrailAttacher.class)
				.attach(context.getBean(Clerk.class))
				.ask("q"));
		assertThat(checks).hasValue(1);
	}

	@Test
	void rejectionsAreCountedAndTracedAndTheToolsListed() {
		SimpleMeterRegistry meters = new SimpleMeterRegistry();
		TestObservationRegistry traces = TestObservationRegistry.create();
		ScriptedModel mixed = new ScriptedModel(
				calling("refund", refund("SECRET", -5), "SECRET", "{}", "latestOrder", "{}"), "done");
		Starter.runner()
			.withPropertyValues(ENABLED, "guardrail.tools.exclude=status,close",
					"management.endpoints.web.exposure.include=guardrails")
			.withBean(MeterRegistry.class, () -> meters)
			.withBean(ObservationRegistry.class, () -> traces)
			.withBean(Clerk.class, () -> Starter.builder(Clerk.class, mixed).tools(this.till).build())
			.run((context) -> {
				context.getBean(Clerk.class).ask("q");
				assertThat(meters.get("guardrail.tool.calls").counters())
					.extracting((counter) -> counter.getId().getTag("tool"),
							(counter) -> counter.getId().getTag("outcome"))
					.containsExactlyInAnyOrder(tuple("refund", "rejected"), tuple("(unknown)", "rejected"),
							tuple("latestOrder", "accepted"));
				assertThat(meters.get("guardrail.tool.problems")
					.tags("tool", "refund", "kind", "constraint", "method", "ask")
					.counter()
					.count()).isOne();
				assertThat(meters.getMetersAsString()).doesNotContain("SECRET");
				assertThat(traces).hasNumberOfObservationsWithNameEqualTo("guardrail.tool.rejection", 2)
					.hasAnObservationWithAKeyValue("kind", "unknown_constant");
				assertThat(Starter.endpoint(context).get("tools")).containsOnlyKeys("refund", "latestOrder");
			});
	}

	interface Clerk {

		String ask(String question);

	}

	record Named(String tool) implements ToolRule {

		@Override
		public void check(String name, Map<String, Object> arguments, RuleContext context) {
			context.reject("", "no");
		}

		@Override
		public Set<String> tools() {
			return Set.of(this.tool);
		}

	}

	static class CityRule implements OutputRule<City> {

		@Override
		public void check(City city, RuleContext context) {
			context.reject("", "no");
		}

	}

	static class Deep {

		@Tool
		void notNull(@NotNull String text) {
		}

		@Tool
		void element(List<@Positive Integer> counts) {
		}

		@Tool
		void member(List<Box<Weight>> boxes) {
		}

		@Tool
		void quoted(Box<Quote> box) {
		}

		@Tool
		void trip(Box<City> box) {
		}

		@Tool
		@NotNull
		String result(String text, @ToolMemoryId @NotNull Object id) {
			return text;
		}

		record Box<T>(T content) {
		}

		record Weight(@NotNull Integer grams) {
		}

		record Quote(@Verbatim String text) {
		}

	}

	static class Nested {

		@Tool
		void order(ToolMethodTests.Line line, String note) {
		}

	}

	@Validated
	public static class ValidatedTool {

		@Tool
		public void pay(@Verbatim String order, @Positive int amount) {
		}

	}

	static class Annotated {

		@Tool
		@JsonGuardrail(repair = true, maxAttempts = 2, reprompt = "{{tool}}: no", message = "idle")
		int checked(@Positive int n) {
			return n;
		}

		@Tool
		int unchecked(@Positive int n) {
			return n;
		}

	}

	static class Opaque {

		@Tool
		void run(Runnable task) {
		}

	}

	static class Static {

		@Tool
		static void pay(@Positive int amount) {
		}

		@Tool
		void ping() {
		}

	}

}
