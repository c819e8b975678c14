package io.github.jsonguardrail.internal.call.provider;

import java.io.IOException;
import java.util.Set;

import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * The reasons for which Anthropic's client reports no more than {@code OTHER}.
 */
class StopReasonTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	private static final String DRAFT = "Perhaps {\"name\":\"Bergen\"}. No, on second thought it is";

	private final StubServer server = new StubServer(Provider.ANTHROPIC);

	private final Finder finder = Starter
		.guard(Provider.ANTHROPIC.connect(AiServices.builder(Finder.class), this.server.url(), Set.of()));

	StopReasonTests() throws IOException {
	}

	@AfterEach
	void stopServer() {
		this.server.close();
	}

	private Object ask(boolean stream, String text, String reason) {
		this.server.replying(StubServer.Edited.of(text, "end_turn", reason), GOOD);
		return Streams.outcome(stream ? this.finder.tokens("q") : this.finder.text("q"));
	}

	@ParameterizedTest
	@CsvSource({ "false,refusal,CONTENT_FILTERED,refused", "true,refusal,CONTENT_FILTERED,refused",
			"false,model_context_window_exceeded,TRUNCATED,context window",
			"true,model_context_window_exceeded,TRUNCATED,context window" })
	void reasonIsNamedAndNotRetried(boolean stream, String reason, Problem.Kind kind, String words) {
		Throwable thrown = catchThrowable(() -> ask(stream, DRAFT, reason));
		assertThat(thrown).hasMessageContaining(words);
		assertThat(Starter.invalidReply(thrown).problems()).map(Problem::kind).containsExactly(kind);
		assertThat(this.server.requests()).hasSize(1);
	}

	@Test
	void draftIsNoAnswerUnderAnUnknownReason() {
		assertThat(ask(false, DRAFT, "pause_turn")).isEqualTo(GOOD);
		assertThat(this.server.requests()).hasSize(2);
	}

	@ParameterizedTest
	@ValueSource(strings = { "pause_turn", "model_context_window_exceeded" })
	void wholeAnswerIsAccepted(String reason) {
		assertThat(ask(false, GOOD, reason)).isEqualTo(GOOD);
		assertThat(this.server.requests()).hasSize(1);
	}

	interface Finder {

		@JsonGuardrail(type = City.class)
		String text(String text);

		@JsonGuardrail(type = City.class)
		TokenStream tokens(String text);

	}

}
