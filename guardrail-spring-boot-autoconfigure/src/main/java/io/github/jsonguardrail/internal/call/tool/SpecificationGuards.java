package io.github.jsonguardrail.internal.call.tool;

import java.util.List;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import io.github.jsonguardrail.internal.guard.BoundedCache;
import io.github.jsonguardrail.internal.guard.Check;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.GuardCompiler;
import io.github.jsonguardrail.internal.guard.GuardSpec;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.guard.schema.AnswerSchema;
import io.github.jsonguardrail.internal.guard.schema.AppliedSchema;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.schema.InvalidSchemaException;
import org.jspecify.annotations.Nullable;

/**
 * Compiles and keeps the guards that check arguments against tools' specifications. They
 * reject an argument that the schema does not declare, unless it expressly allows others.
 * Thread-safe.
 */
final class SpecificationGuards {

	private static final JsonObjectSchema NO_PARAMETERS = JsonObjectSchema.builder().build();

	private final BoundedCache<Key, Guard> guards = new BoundedCache<>(128);

	private final ToolEnvironment environment;

	SpecificationGuards(ToolEnvironment environment) {
		this.environment = environment;
	}

	/**
	 * Returns the guard of a tool that has no method. Its specification may have lost
	 * keywords on its way, so only what it surely says is checked.
	 * @throws UncheckableToolException if the schema cannot be used
	 */
	Guard ofProvided(ToolSpecification tool, Settings settings) {
		return guardOf(tool, GuardSpec.Kind.SCHEMA_ARGUMENTS, settings);
	}

	/**
	 * Returns the guard of a specification that the user has written for a method. The
	 * method's own guard has mended the arguments by then, and runs the rules.
	 * @throws UncheckableToolException if the schema cannot be used
	 */
	Guard ofHandWritten(ToolSpecification tool, Settings settings) {
		return guardOf(tool, GuardSpec.Kind.ANSWER, settings);
	}

	private Guard guardOf(ToolSpecification tool, GuardSpec.Kind kind, Settings settings) {
		Key key = new Key(tool.name(), tool.parameters(), kind, settings.reading());
		try {
			return this.guards.get(key, () -> compile(key, settings));
		}
		catch (InvalidSchemaException ex) {
			throw new UncheckableToolException(tool.name(), String.valueOf(ex.getMessage()), ex);
		}
	}

	private Guard compile(Key key, Settings settings) {
		boolean provided = key.kind() == GuardSpec.Kind.SCHEMA_ARGUMENTS;
		JsonObjectSchema parameters = key.parameters();
		AnswerSchema schema = AnswerSchema.of(
				(parameters == null) ? NO_PARAMETERS : provided ? ProvidedSchema.certainPartOf(parameters) : parameters,
				AnswerSchema.Option.CLOSED, AnswerSchema.Option.OPTIONAL_IS_NULLABLE);
		Check rules = new ToolRulesCheck(key.tool(), this.environment::toolRules,
				(candidate) -> ArgumentsJson.toMap(candidate.json()));
		BoundType anyJson = BoundType.of(JsonNode.class, List.of(), key.options().maxDepth());
		return GuardCompiler.compile(GuardSpec.ofArguments(key.kind(), key.tool(), anyJson,
				List.of(AppliedSchema.of(schema)), provided ? rules : null, settings));
	}

	private record Key(String tool, @Nullable JsonObjectSchema parameters, GuardSpec.Kind kind, ReadOptions options) {
	}

}
