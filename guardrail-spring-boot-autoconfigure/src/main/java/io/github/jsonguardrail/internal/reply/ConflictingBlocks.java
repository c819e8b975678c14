package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;

import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.json.JsonEquality;
import io.github.jsonguardrail.internal.reply.syntax.Block;
import io.github.jsonguardrail.internal.reply.syntax.ScanResult;

/**
 * Rejects a reply with two different answers, unless the last is marked, or is introduced
 * as final or as a correction. Two blocks of which neither can replace the other, as in
 * {@code {..} or {..}}, must always agree.
 *
 * @param valueOf gives the JSON that a block of a reply stands for
 * @param optional whether the type is an {@code Optional}
 */
record ConflictingBlocks(BiFunction<String, Block, String> valueOf, ObjectReader trees, ReadOptions options,
		boolean optional) implements AmbiguityRule {

	@Override
	public boolean rejects(Answer answer) {
		ScanResult scan = answer.scan();
		if (scan.ties().isEmpty() && scan.candidates().size() == 1) {
			return false;
		}
		return scan.ties().stream().anyMatch((tie) -> differ(scan.text(), tie.one(), tie.other()))
				|| (this.optional && mixesValueAndNone(scan)) || (!this.options.plain() && hasUnreplacedAnswer(scan));
	}

	/**
	 * Returns whether the reply has both a value and a "there is none". Neither corrects
	 * the other: a later "none" may echo the format, and a later value may be an example.
	 */
	private boolean mixesValueAndNone(ScanResult scan) {
		return scan.candidates()
			.stream()
			.filter((block) -> block.unmendable() == null)
			.map((block) -> this.valueOf.apply(scan.text(), block).equals("null"))
			.distinct()
			.count() > 1;
	}

	/**
	 * Returns whether an earlier candidate differs from the last, and nothing says that
	 * the last replaces it. Candidates that are too broken to read are passed over.
	 */
	private boolean hasUnreplacedAnswer(ScanResult scan) {
		List<Block> candidates = scan.candidates();
		int later = candidates.size() - 1;
		for (int i = later - 1; i >= 0; i--) {
			if (later == i + 1 && scan.replacesEarlier(later)) {
				return false;
			}
			if (candidates.get(i).unmendable() == null) {
				if (differ(scan.text(), candidates.get(i), candidates.get(later))) {
					return true;
				}
				later = i;
			}
		}
		return false;
	}

	private boolean differ(String reply, Block one, Block other) {
		if (one.unmendable() != null || other.unmendable() != null) {
			return true;
		}
		String first = this.valueOf.apply(reply, one);
		String second = this.valueOf.apply(reply, other);
		try {
			return !first.equals(second) && !JsonEquality.keyOf(this.trees.readTree(first))
				.equals(JsonEquality.keyOf(this.trees.readTree(second)));
		}
		catch (IOException | NumberFormatException ex) {
			// A number is past Jackson's limits, so the two cannot be shown to be the
			// same.
			return true;
		}
	}

}
