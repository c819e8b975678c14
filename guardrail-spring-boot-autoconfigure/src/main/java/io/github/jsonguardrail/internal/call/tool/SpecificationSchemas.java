package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.Locale;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.service.tool.AiServiceTool;
import io.github.jsonguardrail.internal.guard.Pipeline;
import io.github.jsonguardrail.internal.guard.schema.AnswerSchema;
import io.github.jsonguardrail.internal.guard.schema.AppliedSchema;
import io.github.jsonguardrail.internal.guard.schema.SchemaPipeline;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.schema.InvalidSchemaException;

/**
 * Makes the pipelines that check arguments against tools' specifications. Thread-safe.
 */
final class SpecificationSchemas {

	private static final JsonObjectSchema NO_PARAMETERS = JsonObjectSchema.builder().build();

	private final RecentEntries<Key, SchemaPipeline> pipelines = new RecentEntries<>(128);

	private final ToolEnvironment environment;

	SpecificationSchemas(ToolEnvironment environment) {
		this.environment = environment;
	}

	/**
	 * Returns the pipeline for a tool's arguments. It rejects an argument that the schema
	 * does not declare, unless the schema expressly allows others.
	 * @param provided whether the specification may have lost keywords on its way
	 * @throws UncheckableToolException if the schema cannot be used
	 */
	SchemaPipeline of(AiServiceTool tool, ReadOptions options, boolean provided) {
		JsonObjectSchema parameters = tool.toolSpecification().parameters();
		Key key = (parameters != null) ? new Key(parameters, provided, options)
				: new Key(NO_PARAMETERS, false, options);
		try {
			return this.pipelines.get(key, () -> create(key));
		}
		catch (InvalidSchemaException ex) {
			throw new UncheckableToolException(tool.name(), String.valueOf(ex.getMessage()), ex);
		}
	}

	private SchemaPipeline create(Key key) {
		AnswerSchema schema = AnswerSchema.of(
				key.provided() ? ProvidedSchema.certainPartOf(key.parameters()) : key.parameters(),
				AnswerSchema.Option.CLOSED, AnswerSchema.Option.OPTIONAL_IS_NULLABLE);
		List<Locale> locales = this.environment.binding().locales();
		BoundType any = BoundType.of(JsonNode.class, List.of(), key.options().maxDepth());
		return SchemaPipeline.over(Pipeline.of(any, key.options(), null, locales), any.answer(), null,
				List.of(AppliedSchema.of(schema)), "arguments", key.options(), locales);
	}

	private record Key(JsonObjectSchema parameters, boolean provided, ReadOptions options) {
	}

}
