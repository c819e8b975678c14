package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.support.ScriptedModel;
import org.junit.jupiter.api.Test;

import org.springframework.core.OverridingClassLoader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** A call on a plain model needs LangChain4j's core alone, and not its AI services. */
class PlainCallLoadingTests {

	@Test
	void loadsNothingOfAiServices() throws Exception {
		List<String> loaded = new CopyOnWriteArrayList<>();
		ClassLoader recording = new OverridingClassLoader(getClass().getClassLoader()) {

			@Override
			protected boolean isEligibleForOverriding(String name) {
				loaded.add(name);
				return name.startsWith("io.github.jsonguardrail.") || name.startsWith("dev.langchain4j.");
			}

		};
		Thread thread = Thread.currentThread();
		ClassLoader before = thread.getContextClassLoader();
		thread.setContextClassLoader(recording);
		try {
			((Runnable) recording.loadClass(Program.class.getName()).getConstructor().newInstance()).run();
		}
		finally {
			thread.setContextClassLoader(before);
		}
		assertThat(loaded).contains(JsonExtractorOutputGuardrail.class.getName());
		assertThat(loaded).filteredOn((name) -> name.startsWith("dev.langchain4j.service.")).isEmpty();
	}

	public record City(@Verbatim String name) {

	}

	/** Makes each kind of call, with a reprompt, and one that fails. */
	public static class Program implements Runnable {

		private static final String OSLO = "{\"name\":\"Oslo\"}";

		@Override
		public void run() {
			JsonExtractorOutputGuardrail<City> guardrail = JsonExtractorOutputGuardrail.builder(City.class).build();
			ChatRequest request = ChatRequest.builder().messages(UserMessage.from("In Oslo")).build();
			assertThat(List.of(guardrail.chat(model(), request), guardrail.check(model(), request).value(),
					guardrail.stream(model().streaming(), request).onPreview(City::name).start().join(),
					guardrail.checkReply(OSLO, "In Oslo").value()))
				.containsOnly(new City("Oslo"));
			assertThatExceptionOfType(OutputGuardrailException.class)
				.isThrownBy(() -> guardrail.chat(new ScriptedModel("No", "No", "No"), request));
		}

		private static ScriptedModel model() {
			return new ScriptedModel("No", OSLO);
		}

	}

}
