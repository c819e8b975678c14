package io.github.jsonguardrail.internal.call.provider;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

import dev.langchain4j.model.chat.response.ChatResponse;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of a reply, each with its probability and its place in the reply's text.
 * <p>
 * A server lists all that the model wrote, which can be more than the text: reasoning
 * before it, and the end of the turn after it. Reasoning may hold a draft of the same
 * answer, so tokens and text are compared from their ends. They are compared as bytes,
 * since a token may split a character.
 */
public final class TokenProbabilities {

	/** A token such as {@code <|im_end|>}, or one without a letter or a digit. */
	private static final Pattern END_OF_TURN = Pattern.compile("\\s*+<[^<>]++>\\s*+|[\\s\\p{Punct}]*+");

	private static final int MAX_TOKENS_AFTER_TEXT = 8;

	/** For each token, the index of the first character that it has a byte of. */
	private final int[] starts;

	/** For each token, the index after the last character that it has a byte of. */
	private final int[] ends;

	private final double[] probabilities;

	/**
	 * Places tokens that are known to spell a text.
	 * @param skipped how many bytes of the first token come before the text
	 * @param offset the index of the text's first character
	 */
	private TokenProbabilities(List<Token> tokens, int skipped, int offset) {
		this.starts = new int[tokens.size()];
		this.ends = new int[tokens.size()];
		this.probabilities = new double[tokens.size()];
		int position = offset;
		for (int i = 0; i < tokens.size(); i++) {
			byte[] bytes = tokens.get(i).bytes;
			int first = (i == 0) ? skipped : 0;
			this.starts[i] = (first < bytes.length && charsBegunBy(bytes[first]) == 0) ? position - 1 : position;
			for (int at = first; at < bytes.length; at++) {
				position += charsBegunBy(bytes[at]);
			}
			this.ends[i] = position;
			this.probabilities[i] = Math.exp(Math.min(0, tokens.get(i).logProbability));
		}
	}

	/**
	 * Returns the tokens of a response's text, or null where it has none, or where they
	 * spell another text.
	 */
	public static @Nullable TokenProbabilities of(ChatResponse response) {
		String text = response.aiMessage().text();
		List<Token> tokens = OpenAiLogProbs.tokensOf(response);
		if (text == null || text.isBlank()) {
			return null;
		}
		// Servers trim the text, and not the tokens.
		byte[] bytes = text.strip().getBytes(StandardCharsets.UTF_8);
		int offset = text.length() - text.stripLeading().length();
		for (int count = tokens.size(); count > 0 && tokens.size() - count <= MAX_TOKENS_AFTER_TEXT; count--) {
			String last = new String(tokens.get(count - 1).bytes, StandardCharsets.UTF_8);
			int padding = last.substring(last.stripTrailing().length()).getBytes(StandardCharsets.UTF_8).length;
			TokenProbabilities aligned = align(tokens.subList(0, count), padding, bytes, offset);
			if (aligned != null || !END_OF_TURN.matcher(last).matches()) {
				return aligned;
			}
		}
		return null;
	}

	/**
	 * Returns the tokens that spell a text, or null unless the tokens end in that text.
	 * @param padding how many bytes of the last token come after the text
	 */
	private static @Nullable TokenProbabilities align(List<Token> tokens, int padding, byte[] text, int offset) {
		int unmatched = text.length;
		for (int i = tokens.size() - 1; i >= 0 && !Double.isNaN(tokens.get(i).logProbability); i--) {
			byte[] bytes = tokens.get(i).bytes;
			int left = bytes.length - ((i == tokens.size() - 1) ? padding : 0);
			while (left > 0 && unmatched > 0) {
				if (bytes[--left] != text[--unmatched]) {
					return null;
				}
			}
			if (unmatched == 0) {
				byte[] before = (left > 0 || i == 0) ? Arrays.copyOf(bytes, left) : tokens.get(i - 1).bytes;
				return splitsWord(before, text) ? null
						: new TokenProbabilities(tokens.subList(i, tokens.size()), left, offset);
			}
		}
		return null;
	}

	/**
	 * Returns whether the text would start inside a word of the tokens. The tokens of
	 * {@code 15} must not be taken for those of the answer {@code 5}.
	 */
	private static boolean splitsWord(byte[] before, byte[] text) {
		return before.length > 0 && Character.isLetterOrDigit((char) before[before.length - 1])
				&& Character.isLetterOrDigit((char) text[0]);
	}

	/** Returns how many of Java's characters begin at a byte of UTF-8. */
	private static int charsBegunBy(byte unit) {
		if ((unit & 0xC0) == 0x80) {
			return 0;
		}
		return ((unit & 0xF8) == 0xF0) ? 2 : 1;
	}

	/** Returns the index of the first token that ends after a place in the text. */
	public int firstEndingAfter(int position) {
		return firstAbove(this.ends, position);
	}

	/** Returns the index of the first token that starts at or after a place. */
	public int firstStartingFrom(int position) {
		return firstAbove(this.starts, position - 1);
	}

	/** Returns the product of the probabilities from one token up to another. */
	public double probability(int from, int to) {
		double product = 1;
		for (int token = from; token < to; token++) {
			product *= this.probabilities[token];
		}
		return product;
	}

	/** {@code Arrays.binarySearch} would find any one of several equal numbers. */
	private static int firstAbove(int[] ascending, int limit) {
		int low = 0;
		int high = ascending.length;
		while (low < high) {
			int middle = (low + high) >>> 1;
			if (ascending[middle] > limit) {
				high = middle;
			}
			else {
				low = middle + 1;
			}
		}
		return low;
	}

	/** A token as the server reports it. */
	static final class Token {

		private final byte[] bytes;

		/** The natural logarithm of its probability, or NaN where none came. */
		private final double logProbability;

		Token(byte[] bytes, double logProbability) {
			this.bytes = bytes;
			this.logProbability = logProbability;
		}

	}

}
