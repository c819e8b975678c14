package io.github.jsonguardrail.internal.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.rag.AugmentationResult;
import io.github.jsonguardrail.internal.grounding.SourceText;
import org.jspecify.annotations.Nullable;

/**
 * What a model was given to answer from. The starter's own outline and reprompts are no
 * part of it.
 */
public final class Input {

	/**
	 * Stands for an input that is not known, against which no quotation can be checked.
	 */
	public static final Input UNKNOWN = of(List.of(), List.of());

	private final List<Object> arguments;

	private final List<ChatMessage> messages;

	private volatile @Nullable SourceText text;

	private Input(List<Object> arguments, List<ChatMessage> messages) {
		this.arguments = arguments;
		this.messages = messages;
	}

	public static Input of(@Nullable List<Object> arguments, List<ChatMessage> sent) {
		// List.copyOf would refuse an argument that is null.
		return new Input((arguments != null) ? Collections.unmodifiableList(arguments) : List.of(), List.copyOf(sent));
	}

	/**
	 * Returns the input of a reply that LangChain4j itself checks. Its request may be a
	 * reprompt, which quotes the rejected reply and can lack the question.
	 */
	public static Input of(OutputGuardrailRequest exchange) {
		InvocationContext invocation = exchange.requestParams().invocationContext();
		List<ChatMessage> sent = (exchange.chatRequest() != null) ? exchange.chatRequest().messages() : List.of();
		AugmentationResult retrieval = exchange.requestParams().augmentationResult();
		ChatMessage question = (retrieval != null) ? retrieval.chatMessage()
				: (invocation != null) ? invocation.originalUserMessage() : null;
		List<Object> arguments = (invocation != null) ? invocation.methodArguments() : null;
		if (question == null) {
			return of(arguments, sent);
		}
		ChatMemory memory = exchange.requestParams().chatMemory();
		List<ChatMessage> known = new ArrayList<>((memory != null) ? memory.messages() : List.of());
		if (!known.contains(question)) {
			known.add(question);
		}
		return of(arguments, known).withToolResultsOf(sent);
	}

	/**
	 * Returns this input, with the tool results that a later request adds to it.
	 */
	public Input withToolResultsOf(List<ChatMessage> later) {
		List<ChatMessage> added = later.stream()
			.filter((message) -> message instanceof ToolExecutionResultMessage && !this.messages.contains(message))
			.toList();
		return added.isEmpty() ? this
				: of(this.arguments, Stream.concat(this.messages.stream(), added.stream()).toList());
	}

	/** Returns the arguments of the service method. */
	public List<Object> arguments() {
		return this.arguments;
	}

	/** Returns the messages of the request. */
	public List<ChatMessage> messages() {
		return this.messages;
	}

	/**
	 * Returns what can be quoted. It is normalised once, however many replies are
	 * checked.
	 */
	SourceText text() {
		SourceText known = this.text;
		if (known == null) {
			known = SourceText.of(this.messages.stream()
				.flatMap(Input::quotable)
				.filter(TextContent.class::isInstance)
				.map((content) -> ((TextContent) content).text())
				.toList());
			this.text = known;
		}
		return known;
	}

	private static Stream<Content> quotable(ChatMessage message) {
		if (message instanceof UserMessage user) {
			return user.contents().stream();
		}
		return (message instanceof ToolExecutionResultMessage result) ? result.contents().stream() : Stream.empty();
	}

}
