package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.util.function.UnaryOperator;

import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Slot;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code "null"} as null where a text may be null, since small models often say so
 * that there is no value. {@code "Null"} is left, since it can be a name. So is an
 * element of a list or a map, unless it is marked as nullable.
 */
final class QuotedNullRepair extends ValueRepair {

	private final Rigor rigor;

	private QuotedNullRepair(ReplyReader reader, Slot answer) {
		super(reader, answer);
		this.rigor = Rigor.of(reader.options(), reader.bound());
	}

	/** Returns the step for an answer, which may have nothing to do. */
	static UnaryOperator<Candidate> of(ReplyReader reader, Slot answer) {
		ReadOptions options = reader.options();
		boolean allowed = options.repair() || !options.strict();
		return (allowed
				&& answer.selfAndInner().anyMatch((slot) -> options.plain() ? slot.isOptionalQuotation() : slot.text()))
						? new QuotedNullRepair(reader, answer) : UnaryOperator.identity();
	}

	@Override
	boolean mayApplyTo(Candidate candidate) {
		return !candidate.usual() && candidate.json().contains("\"null\"");
	}

	@Override
	@Nullable String mend(Node node) throws IOException {
		return (node.token() == JsonToken.VALUE_STRING && mayBeNull(node) && node.text().equals("null")) ? "null"
				: null;
	}

	/**
	 * Returns whether "null" means null here. The public constructors keep it as text,
	 * except in an optional {@code @Verbatim} property.
	 */
	private boolean mayBeNull(Node node) {
		Slot slot = node.slot();
		if (this.rigor == Rigor.PLAIN) {
			return slot.isOptionalQuotation();
		}
		return slot.text()
				&& (slot.nullable() || (this.rigor == Rigor.EXACT && slot.acceptsNull() && node.property() != null));
	}

}
