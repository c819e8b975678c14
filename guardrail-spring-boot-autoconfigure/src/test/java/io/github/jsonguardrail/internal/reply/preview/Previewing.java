package io.github.jsonguardrail.internal.reply.preview;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.fasterxml.jackson.module.kotlin.KotlinModule;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.jackson.InferenceModule;
import org.jspecify.annotations.Nullable;

/**
 * Streams replies to new readers of one type.
 */
record Previewing<T>(BoundType bound, ReadOptions options, @Nullable String envelope) {

	static <T> Previewing<T> of(Class<T> type) {
		return ofGeneric(type);
	}

	static <T> Previewing<T> of(TypeReference<T> type) {
		return ofGeneric(type.getType());
	}

	private static <T> Previewing<T> ofGeneric(Type type) {
		return new Previewing<>(BoundType.of(type, List.of(new Jdk8Module(), new JavaTimeModule(),
				new KotlinModule.Builder().build(), new InferenceModule()), 128),
				new ReadOptions(false, false, 2_000_000, 128), null);
	}

	Previewing<T> under(String key) {
		return new Previewing<>(this.bound, this.options, key);
	}

	Previewing<T> limitedTo(int maxLength, int maxDepth) {
		return new Previewing<>(this.bound, new ReadOptions(false, false, maxLength, maxDepth), this.envelope);
	}

	PreviewReader<T> reader() {
		return new PreviewReader<>(this.bound, this.options, new RequestedFormat(this.envelope, Set.of()));
	}

	List<T> inChunks(String... chunks) {
		PreviewReader<T> reader = reader();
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

}
