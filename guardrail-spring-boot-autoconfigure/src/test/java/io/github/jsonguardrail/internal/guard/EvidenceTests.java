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
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Tests which parts of an input count, and which of them evidence names.
 */
@NullUnmarked
class EvidenceTests {

	private static final JsonExtractorOutputGuardrail<Invoice> GUARDRAIL = JsonExtractorOutputGuardrail
		.builder(Invoice.class)
		.addModule(new JavaTimeModule())
		.build();

	private static final ImageContent SCAN = ImageContent.from("AAAA", "image/png");

	private static Checked<Invoice> check(String json, ChatRequest request) {
		return GUARDRAIL.check(new ScriptedModel(Replies.json(json)), request);
	}

	/** Returns the problems of a reply whose caller takes the bare value. */
	private static List<Problem> problems(String json, ChatRequest request) {
		return Calls.problems(() -> GUARDRAIL.chat(new ScriptedModel(Replies.json(json)), request));
	}

	private static ChatRequest input(ChatMessage... messages) {
		return ChatRequest.builder().messages(messages).build();
	}

	private static ChatMessage toolResult(String text) {
		return ToolExecutionResultMessage.from("1", "find", text);
	}

	@Test
	void passageIsGivenAsItsSourceWritesIt() {
		String text = "😀 Acme, 1.250,00 € on 3 April 2026";
		ChatRequest input = input(UserMessage.from(text), toolResult("\"thr\\u0065e\""));
		assertThat(check("{`names`:[`ACME`,`three`],`total`:1250,`due`:`2026-04-03`}", input).evidence())
			.containsExactly(new Evidence("$.names[0]", text, 3, 7),
					new Evidence("$.names[1]", "\"thr\\u0065e\"", 1, 11), new Evidence("$.total", text, 9, 17),
					new Evidence("$.due", text, 23, 35));
	}

	@Test
	void repeatedValuesOfAListTakeSuccessivePassages() {
		ChatRequest input = input(UserMessage.from("2 aa aa 2.00"), toolResult("2"));
		assertThat(check("{`names`:[`aa`,`AA`,`aa`],`total`:2,`lines`:[{`count`:2},{`count`:2}]}", input).evidence())
			.extracting((evidence) -> evidence.start() + "-" + evidence.end() + " of " + evidence.source().length())
			.containsExactly("2-4 of 12", "5-7 of 12", "5-7 of 12", "8-12 of 12", "0-1 of 12", "0-1 of 1");
	}

	@Test
	void bareValueThatIsInTheInputIsAccepted() {
		assertThat(problems("{`total`:2}", input(UserMessage.from("2")))).isEmpty();
	}

	@Test
	void numberIsLookedForAsTheCallerGetsIt() {
		ChatRequest input = input(UserMessage.from("2.7 or 5 NaN"));
		assertThat(problems("{`lines`:[{`count`:2.7},{`count`:`5`},{`weight`:`NaN`}]}", input))
			.extracting(Problem::path)
			.containsExactly("$.lines[0].count", "$.lines[2].weight");
	}

	@Test
	void withAnImageAMissingValueIsADoubtAtOnce() {
		ChatRequest input = input(UserMessage.from(TextContent.from("Acme"), SCAN));
		ScriptedModel model = new ScriptedModel(Replies.json("{`names`:[`Acme`],`total`:2}"));
		Checked<Invoice> checked = GUARDRAIL.check(model, input);
		assertThat(model.requests()).hasSize(1);
		assertThat(checked.doubts()).extracting(Problem::path).containsExactly("$.total");
		assertThat(checked.evidence()).extracting(Evidence::path).containsExactly("$.names[0]");
		assertThat(problems("{`total`:2}", input)).extracting(Problem::kind).containsExactly(Problem.Kind.CONSTRAINT);
	}

	record Invoice(@Verbatim List<String> names, @Verbatim BigDecimal total, @Verbatim LocalDate due,
			List<Line> lines) {
	}

	record Line(@Verbatim Integer count, @Verbatim Double weight) {
	}

}
