package io.github.jsonguardrail.internal.call;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.Content;
import io.github.jsonguardrail.ToolCall;
import org.jspecify.annotations.Nullable;

/** One run of a tool, from its start, or one call that was held in its place. */
public final class ToolRun {

	private final ToolExecutionRequest request;

	private final @Nullable ToolCall checked;

	private final @Nullable String actionId;

	private final LocalDateTime start = now();

	private final CompletableFuture<@Nullable Result> result = new CompletableFuture<>();

	private final AtomicBoolean rolledBack = new AtomicBoolean();

	/**
	 * Creates a run.
	 * @param checked the call as its checks accepted it, or null where it has none
	 * @param actionId the id under which the call is held, or null where its tool runs
	 */
	public ToolRun(ToolExecutionRequest request, @Nullable ToolCall checked, @Nullable String actionId) {
		this.actionId = actionId;
		this.request = request;
		this.checked = checked;
	}

	public static LocalDateTime now() {
		return LocalDateTime.now(ZoneId.systemDefault());
	}

	public ToolExecutionRequest request() {
		return this.request;
	}

	public @Nullable ToolCall checked() {
		return this.checked;
	}

	@Nullable String actionId() {
		return this.actionId;
	}

	public LocalDateTime start() {
		return this.start;
	}

	/**
	 * Returns how the run ends. The future gives null where the executor never reached
	 * its tool, and does not fail.
	 */
	public CompletableFuture<@Nullable Result> result() {
		return this.result;
	}

	/** Returns the result of a run that has succeeded and has not been rolled back. */
	public @Nullable Result effect() {
		Result known = this.result.getNow(null);
		return (known != null && !known.isError() && !isRolledBack()) ? known : null;
	}

	boolean isRolledBack() {
		return this.rolledBack.get();
	}

	/** Notes that the run is rolled back, and returns whether that is the first time. */
	boolean rollBack() {
		return !this.rolledBack.getAndSet(true);
	}

	/**
	 * What a tool gave. LangChain4j's class for this is in the library of AI services,
	 * which a call on a plain model does without.
	 *
	 * @param value the object that the tool returned
	 * @param contents gives what the model is told, which LangChain4j writes on demand
	 * @param attributes what is stored with that
	 * @param isError whether the tool threw, or reported an error
	 * @param finish when it ended
	 */
	public record Result(@Nullable Object value, Supplier<List<Content>> contents, Map<String, Object> attributes,
			boolean isError, LocalDateTime finish) {

	}

}
