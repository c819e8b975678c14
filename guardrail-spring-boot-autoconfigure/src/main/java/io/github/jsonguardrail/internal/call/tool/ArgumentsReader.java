package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.Once;
import io.github.jsonguardrail.internal.guard.Pipeline;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Finds, mends and checks the form of a tool call's arguments, and binds nothing. Unlike
 * a reply, they must be one JSON object and nothing else: to pick an object out of prose,
 * or one of two, would be to guess at an action.
 */
final class ArgumentsReader {

	private static final Pattern FENCED = Pattern.compile("(?s)```[a-zA-Z]*+(.*)```");

	static final RequestedFormat NO_OUTLINE = new RequestedFormat(null, Set.of());

	/**
	 * The kinds of problem that already tell the model why its text is not one value.
	 */
	private static final Set<Problem.Kind> OF_THE_TEXT = Set.of(Problem.Kind.SYNTAX, Problem.Kind.LIMIT_EXCEEDED);

	private static final Problem CUT = new Problem("$", Problem.Kind.TRUNCATED,
			"the arguments end before their JSON object does; send them whole");

	private static final Problem NOT_ALONE = new Problem("$", Problem.Kind.SYNTAX,
			"the arguments must be one JSON object with nothing around it; make one call for each action");

	private static final ReadOptions REPAIRING = Settings.TOOL_DEFAULTS.with("repair", true).reading();

	private static final Supplier<ReplyReader> ANY_OBJECT = Once
		.of(() -> new ReplyReader(BoundType.of(Map.class, List.of(), REPAIRING.maxDepth()), REPAIRING));

	private ArgumentsReader() {
	}

	/**
	 * Returns any tool's arguments with their syntax mended, or null where that fails.
	 */
	static @Nullable String mendSyntax(@Nullable String arguments) {
		String text = content(Objects.requireNonNullElse(arguments, ""), REPAIRING);
		Findings findings = new Findings();
		Candidate found = ANY_OBJECT.get().find(text, NO_OUTLINE, findings);
		return (found != null && !findings.hasProblems() && ANY_OBJECT.get().isOneValue(text)) ? found.json() : null;
	}

	static Verdict read(Guard tool, @Nullable String arguments) {
		Pipeline pipeline = tool.pipeline();
		String text = content(Objects.requireNonNullElse(arguments, ""), tool.settings().reading());
		Verdict read = pipeline.readUnbound(text, NO_OUTLINE);
		if (text.equals(read.json()) || pipeline.reader().isOneValue(text)) {
			return read;
		}
		for (Problem problem : read.problems()) {
			if (problem.kind() == Problem.Kind.TRUNCATED) {
				return Verdict.rejected(List.of(CUT));
			}
			if (OF_THE_TEXT.contains(problem.kind())) {
				return Verdict.rejected(List.of(problem));
			}
		}
		return Verdict.rejected(List.of(NOT_ALONE));
	}

	/** Models write a call without arguments as an empty text, or as {@code null}. */
	private static String content(String arguments, ReadOptions options) {
		String text = arguments.strip();
		Matcher fenced = (options.repair() && text.startsWith("```")) ? FENCED.matcher(text) : null;
		if (fenced != null && fenced.matches()) {
			text = fenced.group(1).strip();
		}
		return (text.isEmpty() || text.equals("null") || text.equals("\"\"")) ? "{}" : text;
	}

}
