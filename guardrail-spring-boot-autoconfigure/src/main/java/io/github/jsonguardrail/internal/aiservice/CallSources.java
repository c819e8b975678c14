package io.github.jsonguardrail.internal.aiservice;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.observability.api.event.RetrievalAugmentedEvent;
import io.github.jsonguardrail.Source;
import io.github.jsonguardrail.internal.check.Input;

/**
 * Knows what the calls of one service may quote, where a method narrows that with
 * {@link Source} parameters.
 */
public final class CallSources {

	/** The indexes of the marked parameters, for each method that has any. */
	private final Map<Method, List<Integer>> marked = new HashMap<>();

	/**
	 * Retrieval comes before a call's first request, and a stream may never be started.
	 * So the texts are kept only as long as something else refers to the call's id.
	 */
	private final Map<UUID, List<String>> retrieved = Collections.synchronizedMap(new WeakHashMap<>());

	CallSources(Class<?> service) {
		for (Method method : service.getMethods()) {
			List<Integer> indexes = markedIn(method);
			if (!indexes.isEmpty()) {
				this.marked.put(method, indexes);
			}
		}
	}

	/** Returns the indexes of a method's {@link Source} parameters. */
	public static List<Integer> markedIn(Method method) {
		Parameter[] parameters = method.getParameters();
		return IntStream.range(0, parameters.length)
			.filter((i) -> parameters[i].isAnnotationPresent(Source.class))
			.boxed()
			.toList();
	}

	void note(RetrievalAugmentedEvent event) {
		if (!this.marked.isEmpty()) {
			this.retrieved.put(event.invocationContext().invocationId(),
					event.contents().stream().map((content) -> content.textSegment().text()).toList());
		}
	}

	/**
	 * Returns what makes a call's input from the messages of one of its requests. The
	 * function has no reference to the invocation.
	 */
	Function<List<ChatMessage>, Input> inputsOf(InvocationContext invocation, MethodTable methods) {
		List<Object> arguments = invocation.methodArguments();
		List<Integer> indexes = this.marked.isEmpty() ? null : this.marked.get(methods.methodOf(invocation));
		if (indexes == null) {
			return (messages) -> Input.of(arguments, messages);
		}
		List<Object> sources = indexes.stream().map(arguments::get).toList();
		UUID id = invocation.invocationId();
		return (messages) -> Input.of(arguments, messages)
			.restrictedTo(sources, this.retrieved.getOrDefault(id, List.of()));
	}

	void callEnded(UUID id) {
		if (!this.marked.isEmpty()) {
			this.retrieved.remove(id);
		}
	}

}
