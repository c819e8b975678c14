package io.github.jsonguardrail.internal.read;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.jackson.BoundType;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.scan.AnswerMark;
import io.github.jsonguardrail.internal.scan.Block;
import io.github.jsonguardrail.internal.scan.ReplyScanner;
import io.github.jsonguardrail.internal.scan.Scan;
import io.github.jsonguardrail.internal.scan.Target;
import io.github.jsonguardrail.internal.verdict.Candidate;
import io.github.jsonguardrail.internal.verdict.Findings;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Decides which block of a reply is its answer.
 */
final class AnswerFinder {

	private final Target target;

	private final ReadOptions options;

	private final ObjectReader trees;

	private final Unwrapper unwrapper;

	private final RootRules root;

	private final boolean scalar;

	private final @Nullable LoneValues loneValues;

	AnswerFinder(BoundType bound, @Nullable String envelope, ReadOptions options) {
		this.target = new Target(bound, envelope);
		this.options = options;
		this.trees = bound.mapper().reader().with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
		this.unwrapper = new Unwrapper(this.target, options, this.trees);
		this.root = new RootRules(bound, this.target, envelope != null);
		this.scalar = bound.loneValue() != null;
		this.loneValues = (this.scalar || bound.isOptional()) ? new LoneValues(bound, options.strict()) : null;

	}

	/**
	 * Returns whether the reply is one value, with a level to spare for an envelope.
	 */
	boolean isOneValue(String reply) {
		if (isWholeValue(reply)) {
			return true;
		}
		ReplyScanner scanner = new ReplyScanner(reply, this.target, this.options.maxDepth() + 1);
		scanner.scan((start) -> -1);
		return scanner.turnEnd() >= 0 && isWholeValue(reply.substring(0, scanner.turnEnd()));
	}

	private boolean isWholeValue(String reply) {
		Block block = new ReplyScanner(reply, this.target, this.options.maxDepth() + 1).whole();
		// Nothing shows whether a number at the very end had more digits to come.
		return block != null && isUsable(block) && !Character.isDigit(reply.charAt(reply.length() - 1));
	}

	Target target() {
		return this.target;
	}

	/**
	 * Returns the answer, if there is one to read on in. What stands in the way of
	 * accepting it is added to the problems.
	 */
	@Nullable Candidate find(String reply, EarlyBinding<?> early, Findings problems) {
		Block clean = early.whole();
		Candidate answer = (clean != null) ? early.open(clean, () -> open(reply, clean))
				: search(reply, early, problems, false);
		return (answer != null) ? this.root.admit(answer, problems) : null;
	}

	private @Nullable Candidate search(String reply, EarlyBinding<?> early, Findings problems, boolean cut) {
		ReplyScanner scanner = new ReplyScanner(reply, this.target, this.options.maxDepth());
		Block whole = (early.isMoreThanOneValue() && !cut) ? null : scanner.whole();
		Scan scan = (whole != null) ? new Scan(List.of(whole), List.of(), null) : scanner.scan(early);
		if (scanner.turnEnd() >= 0 && !cut) {
			return search(reply.substring(0, scanner.turnEnd()), early, problems, true);
		}
		Problem problem = scan.problem();
		if (problem != null && problem.kind() != Problem.Kind.NO_JSON) {
			problems.add(problem);
			return null;
		}
		Block block = (problem == null) ? scan.candidates().get(scan.candidates().size() - 1) : null;
		boolean tried = block != null && block.candidate();
		String alone = (this.loneValues != null && !tried) ? readAlone(reply, scanner, this.loneValues) : null;
		if (alone != null) {
			return Candidate.unbound(alone, false);
		}
		// A scalar in a fence is not alone where there is prose too.
		if (block == null || (this.scalar && whole == null && !tried && reply.charAt(block.start()) != '{')) {
			problems.add(this.root.noAnswer(problem));
			return null;
		}
		Candidate answer = (block.fault() == null) ? early.open(block, () -> open(reply, block)) : null;
		if (answer != null && whole == null
				&& (isAmbiguous(reply, scan) || isContradicted(reply, scanner, block, answer))) {
			problems.add(JsonPath.ROOT, Problem.Kind.AMBIGUOUS,
					"the reply holds different answers; give one answer only");
		}
		if (block.slip() != null && !this.options.repair()) {
			problems.add(block.slip().toProblem(reply));
		}
		if (block.fault() != null) {
			problems.add(block.fault().toProblem(reply));
		}
		return answer;
	}

