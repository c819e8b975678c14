package io.github.jsonguardrail.internal.guard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.rag.AugmentationResult;
import io.github.jsonguardrail.ToolCall;
import io.github.jsonguardrail.internal.guard.grounding.CallQuestion;
import io.github.jsonguardrail.internal.guard.grounding.CallTexts;
import org.jspecify.annotations.Nullable;

/**
 * What a model was given to answer from, in one round of a call. The starter's own
 * outline and reprompts are no part of it. The inputs of a call's rounds share its
 * {@link CallTexts}, so a text stays a source after a window of memory has dropped it.
 */
public final class Input {

	/**
	 * The input where none is known. No quotation can be checked against it.
	 */
	public static final Input UNKNOWN = of(List.of(), List.of());

	/**
	 * The attribute of a tool result that the starter has worded, such as a rejection. No
	 * value may be taken from such a result.
	 */
	public static final String NO_SOURCE = CallTexts.NO_SOURCE;

	private final List<Object> arguments;

	private final @Nullable Object memoryId;

	private final Supplier<List<ToolCall>> acceptedCalls;

	private final List<ChatMessage> messages;

	private final CallTexts texts;

	/** Whether a tool's arguments are checked, and not an answer. */
	private final boolean forTool;

	private Input(List<Object> arguments, @Nullable Object memoryId, Supplier<List<ToolCall>> acceptedCalls,
			List<ChatMessage> messages, CallTexts texts, boolean forTool) {
		this.arguments = arguments;
		this.memoryId = memoryId;
		this.acceptedCalls = acceptedCalls;
		this.messages = messages;
		this.texts = texts;
		this.forTool = forTool;
	}

	/**
	 * Returns the input of a service's call, before its first request.
	 * @param question is asked once, at the first request, when retrieval has ended
	 */
	public static Input ofCall(@Nullable List<Object> arguments, @Nullable Object memoryId,
			Supplier<CallQuestion> question) {
		// An argument may be null, which List.copyOf does not allow.
		return new Input((arguments != null) ? Collections.unmodifiableList(arguments) : List.of(), memoryId, List::of,
				List.of(), new CallTexts(question), false);
	}

	/** Returns the input of a request to a plain model. */
	public static Input of(@Nullable List<Object> arguments, List<ChatMessage> sent) {
		return ofCall(arguments, null, () -> CallQuestion.ofRequest(sent)).withMessages(sent);
	}

	/**
	 * Returns the input of a reply that LangChain4j itself checks. Its request may be a
	 * reprompt, which quotes the rejected reply and can lack the question.
	 */
	public static Input of(OutputGuardrailRequest exchange) {
		GuardrailRequestParams parameters = exchange.requestParams();
		InvocationContext invocation = parameters.invocationContext();
		List<ChatMessage> sent = (exchange.chatRequest() != null) ? exchange.chatRequest().messages() : List.of();
		UserMessage original = (invocation != null) ? invocation.originalUserMessage() : null;
		AugmentationResult retrieval = parameters.augmentationResult();
		ChatMessage question = (retrieval != null) ? retrieval.chatMessage() : original;
		if (invocation == null || question == null) {
			return of((invocation != null) ? invocation.methodArguments() : null, sent);
		}
		ChatMemory memory = parameters.chatMemory();
		List<ChatMessage> known = new ArrayList<>((memory != null) ? memory.messages() : List.of());
		if (!known.contains(question) && !known.contains(original)) {
			known.add(question);
		}
		return ofCall(invocation.methodArguments(), invocation.chatMemoryId(), () -> CallQuestion.of(parameters))
			.withMessages(known)
			.withResultsAfterQuestion(sent);
	}

	/** Returns the input of the call's next request. */
	public Input withMessages(List<ChatMessage> request) {
		List<ChatMessage> copy = Collections.unmodifiableList(new ArrayList<>(request));
		this.texts.noteRequest(copy);
		return new Input(this.arguments, this.memoryId, this.acceptedCalls, copy, this.texts, this.forTool);
	}

	/**
	 * Returns the input of a request that a guardrail of the user's has reworded. Only
	 * its new tool results count.
	 */
	public Input withToolResultsOf(List<ChatMessage> reprompt) {
		return isKnown() ? withToolResults(this.texts.noteLatestResults(reprompt)) : this;
	}

	private Input withResultsAfterQuestion(List<ChatMessage> request) {
		return withToolResults(this.texts.noteResultsAfterQuestion(request));
	}

	private Input withToolResults(List<ToolExecutionResultMessage> results) {
		List<ChatMessage> all = new ArrayList<>(this.messages);
		Set<ChatMessage> known = new HashSet<>(all);
		results.stream().filter(known::add).forEach(all::add);
		return new Input(this.arguments, this.memoryId, this.acceptedCalls, Collections.unmodifiableList(all),
				this.texts, this.forTool);
	}

	/** Returns this input as a tool's arguments may quote it. */
	public Input forTool() {
		return new Input(this.arguments, this.memoryId, this.acceptedCalls, this.messages, this.texts, true);
	}

	/** Returns the arguments of the service method. */
	public List<Object> arguments() {
		return this.arguments;
	}

	/** Returns this input with a way to ask for the tool calls accepted so far. */
	public Input withAcceptedCalls(Supplier<List<ToolCall>> calls) {
		return new Input(this.arguments, this.memoryId, calls, this.messages, this.texts, this.forTool);
	}

	public List<ToolCall> acceptedCalls() {
		return this.acceptedCalls.get();
	}

	/** Returns the id of the call's chat memory, or null on a plain model. */
	public @Nullable Object memoryId() {
		return this.memoryId;
	}

	/** Returns the messages of the request. */
	public List<ChatMessage> messages() {
		return this.messages;
	}

	/**
	 * Returns what this call asks about: its arguments, or where it has none, its last
	 * user message.
	 */
	public List<String> askedTexts() {
		return this.arguments.isEmpty() ? this.texts.lastQuestion() : this.texts.asked();
	}

	/** Returns whether there is anything to check a value against. */
	public boolean isKnown() {
		return !this.messages.isEmpty();
	}

	/** Returns the texts that {@code @Verbatim} values may be taken from. */
	CallTexts texts() {
		return this.texts;
	}

	boolean isForTool() {
		return this.forTool;
	}

}
