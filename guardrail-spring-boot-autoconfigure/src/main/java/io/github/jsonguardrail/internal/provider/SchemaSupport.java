package io.github.jsonguardrail.internal.provider;

import java.util.regex.Pattern;

import dev.langchain4j.model.ModelProvider;
import io.github.jsonguardrail.internal.format.SchemaComplexity;
import io.github.jsonguardrail.internal.format.SchemaSize;
import org.jspecify.annotations.Nullable;

/**
 * What a model that has response schemas does with one for a given request.
 */
public enum SchemaSupport {

	/** It refuses the schema, or skips the tools for it. */
	NONE,

	/** It turns the schema into a grammar, and never sees the descriptions in it. */
	GRAMMAR_ONLY,

	FULL;

	private static final int CLAUDE_OPTIONAL_PROPERTIES = 24;

	private static final int CLAUDE_UNIONS = 16;

	private static final SchemaSize OPEN_AI_SIZE = new SchemaSize(10, 5000, 1000, 120_000, 15_000);

	private static final Pattern GEMINI_WITH_TOOLS = Pattern.compile("(?:.*/)?gemini-(?:[3-9]|[1-9]\\d).*");

	public static SchemaSupport of(@Nullable ModelProvider provider, String modelName, SchemaComplexity schema,
			boolean tools) {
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
