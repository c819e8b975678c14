package io.github.jsonguardrail.internal.reply;

import java.util.ArrayList;
import java.util.List;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.syntax.Block;
import io.github.jsonguardrail.internal.reply.syntax.ExpectedAnswer;
import io.github.jsonguardrail.internal.reply.syntax.ReplyScanner;
import io.github.jsonguardrail.internal.reply.syntax.ScanResult;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Turns what the scanner found into the answer's JSON. It takes the selected block or
 * else a value that is given alone, and lets each {@link Veto} reject it.
 */
final class AnswerFinder {

	private final ReplyScanner scanner;

	private final ReadOptions options;

	private final Unwrapper unwrapper;

	private final NoneAnswers noneAnswers;

	private final RootRules rootRules;

	/** This is null unless the answer is a scalar or an {@code Optional}. */
	private final @Nullable LoneValues loneValues;

	/** The same where the answer is a scalar, and otherwise null. */
	private final @Nullable LoneValues scalars;

	/** The vetoes that read only the prose around an answer. */
	private final List<Veto> proseVetoes = new ArrayList<>();

	/** The vetoes on an answer that is a block, which include those on the prose. */
	private final List<Veto> blockVetoes = new ArrayList<>();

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
			this.proseVetoes.add(new Restatements(this.loneValues, bound.isOptional()));
		}
		if (bound.isOptional()) {
			this.proseVetoes.add(new ExampleAfterNone());
		}
		this.blockVetoes.add(new ConflictingBlocks((reply, block) -> open(reply, block, EarlyBinding.NONE).json(),
				trees, options, bound.isOptional()));
		this.blockVetoes.add(new MarkedAnswers(this.scalars));
		this.blockVetoes.addAll(this.proseVetoes);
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
		String alone = (this.loneValues != null && (block == null || !block.candidate()))
				? readAlone(scan, this.loneValues) : null;
		if (alone != null) {
			return this.rootRules.admit(Candidate.unbound(alone, false), findings);
		}
		if (block == null || isScalarAmongProse(block, scan)) {
			findings.add(this.rootRules.noAnswer(problem));
			return null;
		}
		Candidate answer = (block.fault() == null) ? open(scan.text(), block, early) : null;
		if (answer != null && !scan.isOneValue()
				&& isVetoed(new Veto.Answer(scan, block.start(), block.end(), answer.json()), this.blockVetoes)) {
			findings.add(JsonPath.ROOT, Problem.Kind.AMBIGUOUS,
					"the reply holds different answers; give one answer only");
		}
		if (block.slip() != null && !this.options.repair()) {
			findings.add(block.slip().toProblem(reply));
		}
		if (block.fault() != null) {
			findings.add(block.fault().toProblem(reply));
		}
		return (answer != null) ? this.rootRules.admit(answer, findings) : null;
	}

	/** A fence does not make a scalar stand alone where the reply has prose too. */
	private boolean isScalarAmongProse(Block block, ScanResult scan) {
		return this.scalars != null && !scan.isOneValue() && !block.candidate()
				&& scan.text().charAt(block.start()) != '{';
	}

	/**
	 * Returns the JSON of a value that is the whole reply, or that the reply marks as its
	 * answer.
	 */
	private @Nullable String readAlone(ScanResult scan, LoneValues values) {
		String whole = values.read(scan.visible().all());
		if (whole != null) {
			return whole;
		}
		Veto.Answer marked = MarkedAnswers.loneValue(scan, values);
		return (marked != null && !isVetoed(marked, this.proseVetoes)) ? marked.json() : null;
	}

	private static boolean isVetoed(Veto.Answer answer, List<Veto> vetoes) {
		for (Veto veto : vetoes) {
			if (veto.rejects(answer)) {
				return true;
			}
		}
		return false;
	}

	/**
	 * Returns the value of a block that has no fault: mended, unwrapped and in its usual
	 * form.
	 */
	private Candidate open(String reply, Block block, EarlyBinding early) {
		String known = early.jsonOf(block);
		Candidate found = Candidate.unbound((known != null) ? known : block.json(reply), block.slip() != null);
		Candidate answer = (known != null && early.isInside(block)) ? found : this.unwrapper.unwrap(found);
		String json = (this.scalars != null) ? this.scalars.normalize(answer.json()) : answer.json();
		return Candidate.unbound(this.noneAnswers.normalize(json), answer.repaired());
	}

}
