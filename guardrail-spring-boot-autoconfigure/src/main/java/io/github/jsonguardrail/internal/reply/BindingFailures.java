package io.github.jsonguardrail.internal.reply;

import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.PropertyBindingException;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.shape.jackson.NumberLimit;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Translates what binding threw into a problem that a model can act on.
 */
public final class BindingFailures {

	public static final String MISSING_VALUE = "a value that is needed is missing or null";

	private static final int MAX_MESSAGE_LENGTH = 200;

	private static final Pattern CLASS_NAME = Pattern.compile("`?\\b(?:[a-z_]\\w*+\\.){2,}+[A-Z][\\w$.]*`?");

	private BindingFailures() {
	}

	public static Problem translate(Exception failure) {
		String path = path(failure).toString();
		Problem limit = limit(failure, path);
		if (limit != null) {
			return limit;
		}
		if (failure instanceof InvalidDefinitionException definition) {
			JavaType type = definition.getType();
			return new Problem(path, Kind.UNBINDABLE_TYPE,
					"Jackson cannot create " + ((type != null) ? type.toCanonical() : "this value"));
		}
		if (failure instanceof PropertyBindingException) {
			return new Problem(path, Kind.UNKNOWN_PROPERTY, "this property is not allowed; remove it");
		}
		if (failure instanceof InvalidNullException) {
			return new Problem(path, Kind.NULL_VALUE, "must not be null");
		}
		if (failure instanceof InvalidFormatException format) {
			return new Problem(path, Kind.WRONG_TYPE,
					Excerpts.quote(String.valueOf(format.getValue())) + " is not allowed here");
		}
		if (failure instanceof MismatchedInputException) {
			return new Problem(path, Kind.WRONG_TYPE, "the value is not in the requested format");
		}
		return new Problem(path, Kind.INVALID_VALUE, messageOf(failure));
	}

	/**
	 * Returns the problem where a failure comes from a limit on the input, or else null.
	 */
	public static @Nullable Problem limit(Exception failure, String path) {
		Throwable cause = (failure.getCause() instanceof StreamConstraintsException inner) ? inner : failure;
		if (!(cause instanceof StreamConstraintsException limit)) {
			return null;
		}
		return new Problem(path, Kind.LIMIT_EXCEEDED, NumberLimit.MESSAGE.equals(limit.getOriginalMessage())
				? NumberLimit.MESSAGE : "a number or a key is too long");
	}

	/**
	 * Returns the words in which the developer's own code rejected a value.
	 */
	public static String messageOf(Exception failure) {
		Throwable cause = (failure instanceof JacksonException && failure.getCause() != null) ? failure.getCause()
				: failure;
		String message = (cause instanceof JacksonException jackson) ? jackson.getOriginalMessage()
				: cause.getMessage();
		if (cause instanceof NullPointerException && (message == null || message.startsWith("Cannot "))) {
			return MISSING_VALUE;
		}
		if (message == null || message.isBlank()) {
			return "the value is not allowed";
		}
		return "the value is not allowed: "
				+ CLASS_NAME.matcher(Excerpts.shorten(message, MAX_MESSAGE_LENGTH)).replaceAll("...");
	}

	public static JsonPath path(Exception failure) {
		JsonPath path = JsonPath.ROOT;
		if (failure instanceof JsonMappingException mapping) {
			for (JsonMappingException.Reference step : mapping.getPath()) {
				path = (step.getFieldName() != null) ? path.key(step.getFieldName()) : path.index(step.getIndex());
			}
		}
		return path;
	}

}
