package io.github.jsonguardrail.internal.service;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.exception.AsyncNotSupportedException;
import dev.langchain4j.internal.Exceptions;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.service.memory.ChatMemoryService;
import io.github.jsonguardrail.internal.call.CallRecord;
import io.github.jsonguardrail.internal.call.tool.ToolHistory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands in for the memories of a service that has tools, so that providers accept each
 * conversation however its last call ended.
 */
final class MendingMemoryService extends ChatMemoryService {

	private static final Logger logger = LoggerFactory.getLogger(MendingMemoryService.class);

	/** How long the next question waits for a store that has not finished a write. */
	private static final long PATIENCE_SECONDS = 5;

	private static final CompletableFuture<Void> WHOLE = CompletableFuture.completedFuture(null);

	/** The memories that a call has left open and that are being closed, by their ids. */
	private final Map<Object, CompletableFuture<Void>> closing = new ConcurrentHashMap<>();

	private final ChatMemoryService memories;

	private final ToolHistory history;

	private final InvocationTracker calls;

	MendingMemoryService(ChatMemoryService memories, ToolHistory history, InvocationTracker calls) {
		super(memories::getOrCreateChatMemory);
		this.memories = memories;
		this.history = history;
		this.calls = calls;
	}

	@Override
	public ChatMemory getOrCreateInvocationChatMemory(InvocationContext invocation) {
		return new CallMemory(this.memories.getOrCreateInvocationChatMemory(invocation), invocation, this);
	}

	ToolHistory history() {
		return this.history;
	}

	InvocationTracker calls() {
		return this.calls;
	}

	/**
	 * Returns a future that completes once no ended call is still writing to a memory.
	 */
	CompletableFuture<Void> whenWhole(Object memoryId) {
		return this.closing.getOrDefault(memoryId, WHOLE);
	}

	/**
	 * Gives a result to each tool call that a failed or cancelled call has left without
	 * one. That is done before this method returns, unless a write of the call's is in
	 * progress. It then follows that write, and the next question waits for both.
	 */
	@SuppressWarnings("FutureReturnValueIgnored") // Each outcome completes "closed".
	void close(CallRecord call, Object memoryId) {
		CompletableFuture<Void> turn = call.memoryWrites().take();
		boolean waits = !turn.isDone();
		CompletableFuture<Void> closed = new CompletableFuture<>();
		this.closing.put(memoryId, closed);
		closed.thenRun(() -> this.closing.remove(memoryId, closed));
		turn.thenCompose((taken) -> call.rounds().replyCalls().isAnyStored() ? mend(call, memoryId, waits) : WHOLE)
			.whenComplete((done, error) -> {
				if (error != null) {
					// The message of a store's exception may quote the conversation.
					logger.warn("A tool call may have no result in chat memory, whose store threw {}",
							Exceptions.unwrapCompletionException(error).getClass().getName());
				}
				call.memoryWrites().end();
				closed.complete(null);
			});
		closed.completeOnTimeout(null, PATIENCE_SECONDS, TimeUnit.SECONDS);
	}

	/**
	 * Closes a memory.
	 * @param avoidBlocking whether this may be the thread of an asynchronous store
	 */
	private CompletableFuture<Void> mend(CallRecord call, Object memoryId, boolean avoidBlocking) {
		ChatMemory memory = this.memories.getOrCreateChatMemory(memoryId);
		if (!avoidBlocking) {
			List<ChatMessage> stored = memory.messages();
			List<ChatMessage> whole = this.history.close(stored, call.runs());
			if (!whole.equals(stored)) {
				memory.set(whole);
			}
			return WHOLE;
		}
		return WHOLE.thenCompose((now) -> memory.messagesAsync())
			.thenCompose((stored) -> memory.setAsync(this.history.close(stored, call.runs())))
			.exceptionallyCompose(
					(error) -> (Exceptions.unwrapCompletionException(error) instanceof AsyncNotSupportedException)
							? mend(call, memoryId, false) : CompletableFuture.failedFuture(error));
	}

	@Override
	public ChatMemory getOrCreateChatMemory(Object memoryId) {
		return this.memories.getOrCreateChatMemory(memoryId);
	}

	@Override
	public @Nullable ChatMemory getChatMemory(Object memoryId) {
		return this.memories.getChatMemory(memoryId);
	}

	@Override
	public @Nullable ChatMemory evictChatMemory(Object memoryId) {
		return this.memories.evictChatMemory(memoryId);
	}

	@Override
	public void clearAll() {
		this.memories.clearAll();
	}

	@Override
	public Collection<Object> getChatMemoryIDs() {
		return this.memories.getChatMemoryIDs();
	}

	@Override
	public Collection<ChatMemory> getChatMemories() {
		return this.memories.getChatMemories();
	}

}
