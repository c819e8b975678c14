package io.github.jsonguardrail.internal.reply.preview;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;

/**
 * Feeds one block of a reply to Jackson's non-blocking parser, a character at a time, and
 * writes the tokens into a {@link Draft}. That parser keeps an unfinished string to
 * itself, so the text of the current token is kept here too.
 */
final class DraftParser {

	private static final JsonFactory PARSERS = JsonFactory.builder()
		.streamReadConstraints(StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
		.disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
		.build();

	private static final String STARTS_OF_SCALARS = "\"-0123456789tfn";

	private final Draft draft;

	private final int maxDepth;

	private final JsonParser parser;

	/** The token that is being read, as it was written. */
	private final StringBuilder unfinished = new StringBuilder();

	private boolean afterKey;

	private boolean complete;

	DraftParser(Draft draft, int maxDepth) {
		this.draft = draft;
		this.maxDepth = maxDepth;
		try {
			this.parser = PARSERS.createNonBlockingByteArrayParser();
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	/** Reads the next character, and returns false if it cannot go on with the block. */
	boolean accept(char c) {
		List<Token> tokens;
		try {
			tokens = feed(c);
		}
		catch (IOException ex) {
			return false;
		}
		if (!this.unfinished.isEmpty()) {
			this.unfinished.append(c);
		}
		else if (STARTS_OF_SCALARS.indexOf(c) >= 0) {
			this.unfinished.append(c);
			if (isInValue()) {
				this.draft.beginScalar(c);
			}
		}
		for (Token token : tokens) {
			if (!fits(token)) {
				return false;
			}
			write(token);
		}
		return true;
	}

	/**
	 * Returns whether the draft can take a token. It cannot take one that is nested too
	 * deep, or a scalar that is all that an envelope holds.
	 */
	private boolean fits(Token token) {
		return token.kind().isStructStart() ? this.draft.depth() < this.maxDepth : this.draft.depth() > 0;
	}

	/**
	 * Returns the tokens that a character completes. The brace of <code>12}</code>
	 * completes two.
	 */
	private List<Token> feed(char c) throws IOException {
		// The two halves of a surrogate pair can only be encoded together.
		if (Character.isHighSurrogate(c)) {
			return List.of();
		}
		String text = (Character.isLowSurrogate(c) && !this.unfinished.isEmpty())
				? this.unfinished.substring(this.unfinished.length() - 1) + c : String.valueOf(c);
		byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
		((ByteArrayFeeder) this.parser.getNonBlockingInputFeeder()).feedInput(bytes, 0, bytes.length);
		List<Token> tokens = new ArrayList<>();
		for (JsonToken kind = this.parser.nextToken(); kind != JsonToken.NOT_AVAILABLE; kind = this.parser
			.nextToken()) {
			tokens.add(new Token(kind, this.parser.getText()));
		}
		return tokens;
	}

	private void write(Token token) {
		this.unfinished.setLength(0);
		this.afterKey = token.kind() == JsonToken.FIELD_NAME;
		if (this.afterKey) {
			this.draft.key(token.text());
		}
		else if (token.kind().isStructStart()) {
			this.draft.open(token.text().charAt(0));
		}
		else if (token.kind().isStructEnd()) {
			this.draft.close();
			this.complete = this.draft.depth() == 0;
		}
		else {
			this.draft.scalar(token.text(), token.kind() == JsonToken.VALUE_STRING);
		}
	}

	private boolean isInValue() {
		return this.draft.depth() > 0 && (this.afterKey || !this.draft.isInObject());
	}

	boolean isComplete() {
		return this.complete;
	}

	boolean isAnswer() {
		return this.draft.isAnswer();
	}

	/**
	 * Returns the block so far as whole JSON, which is empty where nothing can be shown.
	 */
	String toJson() {
		boolean inString = isInValue() && !this.unfinished.isEmpty() && this.unfinished.charAt(0) == '"';
		return this.draft.toJson(inString ? stringSoFar(this.unfinished.toString()) : null);
	}

	/**
	 * Decodes the start of a string, without half an escape or half a surrogate pair at
	 * its end.
	 */
	private static String stringSoFar(String written) {
		try (JsonParser closed = PARSERS.createParser(written + '"')) {
			closed.nextToken();
			String text = closed.getText();
			boolean halfPair = !text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1));
			return halfPair ? text.substring(0, text.length() - 1) : text;
		}
		catch (IOException ex) {
			int escape = written.lastIndexOf('\\');
			return (escape > 0) ? stringSoFar(written.substring(0, escape)) : "";
		}
	}

	private record Token(JsonToken kind, String text) {
	}

}
