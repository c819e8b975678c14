package io.github.jsonguardrail.internal.tool;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.service.memory.ChatMemoryService;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a service's memories, so that no call stores arguments that are not JSON.
 * Mending them afterwards would be too late for a memory that counts tokens, which parses
 * them as they are added.
 */
final class MendingMemoryService extends ChatMemoryService {

	private final ChatMemoryService memories;

	private final ToolHistory history;

	private final ServiceCalls calls;

	MendingMemoryService(ChatMemoryService memories, ToolHistory history, ServiceCalls calls) {
		super(memories::getOrCreateChatMemory);
		this.memories = memories;
		this.history = history;
		this.calls = calls;
	}

	@Override
	public ChatMemory getOrCreateInvocationChatMemory(InvocationContext invocation) {
		return new MendingMemory(this.memories.getOrCreateInvocationChatMemory(invocation), this.history,
				() -> this.calls.hasEnded(invocation));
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

	/** One call's view of its memory. */
	private record MendingMemory(ChatMemory memory, ToolHistory history, BooleanSupplier ended) implements ChatMemory {

		/**
		 * A cancelled stream may go on to the end of its round. By then each of its tool
		 * calls has been given a result, and a provider would refuse a second one.
		 */
		private List<ChatMessage> storable(List<ChatMessage> messages) {
			return messages.stream()
				.filter((message) -> !(isOfTools(message) && this.ended.getAsBoolean()))
				.map(this.history::storable)
				.toList();
		}

		private static boolean isOfTools(ChatMessage message) {
			return message instanceof ToolExecutionResultMessage
					|| (message instanceof AiMessage reply && reply.hasToolExecutionRequests());
		}

		@Override
		public void add(ChatMessage message) {
			storable(List.of(message)).forEach(this.memory::add);
		}

		@Override
		public CompletableFuture<Void> addAsync(List<ChatMessage> messages) {
			List<ChatMessage> storable = storable(messages);
			return storable.isEmpty() ? CompletableFuture.completedFuture(null) : this.memory.addAsync(storable);
		}

		@Override
		public void set(Iterable<ChatMessage> messages) {
			this.memory.set(messages);
		}

		@Override
		public CompletableFuture<Void> setAsync(List<ChatMessage> messages) {
			return this.memory.setAsync(messages);
		}

		@Override
		public List<ChatMessage> messages() {
			return this.memory.messages();
		}

		@Override
		public CompletableFuture<List<ChatMessage>> messagesAsync() {
			return this.memory.messagesAsync();
		}

		@Override
		public Object id() {
			return this.memory.id();
		}

		@Override
		public void clear() {
			this.memory.clear();
		}

	}

}
