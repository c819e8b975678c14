package io.github.jsonguardrail.internal.reply;

import java.util.ArrayList;
import java.util.List;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.reply.AnswerLocation.Form;
import io.github.jsonguardrail.internal.reply.syntax.Block;
import io.github.jsonguardrail.internal.reply.syntax.ExpectedAnswer;
import io.github.jsonguardrail.internal.reply.syntax.ReplyScanner;
import io.github.jsonguardrail.internal.reply.syntax.ScanResult;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Turns what the scanner found into the answer's JSON. It takes the selected block or
 * else a value that is given alone, and lets each {@link AmbiguityRule} reject it.
 */
final class AnswerFinder {

	private final ReplyScanner scanner;

	private final ReadOptions options;

	private final Unwrapper unwrapper;

	private final NoneAnswers noneAnswers;

	private final RootRules rootRules;

	/** Reads a value alone. Null unless the answer is a scalar or an {@code Optional}. */
	private final @Nullable LoneValues loneValues;

	/** The same reader where the answer is a scalar, and otherwise null. */
	private final @Nullable LoneValues scalars;

	/** The rules that read only the prose around an answer. */
	private final List<AmbiguityRule> proseRules = new ArrayList<>();

	/** The rules for an answer that is a block, which include those for the prose. */
	private final List<AmbiguityRule> blockRules = new ArrayList<>();

	AnswerFinder(BoundType bound, @Nullable String envelope, ReadOptions options) {
		ExpectedAnswer expected = new ExpectedAnswer(bound, envelope);
		ObjectReader trees = bound.mapper().reader().with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
		this.scanner = new ReplyScanner(expected, options.maxDepth());
		this.options = options;
		this.unwrapper = new Unwrapper(this.scanner, options.repair(), trees);
		this.noneAnswers = new NoneAnswers(bound, expected);
		this.rootRules = new RootRules(bound, expected, envelope != null);
		this.loneValues = (bound.loneValue() != null || bound.isOptional()) ? new LoneValues(bound, options.strict())
				: null;
		this.scalars = (bound.loneValue() != null) ? this.loneValues : null;
		if (this.loneValues != null) {
			this.proseRules.add(new Restatements(this.loneValues, bound.isOptional()));
		}
		if (bound.isOptional()) {
			this.proseRules.add(new ExampleAfterNone());
		}
		this.blockRules.add(new ConflictingBlocks((reply, block) -> open(reply, block, EarlyBinding.NONE).json(), trees,
				options, bound.isOptional()));
		this.blockRules.add(new MarkedAnswers(this.scalars));
		this.blockRules.addAll(this.proseRules);
	}

	ExpectedAnswer expected() {
		return this.scanner.expected();
	}

	/** Returns {@code null} in JSON for an answer that says that there is none. */
	String normalizeNone(String json) {
		return this.noneAnswers.normalize(json);
	}

	/**
	 * Returns whether the model's turn is one value. An envelope's level does not count
	 * as depth.
	 */
	boolean isOneValue(String reply) {
		ScanResult scan = new ReplyScanner(this.scanner.expected(), this.options.maxDepth() + 1).scan(reply, null);
		// Nothing shows whether a number at the very end had more digits to come.
		return scan.isOneValue() && this.options.allows(scan.candidates().get(0))
				&& !Character.isDigit(scan.text().charAt(scan.text().length() - 1));
	}

	/**
	 * Returns the answer, or null where the reply has none. What stands in the way of
	 * accepting it is added to the findings. An answer may be returned in spite of that,
	 * so that the model also hears what else is wrong with it.
	 */
	@Nullable Candidate find(String reply, EarlyBinding early, Findings findings) {
		ScanResult scan = this.scanner.scan(reply, early.block());
		Problem problem = scan.problem();
		if (problem != null && problem.kind() != Problem.Kind.NO_JSON) {
			findings.add(problem);
			return null;
		}
		Block block = (problem == null) ? scan.answer() : null;
		AmbiguityRule.Answer alone = (this.loneValues != null && (block == null || !block.candidate()))
				? readAlone(scan, this.loneValues) : null;
		if (alone != null) {
			JsonSlice written = new JsonSlice(scan.text(), alone.start(), alone.end());
			return this.rootRules.admit(Candidate.found(alone.json(), false, new AnswerLocation(written, Form.ALONE)),
					findings);
		}
		if (block == null || isScalarAmongProse(block, scan)) {
			findings.add(this.rootRules.noAnswer(problem));
			return null;
		}
		Candidate answer = (block.unmendable() == null) ? open(scan.text(), block, early) : null;
		if (answer != null && !scan.isOneValue() && isAmbiguous(
				new AmbiguityRule.Answer(scan, block.start(), block.end(), answer.json()), this.blockRules)) {
			findings.add(JsonPath.ROOT, Problem.Kind.AMBIGUOUS,
					"the reply holds different answers; give one answer only");
		}
		if (block.mendable() != null && !this.options.repair()) {
			findings.add(block.mendable().toProblem(reply));
		}
		if (block.unmendable() != null) {
			findings.add(block.unmendable().toProblem(reply));
		}
		return (answer != null) ? this.rootRules.admit(answer, findings) : null;
	}

	/**
	 * Returns whether a block is only a scalar in a fence, with prose around it. Such a
	 * value may be a step on the way, so it is not taken as the answer.
	 */
	private boolean isScalarAmongProse(Block block, ScanResult scan) {
		return this.scalars != null && !scan.isOneValue() && !block.candidate()
				&& scan.text().charAt(block.start()) != '{';
	}

	/**
	 * Returns a value that is the whole reply, or that the reply marks as its answer.
	 */
	private AmbiguityRule.@Nullable Answer readAlone(ScanResult scan, LoneValues values) {
		String whole = values.read(scan.visible().all());
		if (whole != null) {
			return new AmbiguityRule.Answer(scan, scan.visible().contentStart(), scan.visible().contentEnd(), whole);
		}
		AmbiguityRule.Answer marked = MarkedAnswers.loneValue(scan, values);
		return (marked != null && !isAmbiguous(marked, this.proseRules)) ? marked : null;
	}

	private static boolean isAmbiguous(AmbiguityRule.Answer answer, List<AmbiguityRule> rules) {
		for (AmbiguityRule rule : rules) {
			if (rule.rejects(answer)) {
				return true;
			}
		}
		return false;
	}

	/**
	 * Returns the value of a block that is valid or can be mended. It is mended,
	 * unwrapped and in its usual form.
	 */
	private Candidate open(String reply, Block block, EarlyBinding early) {
		String known = early.jsonOf(block);
		boolean unwrapped = known != null && early.isInside(block);
		JsonSlice written = new JsonSlice(reply, block.start(), block.end());
		Candidate found = Candidate.found((known != null) ? known : block.json(reply), block.mendable() != null,
				new AnswerLocation(written, unwrapped ? Form.WRAPPED : Form.JSON));
		Candidate answer = unwrapped ? found : this.unwrapper.unwrap(found);
		String json = (this.scalars != null) ? this.scalars.normalize(answer.json()) : answer.json();
		return answer.withJson(this.noneAnswers.normalize(json), answer.repaired());
	}

}
