package io.github.jsonguardrail.internal.shape.schema;

import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A schema's regular expression. It is written for ECMAScript, and is translated for the
 * JDK's engine. The translation makes the engine ask the text for its length at each
 * choice, so that a caller can count the work through the text that it passes.
 */
public final class SchemaPattern {

	private static final int MAX_LENGTH = 4000;

	private static final String SPACE = "\\t-\\r\\p{Z}\\uFEFF";

	/**
	 * An empty look-ahead, which asks the text for its length. With one at each choice,
	 * backtracking is counted even where it reads nothing, as in {@code (|)(|)(|)x}.
	 */
	private static final String PROBE = "(?=)";

	private static final String ESCAPE = "(?<escape>\\\\(?:[pPu]\\{[\\w=]++}|k<\\w++>|u\\p{XDigit}{4}|x\\p{XDigit}{2}"
			+ "|c[A-Za-z]|[1-9]\\d*+|.))";

	private static final Pattern TOKEN = Pattern.compile(ESCAPE + "|(?<set>\\[(?:[^\\]\\\\]++|\\\\.)*+])"
			+ "|\\(\\?P?<(?<name>\\w++)>|(?<group>\\((?:\\?(?:[:=!>]|<[=!]|[isu]++[:)])|(?!\\?))|\\|)"
			+ "|(?<repeat>(?:[*+?]|\\{\\d++(?:,\\d*+)?})[?+]?)|.", Pattern.DOTALL);

	private static final Pattern SET_MEMBER = Pattern.compile(ESCAPE + "|.", Pattern.DOTALL);

	private static final Set<String> NOT_REPEATABLE = Set.of("", "^", "$", "\\b", "\\B", "\\A", "\\Z", "\\z");

	private static final Map<String, String> ESCAPES = Map.of("\\s", "[" + SPACE + "]", "\\S", "[^" + SPACE + "]",
			"\\v", "\\x0B", "\\0", "\\x00", "\\Z", "\\z");

	/** The long names of Unicode's general categories, which the JDK does not know. */
	private static final Map<String, String> CATEGORIES = Map.of("Letter", "L", "Uppercase_Letter", "Lu",
			"Lowercase_Letter", "Ll", "Mark", "M", "Number", "N", "Decimal_Number", "Nd", "Punctuation", "P", "Symbol",
			"S", "Currency_Symbol", "Sc", "Separator", "Z");

	private final String source;

	private final Pattern pattern;

	/**
	 * Compiles a pattern.
	 * @throws PatternSyntaxException if it is malformed or too long
	 */
	SchemaPattern(String source) {
		this.source = source;
		if (source.length() > MAX_LENGTH) {
			throw error("it is longer than " + MAX_LENGTH + " characters");
		}
		try {
			this.pattern = Pattern.compile(PROBE + translate());
		}
		catch (StackOverflowError ex) {
			throw error("it is nested too deeply");
		}
	}

	/** Returns the length of the pattern as the schema has it. */
	public int length() {
		return this.source.length();
	}

	public Matcher matcher(CharSequence text) {
		// Only with transparent bounds does a look-ahead ask the text for its length.
		return this.pattern.matcher(text).useTransparentBounds(true);
	}

	private String translate() {
		StringBuilder java = new StringBuilder();
		String repeatable = "";
		for (Matcher token = TOKEN.matcher(this.source); token.find();) {
			if (token.group("repeat") != null && NOT_REPEATABLE.contains(repeatable)) {
				throw error("there is nothing to repeat at index " + token.start());
			}
			String translated = translate(token);
			java.append(translated);
			repeatable = translated.endsWith(PROBE) ? "" : token.group();
		}
		return java.toString();
	}

	private String translate(Matcher token) {
		String text = token.group();
		if (token.group("escape") != null) {
			return escape(text);
		}
		if (token.group("set") != null) {
			return set(text);
		}
		if (token.group("name") != null) {
			return "(?<" + groupName(token.group("name")) + ">" + PROBE;
		}
		if (token.group("group") != null || token.group("repeat") != null) {
			return text + PROBE;
		}
		return switch (text) {
			// The JDK's own $ also matches before a line break at the end.
			case "$" -> "\\z";
			case "{" -> "\\{";
			case "(" -> throw error("the group at index " + token.start() + " is of an unknown kind");
			case "[" -> throw error("the [ at index " + token.start() + " is not closed");
			default -> text;
		};
	}

	private String escape(String text) {
		char letter = text.charAt(1);
		if (ESCAPES.containsKey(text)) {
			return ESCAPES.get(text);
		}
		if (text.endsWith("}") && text.length() > 2) {
			String name = text.substring(3, text.length() - 1);
			return (letter == 'u') ? "\\x{" + name + "}" : "\\" + letter + "{" + propertyName(name) + "}";
		}
		if ((letter >= '1' && letter <= '9') || text.startsWith("\\k<")) {
			String reference = (letter == 'k') ? "\\k<" + groupName(text.substring(3, text.length() - 1)) + ">" : text;
			return "(?:" + PROBE + reference + ")";
		}
		if (text.length() == 2 && letter < 128 && Character.isLetter(letter) && "dDwWbBfnrtAz".indexOf(letter) < 0) {
			throw error(text + " is not a known escape");
		}
		return text;
	}

	private String set(String text) {
		boolean negated = text.startsWith("[^");
		String members = text.substring(negated ? 2 : 1, text.length() - 1);
		if (members.isEmpty()) {
			return negated ? "[\\s\\S]" : "[^\\s\\S]";
		}
		// The JDK reads [ and && inside a set as operators, and \b as no backspace.
		return (negated ? "[^" : "[")
				+ SET_MEMBER.matcher(members).replaceAll((member) -> Matcher.quoteReplacement(switch (member.group()) {
					case "[", "&" -> "\\" + member.group();
					case "\\b" -> "\\x08";
					default -> member.group().startsWith("\\") ? escape(member.group()) : member.group();
				})) + "]";
	}

	private static String propertyName(String name) {
		return name.contains("=") ? name : "Is" + CATEGORIES.getOrDefault(name, name);
	}

	/** The JDK allows no underscore in the name of a group. */
	private static String groupName(String name) {
		return "g" + name.replace("Z", "ZZ").replace("_", "Z0");
	}

	private PatternSyntaxException error(String reason) {
		return new PatternSyntaxException(reason, this.source, -1);
	}

}
