package io.github.jsonguardrail.internal.reply.syntax;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Lexer;
import io.github.jsonguardrail.internal.json.Token;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import org.jspecify.annotations.Nullable;

/**
 * What the answer for an output type looks like from the outside: its keys, its kind of
 * element and its envelope. The scanner tells candidates from other JSON by these.
 */
public final class ExpectedAnswer {

	private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})");

	private static final Pattern QUOTED_NUMBER = Pattern.compile("\\s*+[-+−]?+(?:\\.?\\p{Nd}|Infinity\\b|NaN\\b)");

	private static final Pattern QUOTED_BOOLEAN = Pattern.compile("\\s*+(?i:true|false)\\s*+[\"'”’]");

	private static final List<String> WRAPPER_KEYS = List.of("value", "values", "items", "properties");

	private final Shape root;

	/** The shape inside any lists, which is the root where that is no list. */
	private final Shape leaf;

	private final Set<String> keys = new HashSet<>();

	/** The keys in lower case, without separators. */
	private final Set<String> looseKeys;

	private final boolean anyKey;

	private final boolean optional;

	private final boolean ownsEnvelopeKey;

	private final String typeName;

	/**
	 * The keys under which a model may wrap the answer unasked, as in {@code {"city":
	 * {...}}}.
	 */
	private final Set<String> wrapperKeys = new HashSet<>(WRAPPER_KEYS);

	/** The envelope's key, in quotes. */
	private final @Nullable String envelope;

	/**
	 * Describes the answer for a type.
	 * @param asked the key of the envelope that the model was asked for, as in
	 * {@code {"value": ...}}, or null
	 */
	public ExpectedAnswer(BoundType bound, @Nullable String asked) {
		Shape root = bound.shape();
		Shape leaf = root;
		while (leaf instanceof Shape.Sequence sequence) {
			leaf = sequence.element().shape();
		}
		List<Shape> variants = (leaf instanceof Shape.Choice choice) ? choice.children() : List.of(leaf);
		this.root = root;
		this.leaf = leaf;
		List<Struct> structs = variants.stream().filter(Struct.class::isInstance).map(Struct.class::cast).toList();
		structs.forEach((struct) -> this.keys.addAll(struct.keys()));
		this.anyKey = structs.stream().anyMatch(Struct::isOpen) || (this.keys.isEmpty() && !(leaf instanceof Scalar));
		this.optional = bound.isOptional();
		String key = (asked != null) ? asked : "value";
		this.ownsEnvelopeKey = !isCollection() && (this.anyKey || this.keys.contains(key));
		boolean enveloped = asked != null || (!this.ownsEnvelopeKey && (this.optional || bound.loneValue() != null));
		this.envelope = enveloped ? JsonText.quote(key) : null;
		String scalarName = bound.content().isEnumType() ? bound.content().getRawClass().getSimpleName() : "";
		this.typeName = loosen((leaf instanceof Struct struct) ? struct.name() : scalarName);
		if (!this.typeName.isEmpty()) {
			this.wrapperKeys.addAll(isCollection() ? plurals(this.typeName) : List.of(this.typeName));
		}
		if (!isCollection()) {
			this.wrapperKeys.removeAll(this.keys.stream().map(ExpectedAnswer::loosen).collect(Collectors.toSet()));
		}
		if (enveloped) {
			this.keys.add(key);
		}
		this.looseKeys = this.keys.stream().map(ExpectedAnswer::loosen).collect(Collectors.toSet());
	}

	private static List<String> plurals(String name) {
		return List.of(name, name + "s", name + "es", name.replaceFirst("y$", "ies"), name + "list");
	}

	/**
	 * Returns the envelope's key in quotes, where an answer may come in one.
	 */
	public @Nullable String envelope() {
		return this.envelope;
	}

	/**
	 * Returns whether the type has a property with the envelope's key, or takes any key.
	 */
	public boolean ownsEnvelopeKey() {
		return this.ownsEnvelopeKey;
	}

	/**
	 * Returns where the value starts in an object whose first key is the envelope's, or
	 * -1.
	 */
	public int envelopeContent(String text, int start) {
		if (this.envelope == null || Chars.at(text, start) != '{') {
			return -1;
		}
		int key = JsonText.skipSpace(text, start + 1);
		int colon = text.startsWith(this.envelope, key) ? JsonText.skipSpace(text, key + this.envelope.length()) : -1;
		return (Chars.at(text, colon) == ':') ? JsonText.skipSpace(text, colon + 1) : -1;
	}

	/**
	 * Returns whether a member, as the only one of its object, can be nothing but a
	 * wrapper that the model put around the answer.
	 */
	public boolean isWrapper(Map.Entry<String, JsonSlice> member) {
		char first = member.getValue().json().charAt(0);
		boolean fits = isCollection() ? first == '['
				: ((this.root instanceof Scalar) ? first != '[' && first != '{' : first == '{' && !this.anyKey);
		return fits && isWrapperKey(member.getKey());
	}

	/**
	 * Returns whether a key may be that of a wrapper, before its value is looked at.
	 */
	public boolean isWrapperKey(String key) {
		return (isCollection() || !this.keys.contains(key)) && this.wrapperKeys.contains(loosen(key));
	}

	boolean isTypeName(String word) {
		return !word.isEmpty() && this.typeName.equals(loosen(word));
	}

	boolean isCollection() {
		return this.root instanceof Shape.Sequence;
	}

	/**
	 * Returns whether an empty object may be meant as the answer, or as "there is none".
	 */
	boolean mayBeEmptyObject() {
		return this.root instanceof Shape.Mapping || this.optional;
	}

	/**
	 * Returns whether a line at an index says that there is none.
	 */
	boolean isNone(String text, int index) {
		return this.optional && text.startsWith("null", index) && Chars.reachesLineEnd(text, index + 4, 1);
	}

	public boolean canBeScalar() {
		return this.root instanceof Scalar || this.root instanceof Shape.Any || this.root instanceof Shape.Tuple;
	}

	/** Returns whether the answer can be a value alone, such as a constant or null. */
	boolean canStandAlone() {
		return this.optional || this.root instanceof Scalar;
	}

	boolean acceptsAnyKey() {
		return this.anyKey;
	}

	/**
	 * Returns whether a key is one of the type's.
	 * @param loose whether it is surely meant as a key, and so counts in any case and
	 * with any separators: {@code "Due_Date"} is a failed try at {@code dueDate}, and
	 * must not let an earlier block win
	 */
	boolean isKey(String text, int start, int end, boolean loose) {
		return this.anyKey || isKey(text.substring(start, end), loose);
	}

	boolean isKey(String key, boolean loose) {
		return this.anyKey || this.keys.contains(key) || (loose && this.looseKeys.contains(loosen(unescape(key))));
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
			return (this.leaf instanceof Shape.Any || this.leaf instanceof Shape.Tuple) && token.isScalar();
		}
		return switch (scalar.jsonType()) {
			case STRING -> token == Token.STRING || (token == Token.UNCLOSED_STRING && text.charAt(start) == '"');
			case BOOLEAN ->
				token == Token.BOOLEAN || (token == Token.STRING && Chars.matchesAt(QUOTED_BOOLEAN, text, start + 1));
			case INTEGER, NUMBER ->
				token == Token.NUMBER || (token == Token.STRING && Chars.matchesAt(QUOTED_NUMBER, text, start + 1));
		};
	}

	/**
	 * Returns whether Jackson could make the collection of an array that has none of its
	 * kind of element, as it makes a list of strings of {@code [1, 2]}.
	 */
	boolean couldBindAsList(String text, Block array) {
		if (!isCollection()) {
			return false;
		}
		Lexer lexer = new Lexer(text.substring(array.start(), array.end()));
		for (Token token = lexer.next(0); token != Token.END; token = lexer.next()) {
			boolean binds = switch (token) {
				case OPEN_ARRAY, CLOSE_ARRAY, COMMA, COMMENT, NULL -> true;
				case NUMBER -> this.leaf instanceof Scalar;
				case BOOLEAN -> this.leaf instanceof Scalar scalar && scalar.jsonType() == Scalar.JsonType.STRING;
				default -> false;
			};
			if (!binds) {
				return false;
			}
		}
		return true;
	}

	private static String unescape(String key) {
		return (key.indexOf('\\') < 0) ? key : UNICODE_ESCAPE.matcher(key)
			.replaceAll(
					(escape) -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
	}

	private static String loosen(String key) {
		return key.replace("_", "").replace("-", "").replace(" ", "").toLowerCase(Locale.ROOT);
	}

}
