package io.github.jsonguardrail.internal.reply.syntax;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Repair;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * A top-level stretch of a reply that is JSON, or was meant to be.
 *
 * @param start the index of its first character
 * @param end the index after its last character
 * @param candidate whether it has one of the type's keys or elements, and so is a try at
 * the answer
 * @param mendable the first syntax problem that repair could mend
 * @param unmendable the first one that repair could not mend
 */
public record Block(int start, int end, boolean candidate, @Nullable SyntaxProblem mendable,
		@Nullable SyntaxProblem unmendable) {

	/**
	 * Returns the block as JSON, mended if need be. It must have nothing unmendable.
	 */
	public String json(String reply) {
		String source = reply.substring(this.start, this.end);
		return (this.mendable != null) ? Repair.mend(source) : source;
	}

	/** Returns the first character, in its ASCII form. */
	char opener(String reply) {
		return Chars.toAscii(reply.charAt(this.start));
	}

	/** Returns whether the block is an object or an array with nothing in it. */
	boolean isEmpty(String reply) {
		return (opener(reply) == '{' || opener(reply) == '[') && this.unmendable == null
				&& JsonText.skipSpace(reply, this.start + 1) == this.end - 1;
	}

	/**
	 * A place where a block is not JSON. Its line and column are counted only if it is
	 * reported.
	 *
	 * @param at the index in the reply
	 * @param kind the kind of problem
	 * @param advice what to do about it
	 */
	public record SyntaxProblem(int at, Problem.Kind kind, String advice) {

		static SyntaxProblem syntax(int at, String advice) {
			return new SyntaxProblem(at, Problem.Kind.SYNTAX, advice);
		}

		public Problem toProblem(String reply) {
			if (this.kind != Problem.Kind.SYNTAX) {
				return new Problem("$", this.kind, this.advice);
			}
			long line = 1 + reply.chars().limit(this.at).filter((c) -> c == '\n').count();
			int column = this.at - reply.lastIndexOf('\n', this.at - 1);
			return new Problem("$", this.kind,
					"invalid JSON at line " + line + ", column " + column + ": " + this.advice);
		}

	}

}
