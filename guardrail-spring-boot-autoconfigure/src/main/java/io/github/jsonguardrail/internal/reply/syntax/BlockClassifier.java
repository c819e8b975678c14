package io.github.jsonguardrail.internal.reply.syntax;

import java.util.List;
import java.util.Map;

import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.json.Lexer;
import org.jspecify.annotations.Nullable;

/**
 * The second stage of a scan. It gives each block of a reply its {@link BlockRole}, and
 * must see the blocks in their order.
 */
final class BlockClassifier {

	private final String text;

	private final ExpectedAnswer expected;

	private final ProseBrackets proseBrackets;

	/** Whether a candidate stood in a fence, and no later one has replaced it. */
	private boolean afterFenced;

	/** The last negated block, unless a candidate has come after it. */
	private @Nullable Block negated;

	BlockClassifier(ScanContext context) {
		this.text = context.text();
		this.expected = context.expected();
		this.proseBrackets = new ProseBrackets(this.text);
	}

	BlockRole classify(Block block, Placement placement) {
		BlockRole special = specialRole(block, placement);
		BlockRole role = (special != null) ? special : usualRole(block, placement);
		if (!role.isCandidate()) {
			return (placement == Placement.ENCLOSED && isNegated(block)) ? BlockRole.PROSE : role;
		}
		if (isNegated(block)) {
			this.negated = block;
			return BlockRole.NEGATED;
		}
		this.negated = null;
		this.afterFenced = placement == Placement.ENCLOSED
				|| (this.afterFenced && role == BlockRole.COMPETING_CANDIDATE);
		return role;
	}

	private boolean isNegated(Block block) {
		return Negations.precede(this.text, block.start())
				|| (this.negated != null && Negations.carryOver(this.text, this.negated, block));
	}

	/**
	 * Returns the role of a subscript, a citation, a schema or a wrapper, and null for
	 * any other block.
	 */
	private @Nullable BlockRole specialRole(Block block, Placement placement) {
		char opener = block.opener(this.text);
		if (opener == '[' && placement == Placement.IN_PROSE && this.expected.isCollection()) {
			return this.proseBrackets.roleOf(block, this.afterFenced);
		}
		if (opener == '{' && block.unmendable() == null
				&& this.expected.envelopeContent(this.text, block.start()) < 0) {
			return roleOfSchemaOrWrapper(block);
		}
		return null;
	}

	private @Nullable BlockRole roleOfSchemaOrWrapper(Block block) {
		// The first key spares an ordinary answer the walk over all its members.
		String key = Lexer.firstKey(this.text, block.start());
		if (!this.expected.isWrapperKey(key) && !SchemaEchoes.mayBeSchema(key, this.text, block)) {
			return null;
		}
		List<Map.Entry<String, JsonSlice>> members = JsonSlice.membersOf(block.json(this.text));
		if (SchemaEchoes.isSchema(members)) {
			// For a map or a type with a schema's keys, a schema may be the answer.
			boolean fits = !this.expected.isCollection()
					&& members.stream().allMatch((member) -> this.expected.isKey(member.getKey(), false));
			return fits ? BlockRole.COMPETING_CANDIDATE : BlockRole.PROSE;
		}
		return (members.size() == 1 && this.expected.isWrapper(members.get(0))) ? BlockRole.CANDIDATE : null;
	}

	private BlockRole usualRole(Block block, Placement placement) {
		if (block.candidate()) {
			return BlockRole.CANDIDATE;
		}
		boolean array = block.opener(this.text) == '[';
		boolean enclosed = placement == Placement.ENCLOSED;
		if (block.isEmpty(this.text)) {
			// An empty block has no key or element to show that it is meant as the
			// answer.
			if (array ? this.expected.isCollection() : this.expected.mayBeEmptyObject()) {
				return enclosed ? BlockRole.CANDIDATE : BlockRole.POSSIBLE_ANSWER;
			}
			return (enclosed && !array) ? BlockRole.POSSIBLE_ANSWER : BlockRole.UNRELATED_JSON;
		}
		boolean coercible = array && this.expected.couldBindAsList(this.text, block)
				&& (placement != Placement.IN_PROSE || this.proseBrackets.isGivenAsValue(block));
		return coercible ? BlockRole.POSSIBLE_ANSWER : BlockRole.UNRELATED_JSON;
	}

}
