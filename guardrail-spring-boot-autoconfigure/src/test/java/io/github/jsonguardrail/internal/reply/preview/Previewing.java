package io.github.jsonguardrail.internal.reply.preview;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.fasterxml.jackson.module.kotlin.KotlinModule;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail.Builder;
import io.github.jsonguardrail.support.Calls;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Streams replies through a guardrail, and collects the previews.
 */
record Previewing<T>(Type type, JsonExtractorOutputGuardrail<T> guardrail, ChatRequest request) {

	static <T> Previewing<T> of(Class<T> type) {
		return ofGeneric(type);
	}

	static <T> Previewing<T> of(TypeReference<T> type) {
		return ofGeneric(type.getType());
	}

	private static <T> Previewing<T> ofGeneric(Type type) {
		return new Previewing<>(type, Previewing.<T>builder(type).build(), Calls.BARE);
	}

	private static <T> Builder<T> builder(Type type) {
		return JsonExtractorOutputGuardrail.<T>builder(type)
			.addModule(new Jdk8Module())
			.addModule(new JavaTimeModule())
			.addModule(new KotlinModule.Builder().build());
	}

	/** Asks for the answer in an envelope, which must have this key. */
	Previewing<T> under(String key) {
		assertThat(Calls.outline(this.type, Calls.ENVELOPED)).startsWith("{\n  \"" + key + "\": ");
		return new Previewing<>(this.type, this.guardrail, Calls.ENVELOPED);
	}

	Previewing<T> limitedTo(int maxLength, int maxDepth) {
		return new Previewing<>(this.type,
				Previewing.<T>builder(this.type).maxLength(maxLength).maxDepth(maxDepth).build(), this.request);
	}

	Feed<T> reader() {
		Feed<T> feed = new Feed<>();
		this.guardrail.stream(feed, this.request).onPreview((preview) -> feed.preview = preview).start();
		return feed;
	}

	List<T> inChunks(String... chunks) {
		Feed<T> reader = reader();
		return List.of(chunks).stream().map(reader::append).filter(Objects::nonNull).toList();
	}

	List<T> byCharacter(String reply) {
		return cut(reply, List.of(1));
	}

	/**
	 * Cuts a reply into chunks whose sizes repeat.
	 */
	List<T> cut(String reply, List<Integer> sizes) {
		List<String> chunks = new ArrayList<>();
		int start = 0;
		while (start < reply.length()) {
			int end = Math.min(reply.length(), start + sizes.get(chunks.size() % sizes.size()));
			chunks.add(reply.substring(start, end));
			start = end;
		}
		return inChunks(chunks.toArray(String[]::new));
	}

	/** A model whose reply the test writes, chunk by chunk. */
	static final class Feed<T> implements StreamingChatModel {

		private StreamingChatResponseHandler handler;

		private T preview;

		@Override
		public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
			this.handler = handler;
		}

		/** Returns the preview that a chunk brings, or null. */
		T append(String chunk) {
			this.preview = null;
			this.handler.onPartialResponse(chunk);
			return this.preview;
		}

	}

}
