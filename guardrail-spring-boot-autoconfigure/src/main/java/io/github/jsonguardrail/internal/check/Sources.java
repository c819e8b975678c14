package io.github.jsonguardrail.internal.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import dev.langchain4j.data.document.Document;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.data.segment.TextSegment;
import io.github.jsonguardrail.internal.grounding.Region;
import io.github.jsonguardrail.internal.grounding.SourceText;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an {@link Input} that {@code @Verbatim} values may be taken from, and the
 * order in which evidence prefers them.
 */
final class Sources {

	/**
	 * The method's arguments that are texts, which a template may have put in the
	 * question.
	 */
	private final List<String> arguments = new ArrayList<>();

	/** The texts of the last user message, or else the declared sources. */
	private final List<Region> question = new ArrayList<>();

	/** The results of the tools that ran in this call. */
	private final List<Region> toolResults = new ArrayList<>();

	/** The user messages and tool results of earlier calls. */
	private final List<Region> history = new ArrayList<>();

	private boolean hasMedia;

	private Sources() {
	}

	/** Returns the user messages and tool results of a request. */
	static Sources of(List<Object> arguments, List<ChatMessage> messages) {
		Sources sources = new Sources();
		partsOf(arguments).filter(String.class::isInstance).forEach((text) -> sources.arguments.add((String) text));
		int question = lastUserMessage(messages);
		for (int i = 0; i < messages.size(); i++) {
			sources.add(messages.get(i),
					(i < question) ? sources.history : (i == question) ? sources.question : sources.toolResults);
		}
		return sources;
	}

	/** Returns what a method declares as its sources, and this call's tool results. */
	static Sources declared(List<Object> declared, List<ChatMessage> messages) {
		Sources sources = new Sources();
		partsOf(declared).forEach((part) -> {
			if (part instanceof Content) {
				sources.hasMedia = true;
			}
			else {
				sources.question.add(Region.of(SourceText.of(part.toString())));
			}
		});
		messages.subList(lastUserMessage(messages) + 1, messages.size())
			.forEach((message) -> sources.add(message, sources.toolResults));
		return sources;
	}

	private static int lastUserMessage(List<ChatMessage> messages) {
		int index = messages.size() - 1;
		while (index >= 0 && !(messages.get(index) instanceof UserMessage)) {
			index--;
		}
		return index;
	}

	/** Takes an argument apart into strings, media, and objects of any other class. */
	private static Stream<Object> partsOf(@Nullable Object argument) {
		if (argument instanceof Collection<?> elements) {
			return elements.stream().flatMap(Sources::partsOf);
		}
		if (argument instanceof Object[] elements) {
			return Stream.of(elements).flatMap(Sources::partsOf);
		}
		if (argument instanceof Optional<?> optional) {
			return partsOf(optional.orElse(null));
		}
		if (argument instanceof UserMessage message) {
			return partsOf(message.contents());
		}
		if (argument instanceof TextContent content) {
			return Stream.of(content.text());
		}
		if (argument instanceof Document document) {
			return Stream.of(document.text());
		}
		if (argument instanceof TextSegment segment) {
			return Stream.of(segment.text());
		}
		return Stream.ofNullable((argument instanceof CharSequence text) ? text.toString() : argument);
	}

	private void add(ChatMessage message, List<Region> regions) {
		for (Content content : contentsOf(message)) {
			if (content instanceof TextContent text) {
				regions.add(Region.of((message instanceof UserMessage) ? SourceText.of(text.text())
						: SourceText.ofToolResult(text.text())));
			}
			else {
				this.hasMedia = true;
			}
		}
	}

	private static List<Content> contentsOf(ChatMessage message) {
		if (message instanceof UserMessage user) {
			return user.contents();
		}
		return (message instanceof ToolExecutionResultMessage result && !isError(result)) ? result.contents()
				: List.of();
	}

	/** An error is no source, since it often echoes the model's own argument. */
	private static boolean isError(ToolExecutionResultMessage result) {
		return Boolean.TRUE.equals(result.isError())
				|| (result.hasSingleText() && result.text().startsWith(Input.REJECTED_TOOL_CALL));
	}

	/** Returns whether the model was also given an image, audio, a video or a PDF. */
	boolean hasMedia() {
		return this.hasMedia;
	}

	/**
	 * Returns where to search. Evidence comes from this call where it can, and from an
	 * argument rather than from the template around it.
	 * @param forEvidence whether it is worth finding the arguments in the question
	 */
	List<Region> regions(boolean forEvidence) {
		List<Region> regions = new ArrayList<>();
		List<Region> lastResorts = new ArrayList<>();
		for (Region text : this.question) {
			List<Region> arguments = forEvidence ? text.locate(this.arguments) : List.of();
			if (arguments.isEmpty()) {
				regions.add(text);
			}
			else {
				regions.addAll(arguments);
				lastResorts.add(text);
			}
		}
		regions.addAll(this.toolResults);
		lastResorts.addAll(this.history);
		lastResorts.forEach((text) -> regions.add(text.asLastResort()));
		return regions;
	}

}
