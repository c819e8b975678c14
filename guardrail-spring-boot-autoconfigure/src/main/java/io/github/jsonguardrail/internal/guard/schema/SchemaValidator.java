package io.github.jsonguardrail.internal.guard.schema;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.harrel.jsonschema.Dialect;
import dev.harrel.jsonschema.Dialects;
import dev.harrel.jsonschema.Evaluator;
import dev.harrel.jsonschema.EvaluatorFactory;
import dev.harrel.jsonschema.SchemaParsingContext;
import dev.harrel.jsonschema.ValidatorFactory;
import dev.harrel.jsonschema.providers.JacksonNode;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.shape.schema.InvalidSchemaException;
import io.github.jsonguardrail.internal.shape.schema.References;
import io.github.jsonguardrail.internal.shape.schema.SchemaDocument;
import io.github.jsonguardrail.internal.shape.schema.Subschema;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;

/**
 * Has the validator library judge values by one document. Thread-safe.
 * <p>
 * The library tries each branch of a union in full, so under a recursive union of eight
 * it would check a value 12 levels down 8^12 times. Where a document has references, each
 * nested object or array therefore gets a run of its own, once for each subschema. That
 * is sound, since the keywords of the value around it need only know whether it passes.
 */
final class SchemaValidator {

	/** The only keyword of the schema at which each run starts. No document has it. */
	private static final String START = UUID.randomUUID().toString();

	private static final URI START_ADDRESS = URI.create("urn:uuid:" + START);

	private final SchemaDocument document;

	private final dev.harrel.jsonschema.Validator validator;

	private final URI address;

	SchemaValidator(SchemaDocument document) {
		this.document = document;
		EvaluatorFactory ofDocument = new Keywords(document, document.mayRepeatWork() ? this::check : null);
		EvaluatorFactory keywords = (context, keyword, value) -> keyword.equals(START) ? Optional.of(start(context))
				: ofDocument.create(context, keyword, value);
		Dialect dialect = new Dialects.Draft2020Dialect() {
			@Override
			public EvaluatorFactory getEvaluatorFactory() {
				return keywords;
			}
		};
		this.validator = new ValidatorFactory().withDialect(dialect)
			.withJsonNodeFactory(new ReadyNodes())
			.withDisabledSchemaValidation(true)
			.withSchemaResolver((uri) -> {
				// The library would go on to look among the drafts' own schemas.
				throw new IllegalStateException("A reference leads outside its document");
			})
			.createValidator();
		try {
			this.address = this.validator.registerSchema(References.DEFAULT_BASE,
					new JacksonNode(document.root().json()));
		}
		catch (IllegalArgumentException ex) {
			throw InvalidSchemaException.at("", Excerpts.shorten(String.valueOf(ex.getMessage()), 200));
		}
		this.validator.registerSchema(START_ADDRESS,
				new JacksonNode(JsonNodeFactory.instance.objectNode().put(START, true)));
	}

	/**
	 * Returns the keyword that refers to the subschema of the current run. The library
	 * cannot start at a subschema whose pointer is no valid part of a URI.
	 */
	private Evaluator start(SchemaParsingContext parsing) {
		Map<Subschema, Evaluator> references = new ConcurrentHashMap<>();
		return (context,
				value) -> references
					.computeIfAbsent(((AnswerNode) value).schemaOfRun(),
							(schema) -> Keywords.reference(parsing,
									this.address + "#" + References.encode(schema.pointer())))
					.evaluate(context, value);
	}

	/** Returns what is wrong with a value, which is nothing only where it is valid. */
	List<Problem> validate(AnswerNode value) {
		try {
			RunResult result = check(this.document.root(), value);
			return result.valid() ? List.of() : SchemaProblems.of(result.unmetKeywords(), value);
		}
		catch (Budget.ExceededException | StackOverflowError ex) {
			// A thread with a small stack can run out of it before the budget ends.
			return List.of(new Problem(value.path().toString(), Kind.LIMIT_EXCEEDED,
					"this is too costly to check against the schema; give a shorter, flatter answer that follows the format"));
		}
	}

	private RunResult check(Subschema schema, AnswerNode value) {
		return value.result(schema, () -> value.budget().countRun(() -> run(value)));
	}

	private RunResult run(AnswerNode value) {
		dev.harrel.jsonschema.Validator.Result result = this.validator.validate(START_ADDRESS, value);
		return result.isValid() ? RunResult.VALID
				: new RunResult(false, UnmetKeywords.of(result.getErrors(), this.document, value));
	}

	/** The library is only ever given nodes, and parses no text. */
	private static final class ReadyNodes implements dev.harrel.jsonschema.JsonNodeFactory {

		@Override
		public dev.harrel.jsonschema.JsonNode wrap(Object node) {
			return (dev.harrel.jsonschema.JsonNode) node;
		}

		@Override
		public dev.harrel.jsonschema.JsonNode create(String text) {
			throw new UnsupportedOperationException();
		}

	}

}
