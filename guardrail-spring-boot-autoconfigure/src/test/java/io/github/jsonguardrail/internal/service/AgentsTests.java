package io.github.jsonguardrail.internal.service;

import java.util.stream.Stream;

import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.agentic.agent.AgentBuilder;
import dev.langchain4j.agentic.supervisor.SupervisorAgent;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

@ExtendWith(OutputCaptureExtension.class)
class AgentsTests {

	private static final City OSLO = new City("Oslo");

	private final ScriptedModel model = new ScriptedModel("{\"town\":1}", "Sure: {\"name\":\"Oslo\"}");

	private final ScriptedModel writer = new ScriptedModel("A poem");

	private final ApplicationContextRunner runner = Starter.runner().withPropertyValues(Starter.CITY);

	private AgentBuilder<Finder, ?> finder() {
		return AgenticServices.agentBuilder(Finder.class).outputKey("city");
	}

	private Trip sequence(Object... first) {
		return AgenticServices.sequenceBuilder(Trip.class)
			.subAgents(Stream
				.concat(Stream.of(first), Stream
					.of(AgenticServices.agentBuilder(Poet.class).chatModel(this.writer).outputKey("poem").build()))
				.toArray())
			.outputKey("poem")
			.build();
	}

	private void assertPoetGetsTheCheckedValue(Trip trip) {
		this.runner.withBean(Trip.class, () -> trip)
			.run((context) -> assertThat(context.getBean(Trip.class).plan("q")).isEqualTo("A poem"));
		assertThat(this.model.requests()).hasSize(2);
		assertThat(this.writer.texts(this.writer.requests().size() - 1)).containsExactly("Praise " + OSLO);
	}

	@Test
	void agentBeanIsGuarded() {
		this.runner.withBean(Finder.class, () -> finder().chatModel(this.model).build())
			.run((context) -> assertThat(context.getBean(Finder.class).find("q")).isEqualTo(OSLO));
		assertThat(this.model.requests()).hasSize(2);
	}

	@Test
	void attacherGuardsAnAgentAndDoesSoOnce() {
		JsonGuardrailAttacher attacher = Starter.attacher(Starter.CITY);
		assertThat(attacher.attach(attacher.attach(finder().chatModel(this.model).build())).find("q")).isEqualTo(OSLO);
		assertThat(this.model.texts(0).get(0)).containsOnlyOnce("<string>");
	}

	@Test
	void stepThatIsNoBeanIsGuardedAtAnyDepth() {
		assertPoetGetsTheCheckedValue(
				sequence(AgenticServices.sequenceBuilder().subAgents(finder().chatModel(this.model).build()).build()));
	}

	@Test
	void stepWithAModelProviderIsGuarded() {
		assertPoetGetsTheCheckedValue(sequence(finder().chatModel((scope) -> this.model).build()));
	}

	@Test
	void stepThatIsRebuiltForEachRunIsGuarded() {
		assertPoetGetsTheCheckedValue(
				sequence(finder().chatModel(this.model).context((scope) -> "So far: nothing").build()));
	}

	@Test
	void failedStepEndsTheWorkflowWithTheOneException() {
		Trip trip = Starter.attacher(Starter.CITY)
			.attach(sequence(finder().chatModel(new ScriptedModel("No.")).build()));
		assertThatThrownBy(() -> trip.plan("q")).hasRootCauseInstanceOf(InvalidReplyException.class);
		assertThat(this.writer.requests()).isEmpty();
	}

	@Test
	void untypedAgentOfADeclaredTypeStopsTheStartUp() {
		Object untyped = AgenticServices.agentBuilder()
			.chatModel(this.model)
			.userMessage("q")
			.returnType(City.class)
			.outputKey("city")
			.build();
		this.runner
			.withBean(Search.class,
					() -> AgenticServices.sequenceBuilder(Search.class).subAgents(untyped).outputKey("city").build())
			.run((context) -> assertThat(context).getFailure()
				.hasStackTraceContaining("an untyped agent has no method that returns " + City.class.getName())
				.hasStackTraceContaining("Build it from an interface"));
	}

	@Test
	void workflowWithoutAGuardedStepStopsTheStartUpUnlessItsOwnCodeMakesTheValue() {
		Object ofText = AgenticServices.agentBuilder().chatModel(this.model).userMessage("q").outputKey("city").build();
		this.runner
			.withBean(Search.class,
					() -> AgenticServices.sequenceBuilder(Search.class).subAgents(ofText).outputKey("city").build())
			.run((context) -> assertThat(context).getFailure().hasStackTraceContaining("Search.search is not guarded"));
		this.runner.withBean(Search.class,
				() -> AgenticServices.sequenceBuilder(Search.class).subAgents(ofText).output((scope) -> OSLO).build())
			.run((context) -> assertThat(context).hasNotFailed());
	}

	@Test
	void supervisorsPlannerIsNamedAndItsAgentsAreGuarded(CapturedOutput output) {
		ScriptedModel planner = new ScriptedModel("{\"agentName\":\"find\",\"arguments\":{\"text\":\"q\"}}",
				"{\"agentName\":\"done\",\"arguments\":{}}");
		SupervisorAgent supervisor = Starter.attacher(Starter.CITY)
			.attach(AgenticServices.supervisorBuilder()
				.chatModel(planner)
				.subAgents(finder().chatModel(this.model).build())
				.build());
		assertThat(supervisor.invoke("q")).isEqualTo(OSLO.toString());
		assertThat(output).containsOnlyOnce("The planner of the supervisor");
	}

	@Test
	void workflowThatReturnsAGuardedStepsValueIsNotWarnedOf(CapturedOutput output) {
		this.runner
			.withBean(Search.class,
					() -> AgenticServices.sequenceBuilder(Search.class)
						.subAgents(finder().chatModel(this.model).build())
						.outputKey("city")
						.build())
			.run((context) -> assertThat(context.getBean(Search.class).search("q")).isEqualTo(OSLO));
		assertThat(output).doesNotContain("not guarded");
	}

	public interface Finder {

		@Agent
		@UserMessage("Find {{text}}")
		City find(@V("text") String text);

	}

	public interface Poet {

		@Agent
		@UserMessage("Praise {{city}}")
		String praise(@V("city") City city);

	}

	public interface Trip {

		@Agent
		String plan(@V("text") String text);

	}

	public interface Search {

		@Agent
		City search(@V("text") String text);

	}

}
