package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;

/**
 * Sorts the texts of a call's first request by where they came from. A template's own
 * words, the system message and the model's messages are left out.
 */
final class OpeningTexts {

	/**
	 * A long argument is looked for by a prefix of this length, and then compared whole.
	 */
	private static final int PREFIX_LENGTH = 256;

	/**
	 * An argument whose prefix misleads this often is given up, which keeps the time
	 * linear.
	 */
	private static final int MAX_TRIES = 100;

	private final CallQuestion question;

	private final Set<String> arguments = new LinkedHashSet<>();

	/** The arguments, and what else the model was asked in this call. */
	private final List<Region> asked = new ArrayList<>();

	private final List<Region> retrieved = new ArrayList<>();

	/** The questions and tool results of earlier turns. */
	private final List<Region> earlier = new ArrayList<>();

	private final List<Region> retrievedEarlier = new ArrayList<>();

	private boolean hasMedia;

	private boolean earlierHasMedia;

	/**
	 * Sorts the texts.
	 * @param messages the request, up to and including its last user message
	 */
	OpeningTexts(CallQuestion question, List<ChatMessage> messages) {
		this.question = question;
		ArgumentParts given = new ArgumentParts(question.arguments());
		UserMessage original = question.original();
		int last = messages.size() - 1;
		if (original != null && last >= 0 && messages.get(last) instanceof UserMessage sent) {
			addArgumentsInPrompt(given.texts(), original, sent, messages);
			this.hasMedia = new ArgumentParts(sent).hasMedia();
		}
		else {
			this.arguments.addAll(given.texts());
			this.hasMedia = given.hasMedia();
		}
		this.asked.addAll(0, regionsOf(List.copyOf(this.arguments)));
		this.retrieved
			.addAll(regionsOf(question.retrieved().stream().map((content) -> content.textSegment().text()).toList()));
		addEarlierTurns(messages.subList(0, Math.max(last, 0)));
	}

	/**
	 * Adds the arguments that the model saw. If it saw none, or an input guardrail has
	 * rewritten one, the message that was sent counts too, less its template's words.
	 */
	private void addArgumentsInPrompt(List<String> given, UserMessage original, UserMessage sent,
			List<ChatMessage> messages) {
		AugmentedMessage split = AugmentedMessage.of(sent);
		List<String> prompt = new ArrayList<>(split.asked().isEmpty() ? split.retrieved() : split.asked());
		messages.stream()
			.filter(SystemMessage.class::isInstance)
			.forEach((message) -> prompt.add(((SystemMessage) message).text()));
		Set<String> seen = occurring(given, prompt);
		given.stream().filter(seen::contains).forEach(this.arguments::add);
		List<String> unseen = given.stream().filter((text) -> !seen.contains(text)).toList();
		if (seen.isEmpty() || !occurring(unseen, new ArgumentParts(original).texts()).isEmpty()) {
			this.asked.addAll(withoutTemplate(split.asked()));
		}
	}

	/**
	 * Returns those of some parts that stand in one of the texts, character for
	 * character.
	 */
	private static Set<String> occurring(List<String> parts, List<String> texts) {
		Set<String> found = new HashSet<>(texts);
		found.retainAll(new HashSet<>(parts));
		List<String> others = parts.stream().filter((part) -> !found.contains(part)).toList();
		PhraseSearch search = new PhraseSearch(
				others.stream().map((part) -> part.substring(0, Math.min(part.length(), PREFIX_LENGTH))).toList());
		int[] tries = new int[others.size()];
		for (String text : texts) {
			search.scan(text, 0, text.length(), (part, start) -> {
				if (!text.startsWith(others.get(part), start)) {
					return ++tries[part] < MAX_TRIES;
				}
				found.add(others.get(part));
				return false;
			});
		}
		return found;
	}

	private void addEarlierTurns(List<ChatMessage> messages) {
		for (ChatMessage message : messages) {
			if (message instanceof UserMessage user) {
				AugmentedMessage split = AugmentedMessage.of(user);
				this.earlier.addAll(withoutTemplate(split.asked()));
				this.retrievedEarlier.addAll(regionsOf(split.retrieved()));
				this.earlierHasMedia |= new ArgumentParts(user).hasMedia();
			}
		}
		for (ToolResult result : ToolResult.allIn(messages)) {
			this.earlier.addAll(result.regions());
			this.earlierHasMedia |= result.hasMedia();
		}
		this.earlier.replaceAll(Region::asLastResort);
		this.retrievedEarlier.replaceAll(Region::asLastResort);
	}

	private List<Region> withoutTemplate(List<String> texts) {
		return regionsOf(texts.stream()
			.flatMap((text) -> MessageTemplate.argumentsIn(text, this.question.templates()).stream())
			.filter((text) -> !this.arguments.contains(text))
			.toList());
	}

	private static List<Region> regionsOf(List<String> texts) {
		return texts.stream().filter((text) -> !text.isBlank()).map(SourceText::of).map(Region::of).toList();
	}

	/** Returns the sources that this call brought, which evidence prefers. */
	List<Region> ofThisCall(boolean forTool) {
		return forTool ? this.asked : Stream.concat(this.asked.stream(), this.retrieved.stream()).toList();
	}

	List<Region> ofEarlierTurns(boolean forTool) {
		if (forTool) {
			return this.earlier;
		}
		return this.question.quotesEarlierTurns()
				? Stream.concat(this.earlier.stream(), this.retrievedEarlier.stream()).toList() : List.of();
	}

	boolean hasMedia(boolean forTool) {
		return this.hasMedia || (this.earlierHasMedia && (forTool || this.question.quotesEarlierTurns()));
	}

	boolean isArgument(String text) {
		return this.arguments.contains(text);
	}

}
