package io.github.jsonguardrail.problem;

import java.io.Serializable;

/**
 * One thing that is wrong with a reply, or one doubt about an answer.
 * <p>
 * The message, and any key in the path that the output type does not declare, come from
 * the reply. Treat them as you treat the reply itself.
 *
 * @param path where the problem is, in JSON names, such as {@code $.lines[2].quantity}
 * @param kind what sort of problem it is
 * @param message a sentence that a model can act on, or in a doubt one for the person who
 * reviews
 */
public record Problem(String path, Kind kind, String message) implements Serializable {

	/**
	 * Returns the problem as a reprompt shows it.
	 * @return the path, a colon and the message
	 */
	@Override
	public String toString() {
		return this.path + ": " + this.message;
	}

	/**
	 * The sorts of problem. Later releases may add more.
	 */
	public enum Kind {

		/** The reply is empty, or has no JSON answer outside its reasoning. */
		NO_JSON,

		/** The answer is not valid JSON. */
		SYNTAX,

		/** The reply ends before the answer does. */
		TRUNCATED,

		/** The provider's content filter stopped the reply. */
		CONTENT_FILTERED,

		/** The reply is too long or too deeply nested. */
		LIMIT_EXCEEDED,

		/** The reply gives more than one answer. */
		AMBIGUOUS,

		/** A property that must be present is not. */
		MISSING_PROPERTY,

		/** The output type has no such property. */
		UNKNOWN_PROPERTY,

		/** A key occurs twice in one object. */
		DUPLICATE_KEY,

		/** A value is null where it must not be. */
		NULL_VALUE,

		/** A value is of the wrong JSON type or format. */
		WRONG_TYPE,

		/** A value is none of the allowed constants. */
		UNKNOWN_CONSTANT,

		/** A value breaks a Jakarta Validation constraint, or {@code @Verbatim}. */
		CONSTRAINT,

		/**
		 * A constructor, a deserializer, a rule or a guardrail subclass rejected a value.
		 */
		INVALID_VALUE,

		/** The error is in the output type, so no other reply would do better. */
		UNBINDABLE_TYPE,

		/** Another sample of the same request gave another value, or none. */
		DISAGREEMENT,

		/**
		 * The last call of a tool was rejected, threw or awaits approval. This is only
		 * ever a doubt.
		 */
		TOOL_FAILED,

		/** The model was unsure of a value, or did not say how sure it was. */
		LOW_CONFIDENCE

	}

}
