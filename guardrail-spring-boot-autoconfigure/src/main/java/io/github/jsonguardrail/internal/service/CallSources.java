package io.github.jsonguardrail.internal.service;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.internal.CompletableFutureUtils;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.invocation.LangChain4jManaged;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.observability.api.event.RetrievalAugmentedEvent;
import dev.langchain4j.rag.AugmentationRequest;
import dev.langchain4j.rag.AugmentationResult;
import dev.langchain4j.rag.RetrievalAugmentor;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserName;
import dev.langchain4j.service.V;
import io.github.jsonguardrail.Source;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.guard.grounding.AugmentedMessage;
import io.github.jsonguardrail.internal.guard.grounding.CallQuestion;
import io.github.jsonguardrail.internal.guard.grounding.MessageTemplate;
import org.jspecify.annotations.Nullable;

/**
 * Knows what the questions of one service are made from: its methods' parameters and
 * templates, and what is retrieved for each call.
 */
public final class CallSources {

	/** The types of the parameters that steer a call, and are no part of its prompt. */
	private static final List<Class<?>> PLUMBING = List.of(InvocationParameters.class, ChatRequestParameters.class,
			LangChain4jManaged.class);

	private final Map<Method, QuotedParameters> parameters = new HashMap<>();

	private final List<MessageTemplate> templates = new ArrayList<>();

	/**
	 * Retrieval comes before a call's first request, and a stream may never be started.
	 * So the segments are kept only as long as something else refers to the call's id.
	 */
	private final Map<UUID, List<Content>> retrieved = Collections.synchronizedMap(new WeakHashMap<>());

	/** Reads a service, and has it mark what its retrieval adds to chat memory. */
	CallSources(AiServiceContext context) {
		if (context.retrievalAugmentor != null && context.hasChatMemory()
				&& context.storeRetrievedContentInChatMemory) {
			context.retrievalAugmentor = new MarkingAugmentor(context.retrievalAugmentor);
		}
		for (Method method : context.aiServiceClass.getMethods()) {
			List<Integer> marked = markedIn(method);
			this.parameters.put(method, new QuotedParameters(
					marked.isEmpty() ? indexesOf(method, CallSources::mayReachPrompt) : marked, !marked.isEmpty()));
			Stream
				.concat(Stream.ofNullable(templateOf(method)),
						Stream.of(method.getParameterTypes()).map(MessageTemplate::ofClass))
				.filter(Objects::nonNull)
				.forEach(this.templates::add);
		}
	}

	/** Returns the indexes of a method's {@link Source} parameters. */
	public static List<Integer> markedIn(Method method) {
		return indexesOf(method, (parameter) -> parameter.isAnnotationPresent(Source.class));
	}

	private static List<Integer> indexesOf(Method method, Predicate<Parameter> filter) {
		Parameter[] all = method.getParameters();
		return IntStream.range(0, all.length).filter((i) -> filter.test(all[i])).boxed().toList();
	}

	private static boolean mayReachPrompt(Parameter parameter) {
		if (parameter.isAnnotationPresent(MemoryId.class) || parameter.isAnnotationPresent(UserName.class)) {
			return parameter.isAnnotationPresent(V.class);
		}
		return PLUMBING.stream().noneMatch((type) -> type.isAssignableFrom(parameter.getType()));
	}

	/** Reads a template as LangChain4j does, which also reports one that is missing. */
	private static @Nullable MessageTemplate templateOf(Method method) {
		dev.langchain4j.service.UserMessage message = method.getAnnotation(dev.langchain4j.service.UserMessage.class);
		if (message == null) {
			return null;
		}
		String resource = message.fromResource();
		if (resource.isBlank()) {
			return MessageTemplate.of(String.join(message.delimiter(), message.value()));
		}
		Class<?> owner = method.getDeclaringClass();
		String name = (owner.getResource(resource) != null) ? resource : "/" + resource;
		try (InputStream text = owner.getResourceAsStream(name)) {
			return (text != null) ? MessageTemplate.of(new String(text.readAllBytes(), Charset.defaultCharset()))
					: null;
		}
		catch (IOException ex) {
			throw new UncheckedIOException("Cannot read the template " + resource + " of " + method, ex);
		}
	}

	void note(RetrievalAugmentedEvent event) {
		this.retrieved.put(event.invocationContext().invocationId(), event.contents());
	}

	/** Returns the input of a call. It has no reference to the invocation. */
	Input inputOf(InvocationContext invocation, MethodTable methods) {
		List<Object> arguments = invocation.methodArguments();
		QuotedParameters quoted = this.parameters.get(methods.methodOf(invocation));
		List<Object> quotable = (quoted != null) ? quoted.indexes().stream().map(arguments::get).toList() : arguments;
		if (quoted != null && quoted.marked()) {
			return Input.ofCall(arguments, invocation.chatMemoryId(),
					() -> new CallQuestion(quotable, null, List.of(), this.templates, false));
		}
		UUID id = invocation.invocationId();
		UserMessage original = invocation.originalUserMessage();
		boolean hasMemoryId = CallQuestion.hasMemoryId(invocation);
		return Input.ofCall(arguments, invocation.chatMemoryId(), () -> new CallQuestion(quotable, original,
				this.retrieved.getOrDefault(id, List.of()), this.templates, hasMemoryId));
	}

	void callEnded(UUID id) {
		this.retrieved.remove(id);
	}

	/**
	 * The parameters of a method whose arguments may be quoted.
	 *
	 * @param indexes their places
	 * @param marked whether they have {@link Source}
	 */
	private record QuotedParameters(List<Integer> indexes, boolean marked) {
	}

	/** Marks the question within the message that retrieval makes of it. */
	private record MarkingAugmentor(RetrievalAugmentor delegate) implements RetrievalAugmentor {

		@Override
		public AugmentationResult augment(AugmentationRequest request) {
			return mark(request, this.delegate.augment(request));
		}

		@Override
		public CompletableFuture<AugmentationResult> augmentAsync(AugmentationRequest request) {
			CompletableFuture<AugmentationResult> retrieval = this.delegate.augmentAsync(request);
			CompletableFuture<AugmentationResult> marked = retrieval.thenApply((result) -> mark(request, result));
			CompletableFutureUtils.propagateCancellation(marked, retrieval);
			return marked;
		}

		private static AugmentationResult mark(AugmentationRequest request, AugmentationResult result) {
			if (request.chatMessage() instanceof UserMessage question
					&& result.chatMessage() instanceof UserMessage augmented) {
				UserMessage marked = AugmentedMessage.mark(question, augmented);
				return marked.equals(augmented) ? result : new AugmentationResult(marked, result.contents());
			}
			return result;
		}

	}

}
