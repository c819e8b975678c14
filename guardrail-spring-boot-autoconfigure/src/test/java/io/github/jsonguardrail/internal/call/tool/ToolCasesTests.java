package io.github.jsonguardrail.internal.call.tool;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.Contact;
import io.github.jsonguardrail.support.Types.Level;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

import static io.github.jsonguardrail.internal.call.tool.Way.ANSWER;
import static io.github.jsonguardrail.internal.call.tool.Way.ENABLED;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;

/** Each call of the case files runs once with the right values, or not at all. */
class ToolCasesTests {

	private static final ObjectMapper JSON = JsonMapper.builder()
		.addModule(new JavaTimeModule())
		.disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
		.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
		.build();

	private final JsonGuardrailAttacher plain = Starter.attacher(ENABLED);

	private final JsonGuardrailAttacher repairing = Starter.attacher(ENABLED, "guardrail.tools.repair=true");

	@TestFactory
	Stream<DynamicTest> cases() throws IOException {
		List<JsonNode> cases = new ArrayList<>();
		for (String file : List.of("/tool-cases.jsonl", "/more-tool-cases.jsonl")) {
			cases.addAll(JSON.readerFor(JsonNode.class)
				.<JsonNode>readValues(getClass().getResourceAsStream(file))
				.readAll());
		}
		assertThat(cases).hasSizeGreaterThan(90);
		return cases.stream().map((line) -> DynamicTest.dynamicTest(line.get("id").asText(), () -> check(line)));
	}

	private void check(JsonNode line) throws IOException {
		for (Way way : List.of(Way.TEXT, Way.FUTURE, Way.TOKENS)) {
			Desk desk = new Desk();
			ScriptedModel model = new ScriptedModel(calling(line.get("tool").asText(), line.get("arguments").asText()),
					ANSWER);
			way.ask((line.get("options").isEmpty() ? this.plain : this.repairing)
				.attach(Starter.builder(Agent.class, model).tools(desk).build()), "q");
			assertThat(desk.calls).hasSizeLessThan(2);
			String got = JSON.writeValueAsString(desk.calls.isEmpty() ? null : desk.calls.get(0));
			assertThat(got).as(line.toString())
				.isIn(line.get("expected").toString(), line.path("alsoRight").toString());
			ToolExecutionResultMessage result = Way.results(model).get(0);
			assertThat(result.isError()).isEqualTo(desk.calls.isEmpty());
			assertThat(result.text()).containsPattern(desk.calls.isEmpty() ? "(?s)did not run.*\n- \\$" : "Success");
			AiMessage stored = (AiMessage) model.requests().get(1).messages().get(1);
			assertThat(JSON.reader()
				.with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
				.without(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
				.readTree(stored.toolExecutionRequests().get(0).arguments())
				.isObject()).isTrue();
		}
	}

	static class Desk {

		final List<Map<String, Object>> calls = new ArrayList<>();

		private void got(Object... namesAndValues) {
			Map<String, Object> call = new LinkedHashMap<>();
			for (int i = 0; i < namesAndValues.length; i += 2) {
				call.put((String) namesAndValues[i], namesAndValues[i + 1]);
			}
			this.calls.add(call);
		}

		@Tool
		void ping() {
			got();
		}

		@Tool
		void refund(String order, @Positive BigDecimal amount) {
			got("order", order, "amount", amount);
		}

		@Tool
		void reserve(@Min(1) @Max(20) int seats, LocalDate day) {
			got("seats", seats, "day", day);
		}

		@Tool
		void triage(Level level) {
			got("level", level);
		}

		@Tool
		void tag(@Size(min = 1) List<String> tags) {
			got("tags", tags);
		}

		@Tool
		void save(Contact contact) {
			got("contact", contact);
		}

		@Tool
		void find(String query, @P(required = false) Integer limit) {
			got("query", query, "limit", limit);
		}

	}

}
