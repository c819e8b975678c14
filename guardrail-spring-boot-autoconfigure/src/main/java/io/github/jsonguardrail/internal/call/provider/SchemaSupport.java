package io.github.jsonguardrail.internal.call.provider;

import java.util.List;
import java.util.regex.Pattern;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.ModelProvider;
import io.github.jsonguardrail.internal.shape.SchemaComplexity;
import io.github.jsonguardrail.internal.shape.SchemaSize;
import io.github.jsonguardrail.internal.shape.SchemaTree;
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

	/**
	 * Returns how far a model can use a schema.
	 * @param offered the tools of the same request
	 */
	public static SchemaSupport of(@Nullable ModelProvider provider, String modelName, SchemaComplexity schema,
			List<ToolSpecification> offered) {
		boolean tools = !offered.isEmpty();
		// The schema mapper of Google's GenAI client throws on a reference.
		if (provider == ModelProvider.GOOGLE_GENAI && schema.recursive()) {
			return NONE;
		}
		// Nothing shows whether the client is in strict mode, so its limits always apply.
		if (ModelFamily.mayBeOpenAi(provider) && (schema.forbidsNullForOptional() || schema.hasQuoteInEnum()
				|| !schema.size().isWithin(OPEN_AI_SIZE))) {
			return NONE;
		}
		return switch (ModelFamily.of(provider, modelName)) {
			case CLAUDE -> unless(schema.recursive() || exceedsClaudesLimits(schema, offered), FULL);
			case GEMINI ->
				unless(schema.requiredCycle() || (tools && !GEMINI_WITH_TOOLS.matcher(modelName).matches()), FULL);
			case OPEN_AI -> FULL;
			case SELF_HOSTED -> unless(tools, GRAMMAR_ONLY);
			case UNKNOWN -> unless(tools, FULL);
		};
	}

	/** Claude counts the parameters of strict tools too, and any tool may be strict. */
	private static boolean exceedsClaudesLimits(SchemaComplexity schema, List<ToolSpecification> tools) {
		int optional = tools.stream().mapToInt((tool) -> SchemaTree.optionalProperties(tool.parameters())).sum();
		int unions = tools.stream().mapToInt((tool) -> SchemaTree.unions(tool.parameters())).sum();
		return schema.optionalProperties() + optional > CLAUDE_OPTIONAL_PROPERTIES
				|| schema.unions() + unions > CLAUDE_UNIONS;
	}

	/**
	 * Returns whether a client may be in OpenAI's strict mode, in which a model must give
	 * every property.
	 */
	public static boolean mayRequireAllProperties(@Nullable ModelProvider provider) {
		return ModelFamily.mayBeOpenAi(provider);
	}

	private static SchemaSupport unless(boolean obstacle, SchemaSupport support) {
		return obstacle ? NONE : support;
	}

}
