package io.github.jsonguardrail.internal.read;

import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.scan.Block;
import io.github.jsonguardrail.internal.scan.ScanResult;

/**
 * Rejects a reply with two blocks that must agree and do not. Those are the scanner's
 * ties, and with {@code strict} any two candidates.
 *
 * @param valueOf gives the JSON that a block of a reply stands for
 * @param optional whether the type is an {@code Optional}
 */
record ConflictingBlocks(BiFunction<String, Block, String> valueOf, ObjectReader trees, ReadOptions options,
		boolean optional) implements Veto {

	@Override
	public boolean rejects(Answer answer) {
		ScanResult scan = answer.scan();
		if (scan.ties().isEmpty() && scan.candidates().size() == 1) {
			return false;
		}
		List<Block> compared = candidatesThatMustAgree(scan);
		return scan.ties().stream().anyMatch((tie) -> differ(scan.text(), tie.one(), tie.other()))
				|| IntStream.range(1, compared.size())
					.anyMatch((i) -> differ(scan.text(), compared.get(i - 1), compared.get(i)));
	}

	private List<Block> candidatesThatMustAgree(ScanResult scan) {
		List<Block> readable = scan.candidates().stream().filter((block) -> block.fault() == null).toList();
		// Of a value and a "none", the later need not be a correction. A late "none" may
		// echo the format, and a late value may be an example.
		if (this.optional
				&& readable.stream().anyMatch((block) -> this.valueOf.apply(scan.text(), block).equals("null"))) {
			return readable;
		}
		return this.options.strict() ? readable.stream().filter(this.options::allows).toList() : List.of();
	}

	private boolean differ(String reply, Block one, Block other) {
		if (one.fault() != null || other.fault() != null) {
			return true;
		}
		String first = this.valueOf.apply(reply, one);
		String second = this.valueOf.apply(reply, other);
		try {
			return !first.equals(second) && !this.trees.readTree(first).equals(this.trees.readTree(second));
		}
		catch (IOException | NumberFormatException ex) {
			// A number is past Jackson's limits, so the two cannot be shown to be the
			// same.
			return true;
		}
	}

}
