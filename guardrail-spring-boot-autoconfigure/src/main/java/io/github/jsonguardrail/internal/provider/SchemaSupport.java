package io.github.jsonguardrail.internal.provider;

import java.util.regex.Pattern;

import dev.langchain4j.model.ModelProvider;
import io.github.jsonguardrail.internal.format.SchemaComplexity;
import io.github.jsonguardrail.internal.format.SchemaSize;
import org.jspecify.annotations.Nullable;

/**
 * How far a model that takes response schemas can use one in a given request.
 */
public enum SchemaSupport {

	/**
	 * The provider would refuse the schema, or the model would call no tool under it. The
	 * outline is sent instead.
	 */
	NONE,

	/**
	 * The server turns the schema into a grammar, and the model never sees its
	 * descriptions. The outline is sent as well.
	 */
	GRAMMAR_ONLY,

	/** The schema is enough. */
	FULL;

	private static final int CLAUDE_OPTIONAL_PROPERTIES = 24;

	private static final int CLAUDE_UNIONS = 16;

	private static final SchemaSize OPEN_AI_SIZE = new SchemaSize(10, 5000, 1000, 120_000, 15_000);

	private static final Pattern GEMINI_WITH_TOOLS = Pattern.compile("(?:.*/)?gemini-(?:[3-9]|[1-9]\\d).*");

	public static SchemaSupport of(@Nullable ModelProvider provider, String modelName, SchemaComplexity schema,
			boolean tools) {
		// Nothing shows whether the client is in strict mode, so its limits always apply.
		if (ModelFamily.mayBeOpenAi(provider)
				&& (schema.forbidsNullForOptional() || !schema.size().isWithin(OPEN_AI_SIZE))) {
			return NONE;
		}
		return switch (ModelFamily.of(provider, modelName)) {
			case CLAUDE -> unless(schema.recursive() || schema.optionalProperties() > CLAUDE_OPTIONAL_PROPERTIES
					|| schema.unions() > CLAUDE_UNIONS, FULL);
			case GEMINI ->
				unless(schema.requiredCycle() || (tools && !GEMINI_WITH_TOOLS.matcher(modelName).matches()), FULL);
			case OPEN_AI -> FULL;
			case SELF_HOSTED -> unless(tools, GRAMMAR_ONLY);
			case UNKNOWN -> unless(tools, FULL);
		};
	}

	private static SchemaSupport unless(boolean obstacle, SchemaSupport support) {
		return obstacle ? NONE : support;
	}

}
