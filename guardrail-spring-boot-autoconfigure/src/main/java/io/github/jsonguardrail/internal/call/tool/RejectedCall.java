package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.internal.call.CallRecord;
import io.github.jsonguardrail.internal.call.ToolRounds;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.problem.Problem;

/**
 * A tool call that was not allowed to run.
 *
 * @param tool the tool's name, or a stand-in where the model invented it
 * @param request the call
 * @param problems what was wrong with it
 * @param summary their kinds and paths, with no text from the model, for an exception's
 * message
 * @param text what the model is told
 * @param maxAttempts the limit on rejected rounds in a row that applies to this tool
 */
record RejectedCall(String tool, ToolExecutionRequest request, List<Problem> problems, String summary, String text,
		int maxAttempts) {

	/** Returns the rejection of a call to a tool that the model was not offered. */
	static RejectedCall ofUnknownTool(ToolExecutionRequest request, List<ToolSpecification> offered,
			Settings settings) {
		String names = offered.stream().map((tool) -> JsonText.quote(tool.name())).collect(Collectors.joining(", "));
		String name = Excerpts.oneLine(Excerpts.shorten(String.valueOf(request.name()), 64));
		List<Problem> problems = List.of(new Problem("$", Problem.Kind.UNKNOWN_CONSTANT, "there is no tool named "
				+ JsonText.quote(name) + (offered.isEmpty() ? "" : "; the tools are " + names)));
		return new RejectedCall(ToolRounds.UNKNOWN_TOOL, request, problems, "no tool has that name",
				settings.reprompt().fill(problems, "", name), settings.maxAttempts());
	}

	/**
	 * Counts this rejection in its service call.
	 * @return what the model is told
	 */
	String noteIn(CallRecord call) {
		String arguments = Objects.requireNonNullElse(this.request.arguments(), "");
		call.rounds()
			.reject(this.tool, new InvalidReplyException.Attempt(arguments, this.problems), this.summary,
					this.maxAttempts);
		return this.text;
	}

}
