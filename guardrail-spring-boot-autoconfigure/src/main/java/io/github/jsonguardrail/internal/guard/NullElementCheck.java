package io.github.jsonguardrail.internal.guard;

import java.io.IOException;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.reply.BindingFailures;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.problem.Problem.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Rejects null among the elements of an answer where its method forbids that, as Kotlin's
 * {@code List<City>} does. The answer's type alone does not tell.
 *
 * @param mapper the mapper whose limits hold for the JSON
 * @param answer the answer as its method declares it
 */
record NullElementCheck(ObjectMapper mapper, Slot answer) implements Check {

	/** Returns the check, or null where the method forbids no more than the type. */
	static @Nullable Check of(ReplyReader reader, Slot answer) {
		boolean needed = !reader.options().plain() && nonNullLayers(answer) > nonNullLayers(reader.bound().answer());
		return needed ? new NullElementCheck(reader.bound().mapper(), answer) : null;
	}

	private static long nonNullLayers(Slot answer) {
		return answer.selfAndContents().skip(1).filter(Slot::forbidsNull).count();
	}

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		if (!candidate.json().contains("null")) {
			return;
		}
		try {
			ShapeWalker.walk(this.mapper, this.answer, candidate.json(), null, (node) -> {
				if (node.token() == JsonToken.VALUE_NULL && node.slot().forbidsNull() && !findings.isFull()
						&& !findings.hasProblemAround(node.path())) {
					findings.add(node.path(), Kind.NULL_VALUE,
							"must not be null; leave out an element that has no value");
				}
				return node.slot().content() != null && !findings.isFull();
			});
		}
		catch (IOException ex) {
			findings.add(BindingFailures.translate(ex));
		}
	}

}
