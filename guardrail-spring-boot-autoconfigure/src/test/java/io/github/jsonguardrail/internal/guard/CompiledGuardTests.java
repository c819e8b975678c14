package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.spy;

/**
 * A guard is compiled once and kept, and must still fit each method, request and
 * guardrail that it serves.
 */
class CompiledGuardTests {

	private static ChatRequest requiring(int id) {
		JsonSchema schema = JsonSchema.builder()
			.name("own")
			.rootElement(JsonRawSchema.from("{\"properties\":{\"id\":{\"const\":" + id + "}}}"))
			.build();
		return ChatRequest.builder()
			.messages(UserMessage.from("Read it."))
			.responseFormat(ResponseFormat.builder().type(ResponseFormatType.JSON).jsonSchema(schema).build())
			.build();
	}

	@Test
	void eachRequestIsHeldToItsOwnSchemaAlsoOnceThatHasLeftTheCache() {
		JsonExtractorOutputGuardrail<JsonNode> guardrail = JsonExtractorOutputGuardrail.builder(JsonNode.class).build();
		IntStream.concat(IntStream.range(0, 40), IntStream.of(0, 39)).forEach((id) -> {
			String right = "{\"id\":" + id + "}";
			assertThat(guardrail.chat(new ScriptedModel("{\"id\":-1}", right), requiring(id))).hasToString(right);
		});
	}

	@Test
	void oneSchemaServesACheckedAndABareValue() {
		JsonExtractorOutputGuardrail<JsonNode> guardrail = JsonExtractorOutputGuardrail.builder(JsonNode.class).build();
		assertThat(guardrail.check(new ScriptedModel("{\"id\":1}"), requiring(1)).value()).hasToString("{\"id\":1}");
		assertThat(guardrail.chat(new ScriptedModel("{\"id\":1}"), requiring(1))).hasToString("{\"id\":1}");
	}

	@Test
	void spyOfASubclassThatHasBeenUsedIsStillAsked() {
		Items original = new Items();
		original.chat(new ScriptedModel("{\"id\":1}"), "Read it.");
		Items spy = spy(original);
		doReturn("Try harder.").when(spy).getInvalidJsonReprompt(any(), any());
		ScriptedModel model = new ScriptedModel("no", "{\"id\":1}");
		assertThat(spy.chat(model, "Read it.")).isEqualTo(new Item(1));
		assertThat(model.texts(1)).last().asString().contains("Try harder.");
	}

	@Test
	void quotedNullIsNullWhereTheMethodAllowsANullElement() {
		assertThat(Starter.guard(Names.class, new ScriptedModel("[\"Ada\",\"null\"]")).withGaps("Who?"))
			.containsExactly("Ada", null);
		assertThat(Starter.guard(Names.class, new ScriptedModel("[\"Ada\",\"null\"]")).all("Who?"))
			.containsExactly("Ada", "null");
	}

	record Item(int id) {
	}

	static class Items extends JsonExtractorOutputGuardrail<Item> {

		Items() {
			super(Item.class);
		}

		@Override
		protected String getInvalidJsonReprompt(AiMessage aiMessage, String json) {
			return "Again.";
		}

	}

	interface Names {

		@JsonGuardrail
		List<@Nullable String> withGaps(String question);

		@JsonGuardrail
		List<String> all(String question);

	}

}
