package io.github.jsonguardrail.internal.guard.schema;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.harrel.jsonschema.ValidatorFactory;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Corpus;
import io.github.jsonguardrail.support.Replies;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The official test suite of draft 2020-12, and schemas that were written for extraction.
 */
class SharedSchemaDataTests {

	private static final ObjectMapper JSON = JsonMapper.builder()
		.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
		.build();

	@Test
	void suiteIsJudgedAsItSays() throws IOException {
		Score score = new Score(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
		try (Stream<Path> files = Files.list(Corpus.shared("data/json-schema-suite"))) {
			for (Path file : files.sorted().toList()) {
				JSON.readTree(file.toFile())
					.forEach((group) -> run(file.getFileName() + ": " + group.get("description").asText(), group,
							score));
			}
		}
		System.out.printf("JSON Schema suite: %d right; wrong %s; %d with a remote $ref, in %s%n", score.right().size(),
				score.wrong(), score.remote().size(), new LinkedHashSet<>(score.remote()));
		assertThat(score.wrong()).isEmpty();
		assertThat(score.right()).hasSizeGreaterThan(10 * score.remote().size());
	}

	/** A scalar is tried as an array's element, since a reply cannot be null alone. */
	private static void run(String name, JsonNode group, Score score) {
		for (JsonNode test : group.get("tests")) {
			JsonNode schema = group.get("schema");
			JsonNode data = test.get("data");
			if (!data.isContainerNode()) {
				schema = JSON.createObjectNode().set("items", asResource(schema));
				data = JSON.createArrayNode().add(data);
			}
			try {
				Object value = Replies.read(guardrail(schema), data.toString());
				boolean right = test.get("valid").asBoolean() ? data.equals(value) : value == null;
				(right ? score.right() : score.wrong()).add(name + ": " + test.get("description").asText());
			}
			catch (IllegalArgumentException ex) {
				boolean remote = ex.getMessage()
					.matches(".*\"(?:https://json-schema.org/|http://localhost:1234/|[\\w-]+\\.json).* is outside.*");
				(remote ? score.remote() : score.wrong()).add(remote ? name : name + ": " + ex.getMessage());
			}
		}
	}

	private static JsonNode asResource(JsonNode schema) {
		return (schema instanceof ObjectNode object && !object.has("$id"))
				? object.deepCopy().put("$id", "https://example.com/element") : schema;
	}

	@Test
	void extractionSchemasAcceptTheirTruth() throws IOException {
		List<String> lines = Files.readAllLines(Corpus.shared("data/extractions.jsonl"));
		// The library alone, with none of our keywords, says whether a truth is valid.
		ValidatorFactory library = new ValidatorFactory().withDisabledSchemaValidation(true);
		int valid = 0;
		for (String line : lines) {
			JsonNode row = JSON.readTree(line);
			JsonNode truth = row.get("truth");
			boolean isValid = library.validate(row.get("schema").toString(), truth.toString()).isValid();
			valid += isValid ? 1 : 0;
			JsonExtractorOutputGuardrail<JsonNode> guardrail = guardrail(row.get("schema"));
			assertThat(Replies.read(guardrail, truth.toString())).as(row.get("id").asText())
				.isEqualTo(isValid ? truth : null);
			assertThat(Replies.read(guardrail, "Here it is: " + truth + "\nAsk for {\"more\": true}."))
				.as(row.get("id").asText())
				.isEqualTo(isValid ? truth : null);
		}
		System.out.printf("Extractions: %d schemas built, %d valid truths accepted%n", lines.size(), valid);
		assertThat(valid).isGreaterThan(lines.size() / 2);
	}

	private static JsonExtractorOutputGuardrail<JsonNode> guardrail(JsonNode schema) {
		return JsonExtractorOutputGuardrail.builder(JsonNode.class).schema(schema.toString()).build();
	}

	private record Score(List<String> right, List<String> wrong, List<String> remote) {
	}

}
