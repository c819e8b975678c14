package io.github.jsonguardrail.internal.call;

import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.service.AiServices;
import org.junit.jupiter.api.Test;

import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Tokens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** An output guardrail of LangChain4j's kind gives no way around the threshold. */
class ThresholdBehindGuardrailTests {

	@Test
	void guardrailThatIsUsedWithoutTheStarterNeverSkipsTheThreshold() {
		assertThatThrownBy(() -> findWithoutTheStarter(0.6)).rootCause()
			.hasMessageContainingAll("review.min-confidence", "JsonGuardrailAttacher");
		assertThat(findWithoutTheStarter(0).name()).isEqualTo("Oslo");
	}

	@Test
	void objectThatIsEqualOnlyByItsIdIsCheckedAndLosesTheConfidence() {
		OwnGuardrail renaming = new OwnGuardrail(
				(self, text) -> OutputGuardrailResult.successWith(text, new Entity(1, "Bern")));
		Checked<Entity> entity = Starter.guard(service(renaming), "guardrail.defaults.review.min-confidence=0.6")
			.check("Oslo?");
		assertThat(entity.confidence()).isEmpty();
		assertThat(entity.doubts()).extracting(Problem::path).containsExactly("$.name", "$");
	}

	private static Entity findWithoutTheStarter(double threshold) {
		return service(JsonExtractorOutputGuardrail.builder(Entity.class).reviewMinConfidence(threshold).build())
			.build()
			.find("Oslo?");
	}

	private static AiServices<Entities> service(OutputGuardrail guardrail) {
		return Starter.builder(Entities.class, new ScriptedModel(Tokens.reply("{`id`:1,`name`:`Oslo`}")))
			.outputGuardrails(guardrail);
	}

	record Entity(int id, @Verbatim String name) {

		@Override
		public boolean equals(Object other) {
			return other instanceof Entity entity && entity.id == this.id;
		}

		@Override
		public int hashCode() {
			return this.id;
		}

	}

	interface Entities {

		Entity find(String text);

		Checked<Entity> check(String text);

	}

}
