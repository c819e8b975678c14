package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.internal.shape.Slot;
import org.jspecify.annotations.Nullable;

/**
 * Gives a property its default where the reply has null or a blank for it, and its type
 * forbids null. Jackson would write 0 over an {@code int}'s default, so the property is
 * taken out of the JSON.
 */
final class DefaultRepair extends ValueRepair {

	private static final Pattern NO_VALUE = Pattern.compile(":\\s*+(?:null|\" *+\")");

	private DefaultRepair(ReplyReader reader) {
		super(reader, reader.bound().answer());
	}

	/** Returns the step for a type, which may have nothing to do. */
	static UnaryOperator<Candidate> of(ReplyReader reader) {
		return (!reader.options().plain() && reader.bound().answer().selfAndInner().anyMatch(Slot::forbidsNull))
				? new DefaultRepair(reader) : UnaryOperator.identity();
	}

	@Override
	boolean mayApplyTo(Candidate candidate) {
		return !candidate.usual() && NO_VALUE.matcher(candidate.json()).find();
	}

	@Override
	@Nullable String mend(Node node) throws IOException {
		Property property = node.property();
		boolean applies = property != null && node.path().key() != null && !node.isRepeated()
				&& node.slot().forbidsNull() && !property.required() && hasNoValue(node) && property.defaulted();
		return applies ? LEFT_OUT : null;
	}

	private static boolean hasNoValue(Node node) throws IOException {
		return node.token() == JsonToken.VALUE_NULL
				|| (node.token() == JsonToken.VALUE_STRING && node.shape() instanceof Shape.Scalar scalar
						&& scalar.jsonType() != JsonType.STRING && node.text().isBlank());
	}

}
