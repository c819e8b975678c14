package io.github.jsonguardrail.internal.output;

import java.util.List;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.Module;
import io.github.jsonguardrail.internal.format.RepromptTemplate;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import jakarta.validation.Validator;
import org.jspecify.annotations.Nullable;

/**
 * What a guardrail was built with.
 *
 * @param maxAttempts the rejected reply that fails a call, or null where the builder left
 * that open
 * @param message the failure message
 * @param reprompt the reprompt
 * @param repromptsOnTruncation whether a reply that hit the token limit gets another
 * attempt
 * @param reading how replies are read
 * @param modules the mapper's modules
 * @param validator the validator, or null for the default one
 */
public record Settings(@Nullable Integer maxAttempts, String message, RepromptTemplate reprompt,
		boolean repromptsOnTruncation, ReadOptions reading, List<Module> modules,
		@Nullable Supplier<? extends Validator> validator) {

	public static final int DEFAULT_MAX_ATTEMPTS = 3;

}
