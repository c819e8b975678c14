package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.function.UnaryOperator;

import dev.langchain4j.data.message.AiMessage;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/** What the caller and the model are told about a rejected reply. */
class RejectionsTests {

	private static final String FINE = "Invalid JSON: the syntax is right, but ";

	private static Throwable failure(String reply, UnaryOperator<JsonExtractorOutputGuardrail.Builder<Line>> settings) {
		JsonExtractorOutputGuardrail<Line> guardrail = settings.apply(JsonExtractorOutputGuardrail.builder(Line.class))
			.rule((line, context) -> {
				if (line.quantity() == 13) {
					context.reject("quantity", "unlucky");
				}
			})
			.build();
		return catchThrowable(() -> guardrail.chat(new ScriptedModel(reply.replace('\'', '"')), "Two of A-17"));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			{'sku':'A-17','quantity':0}  | a value breaks a constraint
			{'sku':'A-17','quantity':13} | a rule or the type's own code refused a value
			{'sku':'B-42','quantity':2}  | a @Verbatim value is not in the input
			""")
	void messageSaysWhatFailedWhereTheSyntaxDidNot(String reply, String what) {
		assertThat(failure(reply, UnaryOperator.identity())).hasMessageStartingWith(FINE + what + ". ");
	}

	@ParameterizedTest
	@ValueSource(strings = { "No.", "{'sku':'A-17',", "{'sku':'A-17','quantity':[]}" })
	void messageHasNoAdditionWhereTheJsonIsAtFault(String reply) {
		assertThat(failure(reply, UnaryOperator.identity())).hasMessageStartingWith("Invalid JSON. ");
	}

	@Test
	void configuredMessageHasNoAddition() {
		assertThat(failure("{'sku':'A-17','quantity':0}", (builder) -> builder.message("No line")))
			.hasMessageStartingWith("No line. ");
	}

	@ParameterizedTest
	@ValueSource(strings = { "No.", "[\"a\"]" })
	void repromptOfAUsersBeanShowsTheMethodsConstraints(String reply) {
		ScriptedModel model = new ScriptedModel(reply, "[\"a\",\"b\"]");
		Starter.runner()
			.withPropertyValues("guardrail.outputs.words.type=java.util.List<java.lang.String>",
					"guardrail.outputs.words.reprompt=Again: {{format}}")
			.withBean("wordsGuardrail", WordsGuardrail.class)
			.withBean(Tagger.class, () -> Starter.builder(Tagger.class, model).build())
			.run((context) -> {
				assertThat(context.getBean(Tagger.class).tags("q")).containsExactly("a", "b");
				assertThat(model.texts(1).get(2)).startsWith("Mine. Again: ").contains("at least 2");
			});
	}

	record Line(@Verbatim String sku, @Positive int quantity) {
	}

	interface Tagger {

		@Size(min = 2)
		List<String> tags(String text);

	}

	static class WordsGuardrail extends JsonExtractorOutputGuardrail<List<String>> {

		WordsGuardrail(JsonExtractorOutputGuardrail.Builder<List<String>> builder) {
			super(builder);
		}

		@Override
		protected String getInvalidJsonReprompt(AiMessage aiMessage, String json) {
			return "Mine. " + super.getInvalidJsonReprompt(aiMessage, json);
		}

	}

}
