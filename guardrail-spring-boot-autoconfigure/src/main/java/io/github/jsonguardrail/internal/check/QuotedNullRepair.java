package io.github.jsonguardrail.internal.check;

import java.io.IOException;
import java.util.function.UnaryOperator;

import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.read.ReadOptions;
import io.github.jsonguardrail.internal.read.ReplyReader;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.verdict.Candidate;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code "null"} as null where a {@code @Verbatim} text is optional. Small models
 * often say so that there is no value, and the word would pass as a quotation wherever
 * the prompt has it. {@code "Null"} is left, since it can be a name.
 */
final class QuotedNullRepair extends ValueRepair {

	private QuotedNullRepair(ReplyReader reader, Slot answer) {
		super(reader, answer);
	}

	/** Returns the step for an answer, which may have nothing to do. */
	static UnaryOperator<Candidate> of(ReplyReader reader, Slot answer) {
		ReadOptions options = reader.options();
		boolean allowed = options.repair() || !options.strict();
		return (allowed && answer.selfAndInner().anyMatch(Slot::isOptionalQuotation))
				? new QuotedNullRepair(reader, answer) : UnaryOperator.identity();
	}

	@Override
	boolean mayApplyTo(Candidate candidate) {
		return candidate.json().contains("\"null\"");
	}

	@Override
	@Nullable String mend(Node node) throws IOException {
		boolean isQuotedNull = node.slot().isOptionalQuotation() && node.token() == JsonToken.VALUE_STRING
				&& node.text().equals("null");
		return isQuotedNull ? "null" : null;
	}

}
