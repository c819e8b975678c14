package io.github.jsonguardrail.sample.invoice;

import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.JsonGuardrail;

/**
 * An output that is declared by annotation.
 */
@JsonGuardrail(maxAttempts = 2)
public record Routing(Department department, @Description("Whether payment is due within a week") boolean urgent) {

	public enum Department {

		OFFICE, IT, OTHER

	}

}
