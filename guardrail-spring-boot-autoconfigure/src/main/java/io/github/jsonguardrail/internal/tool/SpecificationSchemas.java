package io.github.jsonguardrail.internal.tool;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonAnyOfSchema;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.langchain4j.service.tool.AiServiceTool;
import io.github.jsonguardrail.internal.check.Pipeline;
import io.github.jsonguardrail.internal.jackson.BoundType;
import io.github.jsonguardrail.internal.read.ReadOptions;
import io.github.jsonguardrail.internal.schema.AnswerSchema;
import io.github.jsonguardrail.internal.schema.AppliedSchema;
import io.github.jsonguardrail.internal.schema.InvalidSchemaException;
import io.github.jsonguardrail.internal.schema.SchemaPipeline;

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
	 * @throws UncheckableToolException if the schema cannot be used
	 */
	SchemaPipeline of(AiServiceTool tool, ReadOptions options) {
		Key key = new Key(Objects.requireNonNullElse(tool.toolSpecification().parameters(), NO_PARAMETERS),
				tool.toolExecutor().getClass().getName().startsWith("dev.langchain4j.mcp."), options);
		try {
			return this.pipelines.get(key, () -> create(key));
		}
		catch (InvalidSchemaException ex) {
			throw new UncheckableToolException(tool.name(), String.valueOf(ex.getMessage()), ex);
		}
	}

	private SchemaPipeline create(Key key) {
		AnswerSchema schema = AnswerSchema.of(key.fromMcp() ? withMapsOpen(key.parameters()) : key.parameters(),
				AnswerSchema.Option.CLOSED);
		List<Locale> locales = this.environment.binding().locales();
		BoundType any = BoundType.of(JsonNode.class, List.of(), key.options().maxDepth());
		return SchemaPipeline.over(Pipeline.of(any, key.options(), null, locales), any.answer(), null,
				List.of(AppliedSchema.of(schema)), "arguments", key.options(), locales);
	}

	/**
	 * LangChain4j's MCP client reads a schema under {@code additionalProperties} as
	 * {@code false}. A map, such as Python's {@code dict[str, str]}, then looks like an
	 * object that must stay empty, and no call could pass. So a nested object that
	 * declares no property is taken to allow any.
	 */
	private static JsonObjectSchema withMapsOpen(JsonObjectSchema object) {
		return object.toBuilder()
			.addProperties(withMapsOpen(object.properties()))
			.definitions(withMapsOpen(object.definitions()))
			.build();
	}

	private static Map<String, JsonSchemaElement> withMapsOpen(Map<String, JsonSchemaElement> elements) {
		Map<String, JsonSchemaElement> opened = new LinkedHashMap<>(elements);
		opened.replaceAll((name, element) -> nestedWithMapsOpen(element));
		return opened;
	}

	private static JsonSchemaElement nestedWithMapsOpen(JsonSchemaElement element) {
		if (element instanceof JsonObjectSchema object) {
			return object.properties().isEmpty() ? object.toBuilder().additionalProperties(true).build()
					: withMapsOpen(object);
		}
		if (element instanceof JsonArraySchema array && array.items() != null) {
			return JsonArraySchema.builder()
				.description(array.description())
				.items(nestedWithMapsOpen(array.items()))
				.build();
		}
		if (element instanceof JsonAnyOfSchema union) {
			return JsonAnyOfSchema.builder()
				.description(union.description())
				.anyOf(union.anyOf().stream().map(SpecificationSchemas::nestedWithMapsOpen).toList())
				.build();
		}
		return element;
	}

	private record Key(JsonObjectSchema parameters, boolean fromMcp, ReadOptions options) {
	}

}
