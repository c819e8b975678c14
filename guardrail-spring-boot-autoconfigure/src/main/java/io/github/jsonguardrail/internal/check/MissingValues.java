package io.github.jsonguardrail.internal.check;

import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.ShapeVisitor;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.verdict.Candidate;
import org.jspecify.annotations.Nullable;

/**
 * Looks in an answer for the missing value that a {@code NullPointerException} may have
 * come from.
 */
final class MissingValues implements ShapeVisitor {

	private static final ObjectMapper PARSERS = new ObjectMapper();

	private static final Pattern NULL_FIELD = Pattern.compile("because \"this\\.(\\w+)\" is null");

	/** The field that was null, in lower case, where the JVM has named it. */
	private final @Nullable String field;

	private boolean found;

	private MissingValues(Throwable nullPointer) {
		Matcher named = NULL_FIELD.matcher(String.valueOf(nullPointer.getMessage()));
		this.field = named.find() ? named.group(1).toLowerCase(Locale.ROOT) : null;
	}

	/** Returns whether a value that the answer lacks can have caused a failure. */
	static boolean explain(RuntimeException failure, Candidate answer, Shape shape) {
		return Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
			.filter(NullPointerException.class::isInstance)
			.anyMatch((cause) -> new MissingValues(cause).occursIn(answer, shape));
	}

	private boolean occursIn(Candidate answer, Shape shape) {
		try {
			ShapeWalker.walk(PARSERS, Slot.of(shape), answer.json(), answer.value(), this);
			return this.found;
		}
		catch (IOException ex) {
			// A subclass of the guardrail may have bound text that is no JSON.
			return false;
		}
	}

	@Override
	public boolean visit(Node node) {
		consider(node, node.token() == JsonToken.VALUE_NULL);
		return true;
	}

	@Override
	public void visitAbsent(Node node) {
		consider(node, true);
	}

	@Override
	public boolean isDone() {
		return this.found;
	}

	/** The bound value counts where it is known, since a class may fill in a default. */
	private void consider(Node node, boolean lacksJson) {
		boolean isNull = node.isValueKnown() ? node.value() == null : lacksJson;
		// A field such as mName stands behind the property "name".
		this.found |= isNull && (this.field == null || this.field.endsWith(javaName(node).toLowerCase(Locale.ROOT)));
	}

	private static String javaName(Node node) {
		Property property = node.property();
		if (property != null) {
			return property.javaName();
		}
		Node parent = node.parent();
		return (parent != null) ? javaName(parent) : "";
	}

}
