package io.github.jsonguardrail.internal.scan;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import io.github.jsonguardrail.internal.type.Shape;
import io.github.jsonguardrail.internal.type.Shape.Scalar;
import io.github.jsonguardrail.internal.type.Struct;

/**
 * What marks a block as an attempt at an output type.
 */
public final class Target {

	private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})");

	private final Shape root;

	private final Shape leaf;

	private final Set<String> keys;

	private final Set<String> looseKeys;

	private final boolean anyKey;

	public Target(Shape root, String... extraKeys) {
		Shape leaf = root;
		while (leaf instanceof Shape.Sequence sequence) {
			leaf = sequence.element().shape();
		}
		List<Shape> variants = (leaf instanceof Shape.Choice choice) ? choice.children() : List.of(leaf);
		this.root = root;
		this.leaf = leaf;
		this.keys = new HashSet<>();
		boolean open = false;
		for (Shape variant : variants) {
			if (variant instanceof Struct struct) {
				this.keys.addAll(struct.keys());
				open |= struct.isOpen();
			}
		}
		this.anyKey = open || (this.keys.isEmpty() && !(leaf instanceof Scalar));
		Collections.addAll(this.keys, extraKeys);
		this.looseKeys = this.keys.stream().map(Target::loosen).collect(Collectors.toSet());
	}

	boolean isCollection() {
		return this.root instanceof Shape.Sequence;
	}

	boolean isMap() {
		return this.root instanceof Shape.Mapping;
	}

	boolean canBeScalar() {
		return this.root instanceof Scalar || this.root instanceof Shape.Any;
	}

	boolean acceptsAnyKey() {
		return this.anyKey;
	}

	/**
	 * Returns whether a key is one of the type's. A quoted key counts in any case and
	 * with any separators: {@code "Due_Date"} is a failed attempt at {@code dueDate}, and
	 * must not let an earlier block win.
	 */
	boolean isKey(String text, int start, int end, boolean quoted) {
		if (this.anyKey) {
			return true;
		}
		String key = text.substring(start, end);
		return this.keys.contains(key) || (quoted && this.looseKeys.contains(loosen(unescape(key))));
	}

	boolean isKeyPrefix(String prefix) {
		return this.anyKey || this.keys.stream().anyMatch((key) -> key.startsWith(prefix));
	}

	/**
	 * Returns whether a token in an array is of the kind that a collection of scalars
	 * holds.
	 */
	boolean isElement(Token token, String text, int start) {
		if (!isCollection()) {
			return false;
		}
		if (!(this.leaf instanceof Scalar scalar)) {
			return this.leaf instanceof Shape.Any && token.isScalar();
		}
		return switch (scalar.kind()) {
			case STRING -> token == Token.STRING || (token == Token.UNCLOSED_STRING && text.charAt(start) == '"');
			case BOOLEAN -> token == Token.BOOLEAN;
			case INTEGER, NUMBER ->
				token == Token.NUMBER || (token == Token.STRING && Character.isDigit(text.charAt(start + 1)));
		};
	}

	private static String unescape(String key) {
		return (key.indexOf('\\') < 0) ? key : UNICODE_ESCAPE.matcher(key)
			.replaceAll(
					(escape) -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
	}

	private static String loosen(String key) {
		StringBuilder loose = new StringBuilder(key.length());
		for (int i = 0; i < key.length(); i++) {
			char c = key.charAt(i);
			if (c != '_' && c != '-' && c != ' ') {
				loose.append(Character.toLowerCase(c));
			}
		}
		return loose.toString();
	}

}
