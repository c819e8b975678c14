package io.github.jsonguardrail.internal.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.scan.Scan.Tie;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Weighs the blocks of a reply as they are found, and keeps those that bear on its
 * answer.
 */
final class Shortlist {

	private static final Pattern ALTERNATIVE = Pattern.compile("[\\s,`]*+(?:or|[|/])[\\s`]*+",
			Pattern.CASE_INSENSITIVE);

	private final String text;

	private final Target target;

	private final ProseBrackets brackets;

	private final List<Block> candidates = new ArrayList<>();

	private final List<Tie> ties = new ArrayList<>();

	/** The ties from here on are doubts, which the next candidate settles. */
	private int firstDoubt;

	/**
	 * The last candidate or doubt. Tying each to the one before keeps the work linear.
	 */
	private @Nullable Block previous;

	private boolean afterFenced;

	private @Nullable Block lastFenced;

	/** The last negated block, unless a candidate has come after it. */
	private @Nullable Block negated;

	Shortlist(String text, Target target) {
		this.text = text;
		this.target = target;
		this.brackets = new ProseBrackets(text);
	}

	/**
	 * Takes a block, and returns whether it is now the last candidate.
	 * @param fenced whether it is all that a fence holds
	 * @param leading whether it is the first thing in a fence, or outside reasoning
	 */
	boolean add(Block block, boolean fenced, boolean leading) {
		BlockRole standing = standing(block, fenced, leading);
		boolean answers = standing == BlockRole.CANDIDATE || standing == BlockRole.RIVAL;
		if ((answers || fenced) && (Negations.precede(this.text, block.start())
				|| (this.negated != null && Negations.carryOver(this.text, this.negated, block)))) {
			this.negated = answers ? block : this.negated;
			return false;
		}
		if (answers) {
			this.negated = null;
			addCandidate(block, standing == BlockRole.RIVAL);
			this.afterFenced = fenced || (this.afterFenced && standing == BlockRole.RIVAL);
			return true;
		}
		if (standing == BlockRole.DOUBT && this.previous != null) {
			this.ties.add(new Tie(this.previous, block));
			this.previous = block;
		}
		if (fenced && standing != BlockRole.ASIDE) {
			this.lastFenced = block;
		}
		return false;
	}

	private void addCandidate(Block block, boolean rival) {
		if (!this.candidates.isEmpty()) {
			Block last = this.candidates.get(this.candidates.size() - 1);
			this.ties.subList(this.firstDoubt, this.ties.size()).clear();
			if (rival || Lexer.onlyCommasBetween(this.text, last.end(), block.start())
					|| separatesAlternatives(last.end(), block.start())
					|| TurnEnds.hasDialogue(this.text, last.end(), block.start())) {
				this.ties.add(new Tie(last, block));
			}
		}
		this.firstDoubt = this.ties.size();
		this.candidates.add(block);
		this.previous = block;
	}

	/**
	 * Returns whether a gap shows the envelopes on its sides to be the alternatives of an
	 * outline, written out.
	 */
	private boolean separatesAlternatives(int from, int to) {
		return this.target.canBeScalar() && ALTERNATIVE.matcher(this.text).region(from, to).matches();
	}

	private BlockRole standing(Block block, boolean fenced, boolean leading) {
		char first = Lexer.plain(this.text.charAt(block.start()));
		boolean array = first == '[';
		boolean empty = (array || first == '{') && block.fault() == null
				&& JsonText.skipSpace(this.text, block.start() + 1) == block.end() - 1;
		BlockRole special = null;
		if (array && !leading && this.target.isCollection()) {
			special = this.brackets.judge(block, this.afterFenced);
		}
		else if (first == '{' && block.fault() == null && this.target.envelopeContent(this.text, block.start()) < 0) {
			special = judgeObject(block);
		}
		if (special != null) {
			return special;
		}
		boolean emptyAnswer = empty && (array ? this.target.isCollection() : this.target.mayBeEmptyObject());
		if (block.candidate() || (emptyAnswer && fenced)) {
			return BlockRole.CANDIDATE;
		}
		boolean otherList = array && this.target.couldBindAsList(this.text, block)
				&& (leading || this.brackets.isGivenAsValue(block));
		return (emptyAnswer || otherList || (empty && fenced && !array)) ? BlockRole.DOUBT : BlockRole.FOREIGN;
	}

	private @Nullable BlockRole judgeObject(Block block) {
		String key = Member.firstKey(this.text, block.start());
		if (!this.target.isWrapperKey(key) && !SchemaEchoes.mayBeSchema(key, this.text, block)) {
			return null;
		}
		List<Member> members = Member.allOf(block.json(this.text));
		if (SchemaEchoes.isSchema(members)) {
			// For a map or a type with a schema's keys, a schema may be the answer.
			boolean fits = !this.target.isCollection()
					&& members.stream().allMatch((member) -> this.target.isKey(member.key(), false));
			return fits ? BlockRole.RIVAL : BlockRole.ASIDE;
		}
		return (members.size() == 1 && this.target.isWrapper(members.get(0))) ? BlockRole.CANDIDATE : null;
	}

	/**
	 * Returns the candidates, or else the last fenced block, or null if there is neither.
	 */
	@Nullable Scan toScan() {
		if (this.negated != null) {
			return Scan.failed(new Problem("$", Problem.Kind.AMBIGUOUS,
					"the last JSON in the reply says what the answer is not; give the answer alone"));
		}
		if (!this.candidates.isEmpty()) {
			return new Scan(this.candidates, this.ties, null);
		}
		return (this.lastFenced != null) ? new Scan(List.of(this.lastFenced), List.of(), null) : null;
	}

}
