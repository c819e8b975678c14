package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import io.github.jsonguardrail.internal.guard.Pipeline;
import io.github.jsonguardrail.internal.guard.Rejections;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is worked out once for a checked tool. Immutable and thread-safe.
 *
 * @param name the tool's name
 * @param settings the settings in effect for it
 * @param pipeline what judges its arguments
 * @param outline its arguments, as a reprompt's {@code {{format}}} shows them
 * @param shape its arguments, as data
 */
record ToolDescription(String name, ToolSettings settings, Pipeline pipeline, String outline, Shape shape) {

	Verdict read(@Nullable String arguments) {
		return ArgumentsReader.read(this.pipeline, this.settings.reading(), arguments);
	}

	/** Returns whether some arguments lack one that the tool declares. */
	boolean hasMoreArgumentsThan(String json) {
		return JsonSlice.membersOf(json).size() < this.shape.properties().size();
	}

	RejectedCall reject(ToolExecutionRequest request, List<Problem> problems) {
		Set<String> declared = this.shape.selfAndDescendants()
			.flatMap((inner) -> inner.properties().stream())
			.map(Property::name)
			.collect(Collectors.toSet());
		return new RejectedCall(this.name, request, problems, Rejections.summarize(problems, declared),
				this.settings.reprompt().fill(problems, this.outline, this.name), this.settings.maxAttempts());
	}

}
