package io.github.jsonguardrail.internal.guard.grounding;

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
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import org.jspecify.annotations.Nullable;

/**
 * Collects the texts of one call: those of its first request, and the results of its
 * tools as they come. Each is read once, when a {@code @Verbatim} value first needs it.
 * Thread-safe, since the tools of a round may be checked side by side.
 * <p>
 * Where a method takes {@code forTool}, that says whether the values are a tool's
 * arguments. Those may quote earlier turns, and nothing that was retrieved.
 */
public final class CallTexts {

	/** The attribute that marks a tool result from which no value may be taken. */
	public static final String NO_SOURCE = "guardrail.no-source";

	/** An index costs about as much as this many searches of the whole input. */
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

	public CallTexts(Supplier<CallQuestion> questions) {
		this.questions = questions;
	}

	/**
	 * Takes in all of the call's first request, and the new tool results of a later one.
	 */
	public synchronized void noteRequest(List<ChatMessage> messages) {
		if (this.question != null) {
			noteLatestResults(messages);
			return;
		}
		this.question = this.questions.get();
		this.firstMessages = messages.subList(0, lastIndexOf(UserMessage.class, messages) + 1);
		noteResultsAfterQuestion(messages);
	}

	/** Takes in the tool results that follow the last user message, and returns them. */
	public synchronized List<ToolExecutionResultMessage> noteResultsAfterQuestion(List<ChatMessage> messages) {
		return noteResults(messages.subList(lastIndexOf(UserMessage.class, messages) + 1, messages.size()));
	}

	/**
	 * Takes in the tool results that follow the model's last message, and returns them.
	 * There are none if that message is from an earlier turn. The rest of a request has
	 * been noted in earlier rounds.
	 */
	public synchronized List<ToolExecutionResultMessage> noteLatestResults(List<ChatMessage> messages) {
		int reply = lastIndexOf(AiMessage.class, messages);
		List<ChatMessage> latest = messages.subList(Math.max(reply, 0), messages.size());
		boolean earlierTurn = reply >= 0 && lastIndexOf(UserMessage.class, latest) >= 0
				&& this.firstMessages.contains(messages.get(reply));
		return earlierTurn ? List.of() : noteResults(latest);
	}

	private List<ToolExecutionResultMessage> noteResults(List<ChatMessage> messages) {
		List<ToolResult> found = ToolResult.allIn(messages);
		found.stream().filter(this.knownResults::add).forEach(this.unreadResults::add);
		return found.stream().map(ToolResult::message).toList();
	}

	/** Looks for the values of a search. */
	public void search(ValueSearch search, boolean forTool) {
		if (forTool && !search.isForEvidence()) {
			searchForTool(search);
		}
		else {
			search.run(regions(forTool));
		}
	}

	/** Returns how many characters a search may have to read. */
	public long length(boolean forTool) {
		return Region.lengthOf(regions(forTool));
	}

	/** Returns whether a text is one that the caller gave as an argument. */
	public boolean isArgument(String text) {
		return opening().isArgument(text);
	}

	/** Returns the arguments, without a template's words or retrieved text. */
	public List<String> asked() {
		return opening().ofThisCall(true).stream().map((region) -> region.text().original()).toList();
	}

	/** Returns the first request's last user message, without retrieved text. */
	public synchronized List<String> lastQuestion() {
		return this.firstMessages.isEmpty() ? List.of()
				: AugmentedMessage.of((UserMessage) this.firstMessages.get(this.firstMessages.size() - 1)).asked();
	}

	private synchronized OpeningTexts opening() {
		if (this.opening == null) {
			this.opening = new OpeningTexts(Objects.requireNonNull(this.question, "The call has made no request"),
					this.firstMessages);
		}
		return this.opening;
	}

	/** Returns the sources in the order in which evidence prefers them. */
	private synchronized List<Region> regions(boolean forTool) {
		readResults();
		List<Region> regions = new ArrayList<>(opening().ofThisCall(forTool));
		regions.addAll(this.results);
		regions.addAll(opening().ofEarlierTurns(forTool));
		return regions;
	}

	/** Looks for a tool's arguments, by an index once a call has had many. */
	private synchronized void searchForTool(ValueSearch search) {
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

	/** Returns whether the model was also given an image, audio, a video or a PDF. */
	public synchronized boolean hasMedia(boolean forTool) {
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

	private static int lastIndexOf(Class<? extends ChatMessage> type, List<ChatMessage> messages) {
		int index = messages.size() - 1;
		while (index >= 0 && !type.isInstance(messages.get(index))) {
			index--;
		}
		return index;
	}

}
