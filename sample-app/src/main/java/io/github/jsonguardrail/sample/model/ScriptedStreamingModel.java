package io.github.jsonguardrail.sample.model;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;

/**
 * Streams the replies of the scripted model, slowly enough for a person to follow.
 *
 * @param script the model that gives the replies
 * @param pause the time between two pieces of a reply
 */
record ScriptedStreamingModel(ScriptedModel script, Duration pause) implements StreamingChatModel {

	private static final int PAUSES_BEFORE_REPLY = 5;

	private static final int PIECE_LENGTH = 24;

	@Override
	public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
		new Playback(this.script.chat(request), handler, this.pause)
			.continueAfter(this.pause.multipliedBy(PAUSES_BEFORE_REPLY), 0);
	}

	private static final class Playback implements StreamingHandle {

		private final ChatResponse response;

		private final StreamingChatResponseHandler handler;

		private final Duration pause;

		private volatile boolean cancelled;

		Playback(ChatResponse response, StreamingChatResponseHandler handler, Duration pause) {
			this.response = response;
			this.handler = handler;
			this.pause = pause;
		}

		void continueAfter(Duration delay, int start) {
			CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS).execute(() -> play(start));
		}

		private void play(int start) {
			if (this.cancelled) {
				return;
			}
			String text = this.response.aiMessage().text();
			if (start == text.length()) {
				this.handler.onCompleteResponse(this.response);
				return;
			}
			int end = Math.min(start + PIECE_LENGTH, text.length());
			this.handler.onPartialResponse(new PartialResponse(text.substring(start, end)),
					new PartialResponseContext(this));
			continueAfter(this.pause, end);
		}

		@Override
		public void cancel() {
			this.cancelled = true;
		}

		@Override
		public boolean isCancelled() {
			return this.cancelled;
		}

	}

}
