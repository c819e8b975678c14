package io.github.jsonguardrail.autoconfigure.toolbox;

import dev.langchain4j.agent.tool.Tool;
import io.github.jsonguardrail.JsonGuardrail;
import jakarta.validation.constraints.Positive;

import org.springframework.boot.autoconfigure.AutoConfigurationPackage;

/** An application whose scanned package has the annotation on tools alone. */
@AutoConfigurationPackage
public class Toolbox {

	public interface Scale {

		@Tool
		@JsonGuardrail
		String weigh(@Positive int grams);

	}

	public static class KitchenScale implements Scale {

		@Override
		public String weigh(int grams) {
			return grams + " g";
		}

	}

	public static class Saw {

		@Tool
		@JsonGuardrail
		public void cut(@Positive int length) {
		}

	}

}
