package io.github.jsonguardrail.internal.call.tool;

import java.util.List;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.Pipeline;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * A checked tool's compiled guard. Immutable and thread-safe.
 *
 * @param guard what judges its arguments
 */
record ToolDescription(Guard guard) {

	String name() {
		return this.guard.name();
	}

	Settings settings() {
		return this.guard.settings();
	}

	Pipeline pipeline() {
		return this.guard.pipeline();
	}

	Shape shape() {
		return this.guard.bound().shape();
	}

	Verdict read(@Nullable String arguments) {
		return ArgumentsReader.read(this.guard, arguments);
	}

	/** Returns whether some arguments lack one that the tool declares. */
	boolean hasMoreArgumentsThan(String json) {
		return JsonSlice.membersOf(json).size() < shape().properties().size();
	}

	RejectedCall reject(ToolExecutionRequest request, List<Problem> problems) {
		Settings settings = settings();
		return new RejectedCall(name(), request, problems, this.guard.summarize(problems),
				settings.reprompt().fill(problems, this.guard.format().outline(), name()), settings.maxAttempts());
	}

}
