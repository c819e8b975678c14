package io.github.jsonguardrail.internal.schema;

import java.net.URI;
import java.util.List;

import dev.harrel.jsonschema.Dialect;
import dev.harrel.jsonschema.Dialects;
import dev.harrel.jsonschema.EvaluatorFactory;
import dev.harrel.jsonschema.ValidatorFactory;
import dev.harrel.jsonschema.providers.JacksonNode;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;

/**
 * Has the validator library judge values by one document. Thread-safe.
 */
final class SchemaValidator {

	private final SchemaDocument document;

	private final dev.harrel.jsonschema.Validator validator;

	private final URI address;

	SchemaValidator(SchemaDocument document) {
		this.document = document;
		EvaluatorFactory keywords = new Keywords(document);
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
	}

	/** Returns what is wrong with a value, which is nothing only where it is valid. */
	List<Problem> validate(AnswerNode value) {
		try {
			dev.harrel.jsonschema.Validator.Result result = this.validator.validate(this.address, value);
			return result.isValid() ? List.of()
					: SchemaProblems.of(Failures.of(result.getErrors(), this.document, value), value);
		}
		catch (Budget.ExceededException | StackOverflowError ex) {
			// A thread with a small stack can run out of it before the budget ends.
			return List.of(new Problem(value.path().toString(), Kind.LIMIT_EXCEEDED,
					"this is too costly to check against the schema; give a shorter, flatter answer that follows the format"));
		}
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
