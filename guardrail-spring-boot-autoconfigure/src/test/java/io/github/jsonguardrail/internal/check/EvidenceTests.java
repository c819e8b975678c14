package io.github.jsonguardrail.internal.check;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.langchain4j.data.document.Document;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.internal.jackson.BoundType;
import io.github.jsonguardrail.internal.verdict.Candidate;
import io.github.jsonguardrail.internal.verdict.Findings;
import io.github.jsonguardrail.internal.verdict.Verdict;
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

	private static Verdict check(String json, Input input, boolean acceptsDoubts) {
		Findings findings = new Findings(acceptsDoubts);
		Candidate candidate = Candidate.unbound(Replies.json(json), false);
		VerbatimCheck.of(BOUND.mapper(), BOUND.answer(), List.of()).check(candidate, input, findings);
		return findings.verdictOn(candidate);
	}

	private static Input input(List<Object> arguments, ChatMessage... messages) {
		return Input.of(arguments, List.of(messages));
	}

	private static ChatMessage toolResult(String text) {
		return ToolExecutionResultMessage.from("1", "find", text);
	}

	@Test
	void argumentIsPreferredToItsTemplateAndToEarlierCalls() {
		String text = "😀 Acme, 1.250,00 € on 3 April 2026";
		Input input = input(Arrays.asList(null, 7, text), UserMessage.from("Acme"), AiMessage.from("Yes"),
				UserMessage.from("As in 'Acme owes 1250': " + text + "!"));
		assertThat(check("{`names`:[`ACME`],`total`:1250,`due`:`2026-04-03`}", input, true).evidence()).containsExactly(
				new Evidence("$.names[0]", text, 3, 7), new Evidence("$.total", text, 9, 17),
				new Evidence("$.due", text, 23, 35));
	}

	@Test
	void otherwiseTheSourceIsTheMessageOrToolResult() {
		Input input = input(List.of("two"), UserMessage.from("zero"), UserMessage.from("one two"),
				toolResult("\"thr\\u0065e\""));
		assertThat(check("{`names`:[`zero`,`one`,`one two`,`three`]}", input, true).evidence()).containsExactly(
				new Evidence("$.names[0]", "zero", 0, 4), new Evidence("$.names[1]", "one two", 0, 3),
				new Evidence("$.names[2]", "one two", 0, 7), new Evidence("$.names[3]", "\"thr\\u0065e\"", 1, 11));
	}

	@Test
	void argumentProvesNothingThatTheMessageLacks() {
		Input input = input(List.of("A-1", "secret", "250"), UserMessage.from("A-17 for 1,250"));
		assertThat(check("{`names`:[`A-1`,`secret`],`total`:250}", input, true).problems()).extracting(Problem::path)
			.containsExactly("$.names[0]", "$.names[1]", "$.total");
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
		Verdict verdict = check("{`total`:2}", input(List.of(), UserMessage.from("2")), false);
		assertThat(verdict.isAccepted()).isTrue();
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
		Verdict checked = check("{`names`:[`Acme`],`total`:2}", input, true);
		assertThat(checked.problems()).isEmpty();
		assertThat(checked.doubts()).extracting(Problem::path).containsExactly("$.total");
		assertThat(checked.evidence()).extracting(Evidence::path).containsExactly("$.names[0]");
		assertThat(check("{`total`:2}", input, false).problems()).extracting(Problem::kind)
			.containsExactly(Problem.Kind.CONSTRAINT);
	}

	@Test
	void declaredSourcesAndThisCallsToolResultsAreTheOnlyInput() {
		Input input = input(List.of(), UserMessage.from(TextContent.from("earlier"), SCAN), toolResult("stale"),
				UserMessage.from("example"), toolResult("fresh"))
			.restrictedTo(Arrays.asList("text", null, List.of(Document.from("page")), Optional.of(17)),
					List.of("segment"))
			.withToolResultsOf(List.of(toolResult("later")));
		Verdict verdict = check("{`names`:[`earlier`,`stale`,`example`,`fresh`,`text`,`page`,`17`,`segment`,`later`]}",
				input, true);
		assertThat(verdict.problems()).extracting(Problem::path)
			.containsExactly("$.names[0]", "$.names[1]", "$.names[2]");
		assertThat(verdict.evidence()).extracting(Evidence::source)
			.containsExactly("fresh", "text", "page", "17", "segment", "later");
	}

	@Test
	void declaredSourceMayBeAnImage() {
		Verdict verdict = check("{`total`:2}",
				input(List.of(), UserMessage.from("2")).restrictedTo(List.of(SCAN), List.of()), true);
		assertThat(verdict.problems()).isEmpty();
		assertThat(verdict.doubts()).hasSize(1);
	}

	record Invoice(@Verbatim List<String> names, @Verbatim BigDecimal total, @Verbatim LocalDate due,
			List<Line> lines) {
	}

	record Line(@Verbatim int count, @Verbatim double weight) {
	}

}
