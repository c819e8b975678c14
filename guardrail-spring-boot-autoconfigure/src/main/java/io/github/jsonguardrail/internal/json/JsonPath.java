package io.github.jsonguardrail.internal.json;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JsonStreamContext;
import org.jspecify.annotations.Nullable;

/**
 * A place in a JSON value, such as {@code $.lines[2].sku}. It becomes text only when
 * there is something to report.
 *
 * @param parent the container's place, or null for the whole value
 * @param key the key within an object, or null within an array
 * @param index the index within an array, or -1 where it is not known, as in a set
 */
public record JsonPath(@Nullable JsonPath parent, @Nullable String key, int index) {

	public static final JsonPath ROOT = new JsonPath(null, null, -1);

	private static final int MAX_KEY_LENGTH = 60;

	private static final Pattern PLAIN_KEY = Pattern.compile("[\\p{L}\\p{N}_$-]+");

	private static final Pattern STEP = Pattern.compile(
			"\\.(?<plain>[^.\\[]++)|\\[\"(?<quoted>(?:[^\"\\\\]|\\\\.)*+)\"]|\\[(?<index>\\d{1,9})]|\\[[^\\]]*+]?");

	private static final Pattern ESCAPED_QUOTE = Pattern.compile("\\\\([\"\\\\])");

	/**
	 * Reads a printed path, as a rule or a guardrail of the user's gives one. Brackets
	 * that hold neither an index nor a quoted key stand for an unknown index.
	 */
	public static JsonPath parse(String printed) {
		JsonPath path = ROOT;
		for (Matcher step = STEP.matcher(printed); step.find();) {
			if (step.group("plain") != null) {
				path = path.key(step.group("plain"));
			}
			else if (step.group("quoted") != null) {
				path = path.key(ESCAPED_QUOTE.matcher(step.group("quoted")).replaceAll("$1"));
			}
			else {
				path = path.index((step.group("index") != null) ? Integer.parseInt(step.group("index")) : -1);
			}
		}
		return path;
	}

	/** Returns the place that a parser is at. */
	public static JsonPath of(JsonStreamContext context) {
		if (context.inRoot()) {
			return ROOT;
		}
		JsonPath parent = of(context.getParent());
		return context.inArray() ? parent.index(context.getCurrentIndex()) : parent.key(context.getCurrentName());
	}

	public JsonPath key(String name) {
		return new JsonPath(this, name, -1);
	}

	public JsonPath index(int position) {
		return new JsonPath(this, null, position);
	}

	/**
	 * Returns the places on the way from the whole value to this one, which is the last.
	 */
	public List<JsonPath> steps() {
		List<JsonPath> steps = new ArrayList<>();
		for (JsonPath step = this; step.parent != null; step = step.parent) {
			steps.add(step);
		}
		Collections.reverse(steps);
		return steps;
	}

	/**
	 * Returns this path with each index unknown. {@code $.lines[0].sku} and
	 * {@code $.lines[1].sku} are of one series.
	 */
	public JsonPath series() {
		return (this.parent != null) ? new JsonPath(this.parent.series(), this.key, -1) : this;
	}

	/** Returns whether one path is the other, or leads to it. */
	public boolean overlaps(JsonPath other) {
		List<JsonPath> mine = steps();
		List<JsonPath> theirs = other.steps();
		int shared = Math.min(mine.size(), theirs.size());
		return shared == 0 || mine.get(shared - 1).equals(theirs.get(shared - 1));
	}

	/**
	 * Prints this path with {@code *} for each key that came from the reply and not from
	 * the type, so that it can stand in a log or an exception's message.
	 */
	public String redact(Set<String> declaredKeys) {
		return print(declaredKeys::contains);
	}

	@Override
	public String toString() {
		return print((name) -> true);
	}

	private String print(Predicate<String> isShown) {
		StringBuilder printed = new StringBuilder("$");
		for (JsonPath step : steps()) {
			if (step.key == null) {
				printed.append('[').append((step.index >= 0) ? String.valueOf(step.index) : "*").append(']');
			}
			else {
				printed.append(isShown.test(step.key) ? printKey(step.key) : ".*");
			}
		}
		return printed.toString();
	}

	private static String printKey(String key) {
		String shown = Excerpts.shorten(key, MAX_KEY_LENGTH);
		return PLAIN_KEY.matcher(shown).matches() ? "." + shown : "[" + JsonText.quote(shown) + "]";
	}

}
