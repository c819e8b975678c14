package io.github.jsonguardrail.internal.guard;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import io.github.jsonguardrail.internal.guard.grounding.Region;
import io.github.jsonguardrail.internal.guard.grounding.RegionIndex;
import io.github.jsonguardrail.internal.guard.grounding.ValueSearch;
import org.jspecify.annotations.Nullable;

/**
 * Collects the texts of one call: those of its first request, and the results of its
 * tools as they come. Each is read once, when a {@code @Verbatim} value first needs it.
 * Thread-safe, since the tools of a round may be checked side by side.
 */
final class CallTexts {

	/** An index costs about as much as so many searches of the whole input. */
	private static final int SEARCHES_BEFORE_INDEX = 16;

	private final Supplier<CallQuestion> questions;

	private @Nullable CallQuestion question;

	/** The first request, up to and including its last user message. */
	private List<ChatMessage> firstMessages = List.of();

	private @Nullable OpeningTexts opening;

	private final Set<ToolResult> knownResults = new HashSet<>();

	private final Queue<ToolResult> unreadResults = new ArrayDeque<>(0);

	private final List<Region> results = new ArrayList<>();

	private boolean resultsHaveMedia;

	private int toolSearches;

	private @Nullable RegionIndex toolIndex;

	CallTexts(Supplier<CallQuestion> questions) {
		this.questions = questions;
	}

	synchronized void noteRequest(List<ChatMessage> messages) {
		if (this.question != null) {
			latestResultsIn(messages).forEach(this::add);
			return;
		}
		this.question = this.questions.get();
		int end = lastIndexOf(UserMessage.class, messages) + 1;
		this.firstMessages = messages.subList(0, end);
		ToolResult.allIn(messages.subList(end, messages.size())).forEach(this::add);
	}

	/**
	 * Returns the results that follow the model's last message, unless that message is
	 * from an earlier turn. The rest of a request has been noted in earlier rounds.
	 */
	synchronized List<ToolResult> latestResultsIn(List<ChatMessage> messages) {
		int reply = lastIndexOf(AiMessage.class, messages);
		List<ChatMessage> latest = messages.subList(Math.max(reply, 0), messages.size());
		boolean earlierTurn = reply >= 0 && lastIndexOf(UserMessage.class, latest) >= 0
				&& this.firstMessages.contains(messages.get(reply));
		return earlierTurn ? List.of() : ToolResult.allIn(latest);
	}

	synchronized void add(ToolResult result) {
		if (this.knownResults.add(result)) {
			this.unreadResults.add(result);
		}
	}

	synchronized OpeningTexts opening() {
		if (this.opening == null) {
			this.opening = new OpeningTexts(Objects.requireNonNull(this.question, "The call has made no request"),
					this.firstMessages);
		}
		return this.opening;
	}

	/** Returns the sources in the order in which evidence prefers them. */
	synchronized List<Region> regions(boolean forTool) {
		readResults();
		List<Region> regions = new ArrayList<>(opening().ofThisCall(forTool));
		regions.addAll(this.results);
		regions.addAll(opening().ofEarlierTurns(forTool));
		return regions;
	}

	/** Looks for a tool's arguments, by an index once a call has had many. */
	synchronized void searchForTool(ValueSearch search) {
		readResults();
		RegionIndex index = this.toolIndex;
		if (index == null && ++this.toolSearches > SEARCHES_BEFORE_INDEX) {
			index = new RegionIndex(search);
			regions(true).forEach(index::add);
			this.toolIndex = index;
		}
		if (index != null && index.serves(search)) {
			index.run(search);
		}
		else {
			search.run(regions(true));
		}
	}

	synchronized boolean hasMedia(boolean forTool) {
		readResults();
		return this.resultsHaveMedia || opening().hasMedia(forTool);
	}

	private void readResults() {
		for (ToolResult result = this.unreadResults.poll(); result != null; result = this.unreadResults.poll()) {
			List<Region> regions = result.regions();
			this.results.addAll(regions);
			if (this.toolIndex != null) {
				regions.forEach(this.toolIndex::add);
			}
			this.resultsHaveMedia |= result.hasMedia();
		}
	}

	static int lastIndexOf(Class<? extends ChatMessage> type, List<ChatMessage> messages) {
		int index = messages.size() - 1;
		while (index >= 0 && !type.isInstance(messages.get(index))) {
			index--;
		}
		return index;
	}

}
