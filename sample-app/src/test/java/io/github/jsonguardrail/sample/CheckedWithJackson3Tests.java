package io.github.jsonguardrail.sample;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.problem.Problem;
import org.junit.jupiter.api.Test;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Tests that Jackson 3, which this application has and the library does not, writes and
 * reads a {@link Checked} with no module.
 */
class CheckedWithJackson3Tests {

	private static final String MAIL = "The lamp of order A-17 broke";

	private static final TypeReference<Checked<Claim>> CLAIM = new TypeReference<>() {
	};

	private static final Claim VALUE = new Claim("A-17", new BigDecimal("12.50"), List.of("lamp", "chair"));

	private final JsonMapper mapper = new JsonMapper();

	@Test
	void checkedIsReadBackAsItWasAndWrittenAsJackson2WritesIt() throws Exception {
		Checked<Claim> checked = JsonExtractorOutputGuardrail.builder(Claim.class).build().checkValue(VALUE, MAIL);
		String json = this.mapper.writeValueAsString(checked);
		assertThat(json).containsOnlyOnce(MAIL)
			.contains("\"needsReview\":true")
			.isEqualTo(this.mapper.writerFor(CLAIM).writeValueAsString(checked))
			.isEqualTo(new com.fasterxml.jackson.databind.ObjectMapper().writeValueAsString(checked));
		assertThat(this.mapper.readValue(json, CLAIM)).isEqualTo(checked);
	}

	@Test
	void confidenceAndAPassageAloneStayAsTheyAre() {
		String json = """
				{"value":{"order":"A-17","total":12.50,"items":[]},"needsReview":false,"doubts":[],\
				"confidence":{"$":0.75,"$.total":0.8125},\
				"evidence":[{"path":"$.total","source":"12.50","start":0,"end":5}],"texts":[]}""";
		Checked<Claim> read = this.mapper.readValue(json, CLAIM);
		assertThat(read.confidence()).isEqualTo(Map.of("$", 0.75, "$.total", 0.8125));
		assertThat(this.mapper.writeValueAsString(read)).isEqualTo(json);
	}

	@Test
	void confidentialSourceIsNeverWritten() {
		Evidence fromATool = new Evidence("$.total", "Total 12.50, margin 4.10", 6, 11, true);
		assertThat(this.mapper.writeValueAsString(Checked.of(VALUE, List.of(), List.of(fromATool))))
			.doesNotContain("margin");
		assertThat(this.mapper.readValue(this.mapper.writeValueAsString(fromATool), Evidence.class))
			.isEqualTo(new Evidence("$.total", "12.50", 0, 5));
	}

	@Test
	void whatTheFirstReleaseWroteOpensWhole() {
		Checked<Claim> read = this.mapper.readValue("""
				{"value":{"order":"A-17","total":12.50,"items":["lamp","chair"]},
				"doubts":[{"path":"$.items[1]","kind":"CONSTRAINT","message":"is not in the input"}],
				"evidence":[{"path":"$.total","source":"Total 12.50, margin 4.10","start":6,"end":11}]}""", CLAIM);
		assertThat(read).isEqualTo(
				Checked.of(VALUE, List.of(new Problem("$.items[1]", Problem.Kind.CONSTRAINT, "is not in the input")),
						List.of(new Evidence("$.total", "Total 12.50, margin 4.10", 6, 11))));
		assertThat(this.mapper.readValue(this.mapper.writeValueAsString(read), CLAIM)).isEqualTo(read);
	}

	record Claim(@Verbatim String order, @Verbatim BigDecimal total, @Verbatim List<String> items) {
	}

}
