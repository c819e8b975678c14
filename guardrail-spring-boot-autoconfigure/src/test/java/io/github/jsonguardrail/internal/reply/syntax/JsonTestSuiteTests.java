package io.github.jsonguardrail.internal.reply.syntax;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.GuardrailResult;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Corpus;
import io.github.jsonguardrail.support.Replies;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

class JsonTestSuiteTests {

	@ParameterizedTest
	@ValueSource(strings = { "default", "repair" })
	void validJsonBindsAsPlainJacksonBindsIt(String option) throws IOException {
		JsonExtractorOutputGuardrail<?> guardrail = Replies.guardrail(JsonNode.class, option);
		for (Map.Entry<String, String> file : files("y_").entrySet()) {
			JsonNode plain = new ObjectMapper().readTree(file.getValue());
			OutputGuardrailResult result = guardrail.validate(AiMessage.from(file.getValue()));
			// A NUL before two hex digits is taken for a mangled accent.
			boolean rejected = plain.isNull() || file.getKey().contains("duplicated_key")
					|| file.getValue().contains("\\u0000ba");
			assertThat(result.successfulResult()).as(file.getKey()).isEqualTo(rejected ? null : plain);
			assertThat(result.hasRewrittenResult()).as(file.getKey()).isFalse();
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "default", "repair", "strict" })
	void invalidJsonIsNeverCalledClean(String option) throws IOException {
		JsonExtractorOutputGuardrail<?> guardrail = Replies.guardrail(JsonNode.class, option);
		files("n_").forEach((name, text) -> assertThat(guardrail.validate(AiMessage.from(text)).result()).as(name)
			.isNotEqualTo(GuardrailResult.Result.SUCCESS));
	}

	@ParameterizedTest
	@ValueSource(strings = { "default", "repair", "strict" })
	void everyFileEndsInAValueOrAReprompt(String option) throws IOException {
		JsonExtractorOutputGuardrail<?> guardrail = Replies.guardrail(JsonNode.class, option);
		files("").forEach((name, text) -> assertThat(guardrail.validate(AiMessage.from(text))).as(name)
			.matches((result) -> result.isSuccess() || result.isReprompt()));
	}

	private static Map<String, String> files(String prefix) throws IOException {
		Map<String, String> files = new TreeMap<>();
		try (DirectoryStream<Path> paths = Files.newDirectoryStream(Corpus.shared("json-test-suite"),
				prefix + "*.json")) {
			for (Path path : paths) {
				files.put(path.getFileName().toString(), new String(Files.readAllBytes(path), StandardCharsets.UTF_8));
			}
		}
		assertThat(files).isNotEmpty();
		return files;
	}

}
