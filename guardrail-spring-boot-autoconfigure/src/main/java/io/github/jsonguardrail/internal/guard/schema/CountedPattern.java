package io.github.jsonguardrail.internal.guard.schema;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;

import io.github.jsonguardrail.internal.shape.schema.SchemaPattern;

/**
 * Runs a schema's pattern within a {@link Budget}, so that one such as {@code (a+)+$}
 * cannot backtrack for ever.
 */
record CountedPattern(SchemaPattern pattern) {

	private static final long LARGE_STACK_BYTES = 32L << 20;

	boolean occursIn(String text, Budget budget) {
		// A long pattern costs more to start, and more for each character that it tests.
		budget.spend(Budget.KEYWORD + this.pattern.length() / 8);
		Matcher matcher = this.pattern.matcher(new CountedText(text, budget, 1 + this.pattern.length() / 64));
		try {
			return matcher.find();
		}
		catch (StackOverflowError ex) {
			return findOnLargeStack(matcher.reset());
		}
	}

	/**
	 * The engine recurses for each repetition of a group with a choice in it. On a usual
	 * stack, {@code ^(.|\n)*$} ends at about 2,000 characters.
	 */
	private static boolean findOnLargeStack(Matcher matcher) {
		try {
			return CompletableFuture
				.supplyAsync(matcher::find,
						(task) -> new Thread(null, task, "json-guardrail-pattern", LARGE_STACK_BYTES).start())
				.join();
		}
		catch (CompletionException ex) {
			throw new Budget.ExceededException();
		}
	}

	/** A text that charges a budget each time that the engine looks at it. */
	private record CountedText(String text, Budget budget, int steps) implements CharSequence {

		@Override
		public int length() {
			this.budget.spend(this.steps);
			return this.text.length();
		}

		@Override
		public char charAt(int index) {
			this.budget.spend(this.steps);
			return this.text.charAt(index);
		}

		@Override
		public CharSequence subSequence(int start, int end) {
			return this.text.subSequence(start, end);
		}

		@Override
		public String toString() {
			return this.text;
		}

	}

}
