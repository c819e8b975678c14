package io.github.jsonguardrail.internal.call.provider;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.shape.SchemaComplexity;
import io.github.jsonguardrail.internal.shape.SchemaSize;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Level;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * What each real client sends for a model that has response schemas.
 */
class SchemaSupportTests {

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher();

	private static String sent(Provider provider, String name, boolean tools, Consumer<Asker> call) throws IOException {
		try (StubServer server = new StubServer(provider).replying(500)) {
			AiServices<Asker> builder = AiServices.builder(Asker.class)
				.chatModel(provider.blocking(server.url(), name, Set.of(Capability.RESPONSE_FORMAT_JSON_SCHEMA)));
			Asker asker = ATTACHER.attach((tools ? builder.tools(new Clock()) : builder).build());
			assertThatThrownBy(() -> call.accept(asker)).hasMessageContaining("the stub failed");
			JsonNode request = server.requests().get(0);
			assertThat(request.path("tools").isEmpty()).isNotEqualTo(tools);
			boolean outline = provider.texts(request).get(0).contains("\"name\": <string>");
			return provider.schema(request).isObject() ? (outline ? "both" : "schema")
					: (outline ? "outline" : "neither");
		}
	}

	@ParameterizedTest
	@CsvSource(textBlock = """
			OPENAI,    gpt-4o-mini,      schema, schema
			OPENAI,    o3,               schema, schema
			OPENAI,    gpt-oss-20b,      both,   outline
			OPENAI,    llama-3.1-8b,     both,   outline
			OLLAMA,    llama3.1,         both,   outline
			ANTHROPIC, claude-opus-4-5,  schema, schema
			GEMINI,    gemini-2.5-flash, schema, outline
			GEMINI,    gemini-3-pro,     schema, schema
			""")
	void formatFollowsTheModelAndItsTools(Provider provider, String name, String without, String with)
			throws IOException {
		assertThat(sent(provider, name, false, (asker) -> asker.city("q"))).isEqualTo(without);
		assertThat(sent(provider, name, true, (asker) -> asker.city("q"))).isEqualTo(with);
	}

	@ParameterizedTest
	@CsvSource(textBlock = """
			ANTHROPIC, schema,  outline, schema, outline, outline, outline
			GEMINI,    schema,  schema,  schema, schema,  schema,  outline
			OPENAI,    schema,  schema,  schema, schema,  schema,  schema
			""")
	void schemaPastTheProvidersLimitsGivesWayToTheOutline(ArgumentsAccessor row) throws IOException {
		List<Consumer<Asker>> calls = List.of((asker) -> asker.optional24("q"), (asker) -> asker.optional25("q"),
				(asker) -> asker.unions16("q"), (asker) -> asker.unions17("q"), (asker) -> asker.chain("q"),
				(asker) -> asker.tree("q"));
		for (int i = 0; i < calls.size(); i++) {
			assertThat(sent(row.get(0, Provider.class), "gpt-4o", false, calls.get(i))).as("call %d", i)
				.isEqualTo(row.getString(i + 1));
		}
	}

	@ParameterizedTest
	@EnumSource(names = { "AMAZON_BEDROCK", "GOOGLE_VERTEX_AI_ANTHROPIC" })
	void claudeHasTheSameLimitsElsewhere(ModelProvider provider) {
		assertThat(SchemaSupport.of(provider, "",
				new SchemaComplexity(false, false, 24, 16, false, false, SchemaSize.ZERO), List.of()))
			.isEqualTo(SchemaSupport.FULL);
		assertThat(SchemaSupport.of(provider, "",
				new SchemaComplexity(true, false, 0, 0, false, false, SchemaSize.ZERO), List.of()))
			.isEqualTo(SchemaSupport.NONE);
	}

	static class Clock {

		@Tool
		public String now() {
			return "noon";
		}

	}

	record Four<T>(@Nullable T a, @Nullable T b, @Nullable T c, @Nullable T d) {
	}

	record Eight<T>(Four<T> a, Four<T> b) {
	}

	record Optional24(String name, Eight<String> a, Eight<String> b, Eight<String> c) {
	}

	record Optional25(String name, Optional24 rest, @Nullable String more) {
	}

	record Unions16(String name, Eight<Level> a, Eight<Level> b) {
	}

	record Unions17(String name, Unions16 rest, @Nullable Level more) {
	}

	record Chain(String name, @Nullable Chain next) {
	}

	record Tree(String name, List<Tree> children) {
	}

	@JsonGuardrail
	interface Asker {

		City city(String text);

		Optional24 optional24(String text);

		Optional25 optional25(String text);

		Unions16 unions16(String text);

		Unions17 unions17(String text);

		Chain chain(String text);

		Tree tree(String text);

	}

}
