package io.github.jsonguardrail.internal.service;

import java.util.List;
import java.util.function.Supplier;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.guardrail.ChatExecutor;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.internal.output.ModelCheck;

/**
 * Gives a guardrail subclass the model, for calls of its own. Those are not checked.
 */
final class CheckExecutor implements ModelCheck {

	private final Supplier<ChatExecutor> delegate;

	private boolean sawRepair;

	CheckExecutor(Supplier<ChatExecutor> delegate) {
		this.delegate = delegate;
	}

	boolean sawRepair() {
		return this.sawRepair;
	}

	@Override
	public void onRepair() {
		this.sawRepair = true;
	}

	@Override
	public ChatResponse execute() {
		return this.delegate.get().execute();
	}

	@Override
	public ChatResponse execute(List<ChatMessage> messages) {
		return this.delegate.get().execute(messages);
	}

}
