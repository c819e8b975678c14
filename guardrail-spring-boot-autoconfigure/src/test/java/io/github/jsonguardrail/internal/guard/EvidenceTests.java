package io.github.jsonguardrail.internal.guard;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Tests which parts of an input count, and which of them evidence names.
 */
class EvidenceTests {

	private static final BoundType BOUND = BoundType.of(Invoice.class, List.of(new JavaTimeModule()), 128);

	private static final ImageContent SCAN = ImageContent.from("AAAA", "image/png");

	private static Findings check(String json, Input input, boolean acceptsDoubts) {
		Findings findings = new Findings(acceptsDoubts);
		Candidate candidate = Candidate.unbound(Replies.json(json), false);
		VerbatimCheck.of(BOUND.mapper(), BOUND.answer(), List.of()).check(candidate, input, findings);
		return findings;
	}

	private static Input input(List<Object> arguments, ChatMessage... messages) {
		return Input.of(arguments, List.of(messages));
	}

	private static ChatMessage toolResult(String text) {
		return ToolExecutionResultMessage.from("1", "find", text);
	}

	@Test
	void passageIsGivenAsItsSourceWritesIt() {
		String text = "😀 Acme, 1.250,00 € on 3 April 2026";
		Input input = input(List.of(), UserMessage.from(text), toolResult("\"thr\\u0065e\""));
		assertThat(check("{`names`:[`ACME`,`three`],`total`:1250,`due`:`2026-04-03`}", input, true).evidence())
			.containsExactly(new Evidence("$.names[0]", text, 3, 7),
					new Evidence("$.names[1]", "\"thr\\u0065e\"", 1, 11), new Evidence("$.total", text, 9, 17),
					new Evidence("$.due", text, 23, 35));
	}

	@Test
	void repeatedValuesOfAListTakeSuccessivePassages() {
		Input input = input(List.of(), UserMessage.from("2 aaaa 2.00"), toolResult("2"));
		assertThat(
				check("{`names`:[`aa`,`AA`,`aa`],`total`:2,`lines`:[{`count`:2},{`count`:2},{`count`:2}]}", input, true)
					.evidence())
			.extracting((evidence) -> evidence.start() + "-" + evidence.end() + " of " + evidence.source().length())
			.containsExactly("2-4 of 11", "4-6 of 11", "4-6 of 11", "0-1 of 11", "0-1 of 11", "7-11 of 11", "0-1 of 1");
	}

	@Test
	void callerOfABareValueGetsNoEvidence() {
		Findings verdict = check("{`total`:2}", input(List.of(), UserMessage.from("2")), false);
		assertThat(verdict.problems().isEmpty()).isTrue();
		assertThat(verdict.evidence()).isEmpty();
	}

	@Test
	void numberIsLookedForAsTheCallerGetsIt() {
		Input input = input(List.of(), UserMessage.from("2.7 or 5 NaN"));
		assertThat(check("{`lines`:[{`count`:2.7},{`count`:`5`},{`weight`:`NaN`}]}", input, false).problems())
			.extracting(Problem::path)
			.containsExactly("$.lines[0].count", "$.lines[2].weight");
	}

	@Test
	void withAnImageAMissingValueIsADoubtAtOnce() {
		Input input = input(List.of(), UserMessage.from(TextContent.from("Acme"), SCAN));
		Findings checked = check("{`names`:[`Acme`],`total`:2}", input, true);
		assertThat(checked.problems()).isEmpty();
		assertThat(checked.doubts()).extracting(Problem::path).containsExactly("$.total");
		assertThat(checked.evidence()).extracting(Evidence::path).containsExactly("$.names[0]");
		assertThat(check("{`total`:2}", input, false).problems()).extracting(Problem::kind)
			.containsExactly(Problem.Kind.CONSTRAINT);
	}

	record Invoice(@Verbatim List<String> names, @Verbatim BigDecimal total, @Verbatim LocalDate due,
			List<Line> lines) {
	}

	record Line(@Verbatim int count, @Verbatim double weight) {
	}

}
