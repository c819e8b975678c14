package io.github.jsonguardrail.internal.guard.grounding;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import dev.langchain4j.data.document.Document;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.input.structured.StructuredPromptProcessor;
import org.jspecify.annotations.Nullable;

/** The texts that an argument holds, and whether it also holds media. */
final class ArgumentParts {

	private final Set<String> texts = new LinkedHashSet<>();

	private boolean hasMedia;

	ArgumentParts(@Nullable Object argument) {
		add(argument);
	}

	/** Returns each text once. None is blank. */
	List<String> texts() {
		return List.copyOf(this.texts);
	}

	boolean hasMedia() {
		return this.hasMedia;
	}

	private void add(@Nullable Object argument) {
		if (argument instanceof Collection<?> elements) {
			elements.forEach(this::add);
		}
		else if (argument instanceof Map<?, ?> map) {
			add(map.values());
			add(map.keySet());
		}
		else if (argument instanceof Optional<?> optional) {
			optional.ifPresent(this::add);
		}
		else if (argument instanceof UserMessage message) {
			add(message.contents());
		}
		else if (argument instanceof TextContent content) {
			addText(content.text());
		}
		else if (argument instanceof Content || argument instanceof byte[]) {
			this.hasMedia = true;
		}
		else if (argument instanceof Document document) {
			addText(document.text());
		}
		else if (argument instanceof TextSegment segment) {
			addText(segment.text());
		}
		else if (argument != null) {
			addOther(argument);
		}
	}

	private void addOther(Object argument) {
		MessageTemplate template = MessageTemplate.ofClass(argument.getClass());
		if (template != null) {
			add(MessageTemplate.argumentsIn(StructuredPromptProcessor.toPrompt(argument).text(), List.of(template)));
		}
		else if (argument.getClass().isArray()) {
			for (int i = 0; i < Array.getLength(argument); i++) {
				add(Array.get(argument, i));
			}
		}
		else {
			addText(argument.toString());
		}
	}

	private void addText(@Nullable String text) {
		if (text != null && !text.isBlank()) {
			this.texts.add(text);
		}
	}

}
