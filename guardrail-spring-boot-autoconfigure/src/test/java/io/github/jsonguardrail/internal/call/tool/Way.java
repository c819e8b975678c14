package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;

/** The ways of calling a service. LangChain4j has separate code for the tools of each. */
enum Way {

	BLOCKING(Agent::city), RESULT(Agent::result), FUTURE(Agent::future), TYPED_STREAM(Agent::typed),
	GUARDED_TOKENS(Agent::guardedTokens), GUARDED_PUBLISHER(Agent::guardedPublisher), TEXT(Agent::text),
	TEXT_FUTURE(Agent::textFuture), TOKENS(Agent::tokens), PUBLISHER(Agent::publisher);

	/** A reply that each way accepts. */
	static final String ANSWER = "{\"name\":\"Oslo\"}";

	static final String ENABLED = "guardrail.tools.enabled=true";

	private static final AtomicInteger IDS = new AtomicInteger();

	private final BiFunction<Agent, String, Object> method;

	Way(BiFunction<Agent, String, Object> method) {
		this.method = method;
	}

	/**
	 * Returns a reply that calls tools, each given as its name and then its arguments.
	 */
	static AiMessage calling(String... namesAndArguments) {
		return AiMessage.from(IntStream.range(0, namesAndArguments.length / 2)
			.mapToObj((i) -> ToolExecutionRequest.builder()
				.id("call-" + IDS.incrementAndGet())
				.name(namesAndArguments[2 * i])
				.arguments(namesAndArguments[2 * i + 1])
				.build())
			.toList());
	}

	/** Returns the tool results that the model was sent last. */
	static List<ToolExecutionResultMessage> results(ScriptedModel model) {
		return results(model.requests().get(model.requests().size() - 1).messages());
	}

	static List<ToolExecutionResultMessage> results(List<ChatMessage> messages) {
		return messages.stream()
			.filter(ToolExecutionResultMessage.class::isInstance)
			.map(ToolExecutionResultMessage.class::cast)
			.toList();
	}

	static Stream<Way> guarded() {
		return Stream.of(values()).filter((way) -> way.compareTo(TEXT) < 0);
	}

	/** Calls the service, and waits for the end. */
	Object ask(Agent agent, String question) {
		return Streams.outcome(this.method.apply(agent, question));
	}

	interface Agent {

		@JsonGuardrail
		City city(String question);

		@JsonGuardrail
		Result<City> result(String question);

		@JsonGuardrail
		CompletableFuture<City> future(String question);

		@JsonGuardrail
		TypedStream<City> typed(String question);

		@JsonGuardrail(type = City.class)
		TokenStream guardedTokens(String question);

		@JsonGuardrail(type = City.class)
		Flow.Publisher<String> guardedPublisher(String question);

		String text(String question);

		CompletableFuture<String> textFuture(String question);

		TokenStream tokens(String question);

		Flow.Publisher<String> publisher(String question);

	}

}
