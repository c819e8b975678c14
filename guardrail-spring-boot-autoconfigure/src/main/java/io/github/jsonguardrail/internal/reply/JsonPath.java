package io.github.jsonguardrail.internal.reply;

import java.util.Set;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.type.JsonText;
import org.jspecify.annotations.Nullable;

/**
 * A place in a JSON value. It becomes text only when there is a problem to report.
 */
public record JsonPath(@Nullable JsonPath parent, @Nullable String key, int index) {

	public static final JsonPath ROOT = new JsonPath(null, null, -1);

	private static final int MAX_KEY_LENGTH = 60;

	private static final Pattern PLAIN_KEY = Pattern.compile("[\\p{L}\\p{N}_$-]+");

	private static final Pattern KEY_STEP = Pattern.compile("\\.([^.\\[]++)|\\[\"((?:[^\"\\\\]|\\\\.)*+)\"]");

	/**
	 * Replaces each key of a path that came from the reply, and not from the type, with
	 * {@code *}.
	 */
	public static String redact(String path, Set<String> declared) {
		return KEY_STEP.matcher(path)
			.replaceAll(
					(step) -> declared.contains((step.group(1) != null) ? step.group(1) : step.group(2)) ? "$0" : ".*");
	}

	/**
	 * Returns whether one path is the other, or leads to it.
	 */
	static boolean overlap(String one, String other) {
		String shorter = (one.length() <= other.length()) ? one : other;
		String longer = (one.length() <= other.length()) ? other : one;
		return longer.equals(shorter) || longer.startsWith(shorter + ".") || longer.startsWith(shorter + "[");
	}

	public JsonPath key(String name) {
		return new JsonPath(this, name, -1);
	}

	/**
	 * Returns the path of an element. A negative position is one that is not known, as in
	 * a set.
	 */
	public JsonPath index(int position) {
		return new JsonPath(this, null, position);
	}

	@Override
	public String toString() {
		if (this.parent == null) {
			return "$";
		}
		if (this.key == null) {
			return this.parent + "[" + ((this.index >= 0) ? String.valueOf(this.index) : "*") + "]";
		}
		String shown = Problems.shorten(this.key, MAX_KEY_LENGTH);
		return this.parent + (PLAIN_KEY.matcher(shown).matches() ? "." + shown : "[" + JsonText.quote(shown) + "]");
	}

}
