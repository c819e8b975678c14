package io.github.jsonguardrail.internal.read;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Corpus;
import io.github.jsonguardrail.support.Replies;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

class CorpusTests {

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void realRepliesGiveTheirValues(boolean repair) throws IOException {
		Map<String, JsonExtractorOutputGuardrail<?>> guardrails = new HashMap<>();
		Corpus.SHAPES.forEach((name, type) -> guardrails.put(name,
				JsonExtractorOutputGuardrail.builder(type).repair(repair).build()));
		Corpus.Score score = Corpus.score(repair,
				(sample) -> Replies.read(guardrails.get(sample.shape()), sample.reply()));
		assertThat(score.rate()).isGreaterThanOrEqualTo(0.995);
		assertThat(score.off()).isEmpty();
	}

}
