package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.reply.syntax.ExpectedAnswer;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;

/**
 * Recognizes the ways in which JSON says that an {@code Optional} is empty: {@code null},
 * {@code {"value": null}}, and an object whose properties are all blank.
 */
record NoneAnswers(BoundType bound, ExpectedAnswer expected) {

	private static final Pattern NONE_IN_ENVELOPE = Pattern.compile("\\{\\s*+\"value\"\\s*+:\\s*+null\\s*+}");

	/**
	 * Returns {@code null} in JSON for an answer that says that there is none, and any
	 * other as it is.
	 */
	String normalize(String json) {
		return (this.bound.isOptional() && (isBlankForm(json) || isNullInEnvelope(json))) ? "null" : json;
	}

	/**
	 * Matches {@code {"value": null}} for a type that has a property named "value". For
	 * any other type, the envelope has been taken off already.
	 */
	private boolean isNullInEnvelope(String json) {
		return this.expected.envelope() == null && NONE_IN_ENVELOPE.matcher(json).matches();
	}

	/**
	 * Returns whether an object has each of the type's properties, and nothing but null
	 * or blank text in them. That is how a small model says that there is none.
	 */
	private boolean isBlankForm(String json) {
		if (!(this.bound.shape() instanceof Struct struct) || !json.startsWith("{")) {
			return false;
		}
		Set<String> given = new HashSet<>();
		try (JsonParser parser = this.bound.mapper().createParser(json)) {
			parser.nextToken();
			for (JsonToken value = parser.nextValue(); value != JsonToken.END_OBJECT; value = parser.nextValue()) {
				Property property = struct.property(parser.currentName());
				if (property == null || !(value == JsonToken.VALUE_NULL
						|| (value == JsonToken.VALUE_STRING && parser.getText().isBlank()))) {
					return false;
				}
				given.add(property.name());
			}
		}
		catch (IOException ex) {
			// Binding meets the same failure, and reports it.
			return false;
		}
		return !given.isEmpty() && given.size() == struct.properties().size();
	}

}
