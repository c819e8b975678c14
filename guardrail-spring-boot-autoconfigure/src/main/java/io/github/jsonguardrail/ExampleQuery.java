package io.github.jsonguardrail;

import java.util.List;

import org.jspecify.annotations.Nullable;

/**
 * What an {@link ExampleSource} knows of the call that it finds examples for.
 *
 * @param text what the model is asked about: the method's {@link Source} arguments, or
 * else those in its prompt, without a template's words or retrieved text. On a plain
 * model it is the last user message.
 * @param maxResults how many examples are worth returning. That is more than are shown,
 * since some may be passed over.
 * @param arguments all arguments of the service method, or none on a plain model
 * @param memoryId the {@code @MemoryId} argument, or null where the call has none
 */
public record ExampleQuery(String text, int maxResults, List<Object> arguments, @Nullable Object memoryId) {
}
