package io.github.jsonguardrail.internal.tool;

import java.util.concurrent.atomic.AtomicInteger;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.observation.GuardrailsEndpoint;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.tck.TestObservationRegistry;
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

import static io.github.jsonguardrail.internal.tool.Till.refund;
import static io.github.jsonguardrail.internal.tool.Way.ENABLED;
import static io.github.jsonguardrail.internal.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

/** Which tools are checked, and what start-up says of the others. */
@ExtendWith(OutputCaptureExtension.class)
class ToolConfigurationTests {

	private final ScriptedModel model = new ScriptedModel(calling("refund", refund("A-1", -5)), "done");

	private final Till till = new Till();

	private ApplicationContextRunner runner(Object tools, String... properties) {
		return Starter.runner()
			.withPropertyValues(properties)
			.withBean("clerk", Clerk.class, () -> Starter.builder(Clerk.class, this.model).tools(tools).build());
	}

	@Test
	void checkIsOffByDefaultAndStartUpSaysSoOnce(CapturedOutput output) {
		runner(this.till)
			.withBean("second", Clerk.class, () -> Starter.builder(Clerk.class, this.model).tools(this.till).build())
			.run((context) -> context.getBean("clerk", Clerk.class).ask("q"));
		assertThat(this.till.actions).containsExactly("A-1 -5");
		assertThat(this.model.requests().get(0).toolSpecifications())
			.containsExactlyInAnyOrderElementsOf(ToolSpecifications.toolSpecificationsFrom(Till.class));
		assertThat(output).containsOnlyOnce("Nothing checks")
			.contains("tools: close(ticket), refund(order, amount). Set guardrail.tools.enabled");
	}

	@Test
	void serviceThatIsAttachedLaterIsWarnedOfThen(CapturedOutput output) {
		JsonGuardrailAttacher attacher = Starter.attacher();
		attacher.attach(Starter.builder(Clerk.class, this.model).tools(new Nested()).build());
		attacher.attach(Starter.builder(Clerk.class, this.model).tools(new Nested()).build());
		assertThat(output).containsOnlyOnce("tools: order(line).");
	}

	@Test
	void constraintsThatSpringChecksAreNotWarnedOf(CapturedOutput output) {
		runner(new ProxyFactory(new ValidatedTool()).getProxy()).run((context) -> assertThat(context).hasNotFailed());
		assertThat(output).contains("tools: pay(order).");
	}

	@Test
	void excludedToolIsLeftAlone(CapturedOutput output) {
		runner(this.till, ENABLED, "guardrail.tools.exclude[0]=status", "guardrail.tools.exclude[1]=refund")
			.run((context) -> context.getBean(Clerk.class).ask("q"));
		assertThat(this.till.actions).containsExactly("A-1 -5");
		assertThat(output).doesNotContain("Nothing checks");
	}

	@Test
	void annotationChecksItsToolAloneWithItsAttributes(CapturedOutput output) {
		ScriptedModel sloppy = new ScriptedModel(calling("unchecked", "{\"n\":-1}", "checked", "{n: 1}"),
				calling("checked", "{n: -1}"));
		Starter.runner()
			.withBean(Annotated.class)
			.withBean(Clerk.class, () -> Starter.builder(Clerk.class, sloppy).tools(new Annotated()).build())
			.run((context) -> Starter.invalidReply(catchThrowable(() -> context.getBean(Clerk.class).ask("q"))));
		assertThat(Way.results(sloppy)).extracting(ToolExecutionResultMessage::text)
			.containsExactly("-1", "1", "checked: no");
		assertThat(output).contains("The attributes [message] of @JsonGuardrail", "tools: unchecked(n).")
			.doesNotContain("guards nothing");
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

	@Test
	void constraintsThatAValidatorWouldIgnoreStopTheStartUp() {
		runner(new Static(), ENABLED)
			.run((context) -> assertThat(context).getFailure().hasStackTraceContaining("static method"));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			max-attempts=0    | must be at least 1
			enabled=maybe     | true or false
			reprompt={{type}} | {{problems}}, {{format}} and {{tool}}
			strict=true       | use enabled, exclude, repair, max-attempts, reprompt
			""")
	void badPropertyStopsTheStartUp(String property, String message) {
		runner(this.till, "guardrail.tools." + property)
			.run((context) -> assertThat(context).getFailure().hasMessageContainingAll("guardrail.tools.", message));
	}

	@Test
	void ruleWithNoCheckedToolIsNamed(CapturedOutput output) {
		runner(this.till)
			.withBean("limit", ToolRule.class, () -> (tool, arguments, context) -> context.reject("", "no"))
			.run((context) -> assertThat(output).contains("The ToolRule beans [limit] check nothing"));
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
				assertThat(context.getBean(GuardrailsEndpoint.class).guardrails().get("tools"))
					.containsOnlyKeys("refund", "latestOrder");
			});
	}

	interface Clerk {

		String ask(String question);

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
