package io.github.jsonguardrail.internal.spring;

import java.util.List;

import dev.langchain4j.agent.tool.Tool;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.autoconfigure.toolbox.Toolbox;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Note;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * What was written and has no effect is named at start-up.
 */
@ExtendWith(OutputCaptureExtension.class)
class WarningTests {

	private static final String HERE = "guardrail.outputs.x.type=" + WarningTests.class.getName() + ".";

	private static List<String> warnings(ApplicationContextRunner runner, CapturedOutput output) {
		runner.run((context) -> assertThat(context).hasNotFailed());
		return output.getAll().lines().filter((line) -> line.startsWith("WARN")).toList();
	}

	@Test
	void faultOfATypeIsNamedOnceHoweverOftenItIsUsed(CapturedOutput output) {
		assertThat(warnings(
				Starter.runner()
					.withPropertyValues(HERE + "Outer")
					.withBean(Outers.class, () -> Starter.builder(Outers.class, new ScriptedModel("")).build()),
				output))
			.singleElement()
			.asString()
			.contains("never read", "lost");
	}

	@Test
	void annotationOnAToolIsNamed(CapturedOutput output) {
		assertThat(warnings(Starter.runner().withBean(AnnotatedTool.class), output)).singleElement()
			.asString()
			.contains("AnnotatedTool.lookUp guards nothing");
	}

	@Test
	void annotationOnAToolOfAScannedPackageDoesNotStopTheStartUp(CapturedOutput output) {
		assertThat(warnings(Starter.runner()
			.withUserConfiguration(Toolbox.class)
			.withBean(Toolbox.Saw.class)
			.withBean(Toolbox.Scale.class, Toolbox.KitchenScale::new), output))
			.satisfiesExactlyInAnyOrder((warning) -> assertThat(warning).contains("Saw.cut guards nothing"),
					(warning) -> assertThat(warning).contains("Scale.weigh guards nothing"));
	}

	@Test
	void typeThatOnlyAToolReturnsIsNamed(CapturedOutput output) {
		assertThat(warnings(Starter.runner().withPropertyValues(Starter.CITY).withBean(PlainTool.class), output))
			.singleElement()
			.asString()
			.contains("'city'", "a tool returns its type");
	}

	@Test
	void toolThatReturnsNothingIsPassedOver(CapturedOutput output) {
		assertThat(warnings(Starter.runner().withPropertyValues(Starter.CITY).withBean(VoidTool.class), output))
			.isEmpty();
	}

	@Test
	void scalarThatNamesNoMethodIsNamed(CapturedOutput output) {
		assertThat(warnings(Starter.runner().withPropertyValues("guardrail.outputs.spam.type=boolean"), output))
			.singleElement()
			.asString()
			.contains("guardrail.outputs.spam.methods");
	}

	@Test
	void ruleThatFitsNoOutputIsNamed(CapturedOutput output) {
		assertThat(warnings(Starter.runner().withPropertyValues(Starter.CITY).withBean("idle", NoteRule.class), output))
			.singleElement()
			.asString()
			.contains("'idle' checks nothing");
	}

	@Test
	void declarationsThatTakeEffectAreNotWarnedOf(CapturedOutput output) {
		assertThat(warnings(Starter.runner()
			.withPropertyValues(Starter.CITY, "guardrail.outputs.note.type=List<" + Starter.TYPES + "Note>")
			.withBean(NoteRule.class), output)).isEmpty();
	}

	static class Inner {

		public String name;

		private String lost;

		@Override
		public String toString() {
			return this.name + this.lost;
		}

	}

	record Outer(Inner inner) {
	}

	interface Outers {

		Outer one(String text);

		List<Outer> all(String text);

	}

	static class AnnotatedTool {

		@Tool
		@JsonGuardrail
		City lookUp() {
			return new City("Oslo");
		}

	}

	static class PlainTool {

		@Tool
		City lookUp() {
			return new City("Oslo");
		}

	}

	static class VoidTool {

		@Tool
		void ring() {
		}

	}

	static class NoteRule implements OutputRule<Note> {

		@Override
		public void check(Note value, RuleContext context) {
			context.reject("", "no");
		}

	}

}