	/**
	 * Returns the value that a block with no fault holds.
	 */
	private Candidate open(String reply, Block block) {
		Candidate answer = this.unwrapper.unwrap(Candidate.unbound(block.json(reply), block.slip() != null));
		return (this.scalar && this.loneValues != null)
				? Candidate.unbound(this.loneValues.normalize(answer.json()), answer.repaired()) : answer;
	}

	private boolean isUsable(Block block) {
		return block.fault() == null && (block.slip() == null || this.options.repair());
	}

	private @Nullable String readAlone(String reply, ReplyScanner scanner, LoneValues values) {
		String alone = values.read(scanner.visible(0, reply.length()));
		List<AnswerMark> marks = scanner.marks();
		String marked = (alone == null) ? new MarkedAnswers(reply, marks).loneValue(values) : null;
		if (marked == null) {
			return alone;
		}
		String before = scanner.visible(0, marks.get(0).start());
		boolean optional = this.root.bound().isOptional();
		boolean contradicted = new Restatements(values, optional).contradict(marked, before,
				scanner.visible(marks.get(marks.size() - 1).end(), reply.length()))
				|| (optional && !marked.equals("null") && ExampleAfterNone.isAnnouncedBy(before));
		return contradicted ? null : marked;
	}

	private boolean isContradicted(String reply, ReplyScanner scanner, Block block, Candidate answer) {
		boolean none = this.root.isNone(answer);
		String json = none ? "null" : answer.json();
		if (new MarkedAnswers(reply, scanner.marks()).contradict(block, json, this.scalar ? this.loneValues : null)) {
			return true;
		}
		if (this.root.bound().isOptional() && !none
				&& ExampleAfterNone.isAnnouncedBy(scanner.visible(0, block.start()))) {
			return true;
		}
		return this.loneValues != null && new Restatements(this.loneValues, this.root.bound().isOptional())
			.contradict(json, scanner.visible(0, block.start()), scanner.visible(block.end(), reply.length()));
	}

	private boolean isAmbiguous(String reply, Scan scan) {

		// A late "none" may be an echo of the format, which spells it out. An answer
		// before it counts against it even with a slip, mended or not.
		boolean none = this.root.bound().isOptional() && scan.candidates()
			.stream()
			.anyMatch((block) -> block.fault() == null && this.root.isNone(open(reply, block)));
		List<Block> answers = (none || this.options.strict())
				? scan.candidates().stream().filter((block) -> none ? block.fault() == null : isUsable(block)).toList()
				: List.of();
		return scan.ties().stream().anyMatch((tie) -> !isSame(reply, tie.one(), tie.other()))
				|| IntStream.range(1, answers.size())
					.anyMatch((i) -> !isSame(reply, answers.get(i - 1), answers.get(i)));
	}

	private String meaningOf(Candidate answer) {
		return this.root.isNone(answer) ? "null" : answer.json();
	}

	private boolean isSame(String reply, Block one, Block other) {
		if (one.fault() != null || other.fault() != null) {
			return false;
		}
		String first = meaningOf(open(reply, one));
		String second = meaningOf(open(reply, other));
		try {
			return first.equals(second) || this.trees.readTree(first).equals(this.trees.readTree(second));
		}
		catch (IOException | NumberFormatException ex) {
			// A number past Jackson's limits: the two cannot be shown to be the same.
			return false;
		}
	}

}
