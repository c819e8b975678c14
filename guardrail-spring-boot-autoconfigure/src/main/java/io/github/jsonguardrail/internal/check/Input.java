package io.github.jsonguardrail.internal.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.rag.AugmentationResult;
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

	/**
	 * Begins the result of a tool call that was rejected. It marks that result as an
	 * error also after a memory store has dropped the flag.
	 */
	public static final String REJECTED_TOOL_CALL = "Error: this call was rejected, and the tool did not run.";

	private final List<Object> arguments;

	private final List<ChatMessage> messages;

	/**
	 * The {@code @Source} arguments and retrieved texts, or null where none is declared.
	 */
	private final @Nullable List<Object> declaredSources;

	private volatile @Nullable Sources sources;

	private Input(List<Object> arguments, List<ChatMessage> messages, @Nullable List<Object> declaredSources) {
		this.arguments = arguments;
		this.messages = messages;
		this.declaredSources = declaredSources;
	}

	public static Input of(@Nullable List<Object> arguments, List<ChatMessage> sent) {
		// List.copyOf would refuse an argument that is null.
		return new Input((arguments != null) ? Collections.unmodifiableList(arguments) : List.of(), List.copyOf(sent),
				null);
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
		return added.isEmpty() ? this : new Input(this.arguments,
				Stream.concat(this.messages.stream(), added.stream()).toList(), this.declaredSources);
	}

	/**
	 * Returns this input for a method that has {@code @Source} parameters. A
	 * {@code @Verbatim} value must then be in one of their arguments, in a retrieved
	 * segment, or in a tool result of this call, which is one after the last user
	 * message. Rules still see all the arguments and messages, and
	 * {@link #withToolResultsOf} keeps the restriction.
	 * @param sourceArguments the arguments of those parameters, as the caller gave them.
	 * Each may be null, a text, a {@code Content} such as an image, a
	 * {@code UserMessage}, a {@code Document}, a {@code TextSegment}, or a collection,
	 * array or {@code Optional} of these. Anything else counts as its {@code toString()}.
	 * @param retrieved the text of each segment that was retrieved for this call
	 */
	public Input restrictedTo(List<? extends @Nullable Object> sourceArguments, List<String> retrieved) {
		return new Input(this.arguments, this.messages,
				Stream.<@Nullable Object>concat(sourceArguments.stream(), retrieved.stream())
					.filter(Objects::nonNull)
					.toList());
	}

	/** Returns the arguments of the service method. */
	public List<Object> arguments() {
		return this.arguments;
	}

	/** Returns the messages of the request. */
	public List<ChatMessage> messages() {
		return this.messages;
	}

	/** Returns whether there is anything to check a value against. */
	boolean isKnown() {
		return !this.messages.isEmpty() || this.declaredSources != null;
	}

	/**
	 * Returns what values may be taken from. It is normalised once, however many replies
	 * are checked.
	 */
	Sources sources() {
		Sources known = this.sources;
		if (known == null) {
			known = (this.declaredSources != null) ? Sources.declared(this.declaredSources, this.messages)
					: Sources.of(this.arguments, this.messages);
			this.sources = known;
		}
		return known;
	}

}
