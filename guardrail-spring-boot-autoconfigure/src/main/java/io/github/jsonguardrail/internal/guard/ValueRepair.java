package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.util.function.UnaryOperator;

import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.shape.Slot;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites single values in an answer's JSON, and binds the answer again. A subclass says
 * which values, and how.
 */
abstract class ValueRepair implements UnaryOperator<Candidate> {

	/** What {@link #mend} returns to take a property out of its object. */
	static final String LEFT_OUT = "";

	private final ReplyReader reader;

	private final Slot answer;

	ValueRepair(ReplyReader reader, Slot answer) {
		this.reader = reader;
		this.answer = answer;
	}

	/** Returns false where it is plain without a walk that there is nothing to mend. */
	abstract boolean mayApplyTo(Candidate candidate);

	/** Returns the JSON to write in a value's place, or null to leave the value. */
	abstract @Nullable String mend(Node node) throws IOException;

	@Override
	public final Candidate apply(Candidate candidate) {
		String json = mayApplyTo(candidate) ? mendAll(candidate.json()) : null;
		if (json == null) {
			return candidate;
		}
		boolean wasUnbound = candidate.value() == null && candidate.bindingFailure() == null;
		Candidate mended = candidate.withJson(json, true);
		return wasUnbound ? mended : this.reader.bindMended(mended);
	}

	/** Returns the JSON with its values mended, or null where none was. */
	private @Nullable String mendAll(String json) {
		JsonEdits edits = new JsonEdits(json);
		try {
			ShapeWalker.walk(this.reader.bound().mapper(), this.answer, json, null, (node) -> {
				String mended = mend(node);
				if (LEFT_OUT.equals(mended)) {
					edits.removeProperty(node.cut());
				}
				else if (mended != null) {
					edits.replace(node.cut(), mended);
				}
				return true;
			});
		}
		catch (IOException ex) {
			// The answer is past a limit, which the check of its form reports.
			return null;
		}
		return edits.isEmpty() ? null : edits.result();
	}

}
