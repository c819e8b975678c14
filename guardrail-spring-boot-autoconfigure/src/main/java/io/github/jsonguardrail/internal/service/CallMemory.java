package io.github.jsonguardrail.internal.service;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import io.github.jsonguardrail.internal.call.CallRecord;

/**
 * One call's view of its chat memory. It stores only what providers accept, and nothing
 * once the call has ended. LangChain4j lets a cancelled call finish its round, and those
 * late writes would land after the next question.
 *
 * @param memory the memory itself
 * @param invocation the call
 * @param service the service's memories
 */
record CallMemory(ChatMemory memory, InvocationContext invocation, MendingMemoryService service) implements ChatMemory {

	@Override
	public void add(ChatMessage message) {
		ready().join();
		write(List.of(message), (storable) -> {
			storable.forEach(this.memory::add);
			return CompletableFuture.completedFuture(null);
		}).join();
	}

	@Override
	public CompletableFuture<Void> addAsync(List<ChatMessage> messages) {
		return whenReady(() -> write(messages, this.memory::addAsync));
	}

	/** A write takes a turn, so that the end of the call waits for one in progress. */
	private CompletableFuture<Void> write(List<ChatMessage> messages,
			Function<List<ChatMessage>, CompletableFuture<Void>> store) {
		CallRecord call = this.service.calls().recordOf(this.invocation.invocationId());
		if (call == null) {
			return hasEnded() ? CompletableFuture.completedFuture(null) : store.apply(messages);
		}
		Supplier<CompletableFuture<Void>> unlessEnded = () -> {
			List<ChatMessage> storable = (call.runs().isClosed() || hasEnded()) ? List.of()
					: messages.stream()
						.filter(call.rounds().replyCalls()::noteStored)
						.map(this.service.history()::storable)
						.toList();
			return storable.isEmpty() ? CompletableFuture.completedFuture(null) : store.apply(storable);
		};
		return call.memoryWrites().endAfter(() -> after(call.memoryWrites().take(), unlessEnded));
	}

	private boolean hasEnded() {
		return this.service.calls().hasEnded(this.invocation);
	}

	private CompletableFuture<Void> ready() {
		return this.service.whenWhole(this.invocation.chatMemoryId());
	}

	private <R> CompletableFuture<R> whenReady(Supplier<CompletableFuture<R>> next) {
		return after(ready(), next);
	}

	/** Where there is nothing to wait for, what the memory throws is not wrapped. */
	private static <R> CompletableFuture<R> after(CompletableFuture<Void> first, Supplier<CompletableFuture<R>> next) {
		return first.isDone() ? next.get() : first.thenCompose((done) -> next.get());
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
		ready().join();
		return this.memory.messages();
	}

	@Override
	public CompletableFuture<List<ChatMessage>> messagesAsync() {
		return whenReady(this.memory::messagesAsync);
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
