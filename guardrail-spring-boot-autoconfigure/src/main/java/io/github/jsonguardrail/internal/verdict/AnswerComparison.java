package io.github.jsonguardrail.internal.verdict;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.problem.Problem;

/**
 * Compares two answers, given as valid JSON. The order of a list or of an object's keys,
 * letter case, white space and the spelling of a number make no difference. Neither does
 * a null in place of a missing property. Time grows linearly with the answers.
 * <p>
 * Each distinct value gets a number, so that two values of any size are compared by
 * comparing two numbers. An instance holds those numbers, and is not thread-safe.
 */
public final class AnswerComparison {

	/** The most pairs of unequal elements among which the closest are sought. */
	private static final int MAX_PAIRS = 10_000;

	/** A longer number is compared as it is written. */
	private static final int MAX_DIGITS = 1000;

	private static final Pattern WHITE_SPACE = Pattern.compile("(?U)\\s+");

	private static final Value NULL = new Value(-1, JsonToken.VALUE_NULL, "null", Map.of(), List.of());

	private final Map<String, Integer> numbers = new HashMap<>();

	/**
	 * Returns a problem of the kind {@code DISAGREEMENT} for each place where another
	 * answer differs from the first. The paths are those of the first.
	 */
	public static List<Problem> differences(String first, String other) {
		AnswerComparison comparison = new AnswerComparison();
		List<Problem> found = new ArrayList<>();
		compare(comparison.parse(first), comparison.parse(other), JsonPath.ROOT, found);
		return found;
	}

	/** Returns a number that this instance gives to equal values, and to no others. */
	public int identify(String json) {
		return parse(json).id();
	}

	private static void compare(Value first, Value other, JsonPath path, List<Problem> found) {
		if (first.id() == other.id()) {
			return;
		}
		if (first.start() != other.start() || !first.start().isStructStart()) {
			found.add(disagreement(path, "another sample has " + other.describe() + " here"));
		}
		else if (first.start() == JsonToken.START_OBJECT) {
			Stream.concat(first.members().keySet().stream(), other.members().keySet().stream())
				.distinct()
				.forEach((key) -> compare(first.member(key), other.member(key), path.key(key), found));
		}
		else {
			compareLists(first.elements(), other.elements(), path, found);
		}
	}

	private static void compareLists(List<Value> first, List<Value> other, JsonPath path, List<Problem> found) {
		List<Integer> missing = unmatched(first, other);
		List<Integer> added = unmatched(other, first);
		Map<Integer, Integer> partners = closestPairs(first, missing, other, added);
		for (int index : missing) {
			Integer partner = partners.get(index);
			if (partner != null) {
				compare(first.get(index), other.get(partner), path.index(index), found);
			}
			else {
				found.add(disagreement(path.index(index), "another sample does not have this element"));
			}
		}
		if (other.size() > first.size()) {
			found.add(disagreement(path,
					"another sample has %d elements, and not %d".formatted(other.size(), first.size())));
		}
	}

	/** Returns the indexes of the elements that have no equal left in another list. */
	private static List<Integer> unmatched(List<Value> elements, List<Value> others) {
		Map<Integer, Integer> available = new HashMap<>();
		others.forEach((value) -> available.merge(value.id(), 1, Integer::sum));
		List<Integer> unmatched = new ArrayList<>();
		for (int i = 0; i < elements.size(); i++) {
			if (available.merge(elements.get(i).id(), -1, Integer::sum) < 0) {
				unmatched.add(i);
			}
		}
		return unmatched;
	}

	/**
	 * Pairs the unequal elements that have most properties in common. A line with another
	 * price is then marked at its price, and not as a whole.
	 */
	private static Map<Integer, Integer> closestPairs(List<Value> first, List<Integer> missing, List<Value> other,
			List<Integer> added) {
		if (missing.size() == 1 && added.size() == 1) {
			return Map.of(missing.get(0), added.get(0));
		}
		Map<Integer, Integer> partners = new HashMap<>();
		if ((long) missing.size() * added.size() <= MAX_PAIRS) {
			Set<Integer> taken = new HashSet<>();
			List<Pair> pairs = missing.stream()
				.flatMap((i) -> added.stream().map((j) -> new Pair(i, j, first.get(i).countShared(other.get(j)))))
				.filter((pair) -> pair.shared() > 0)
				.sorted(Comparator.comparingLong(Pair::shared).reversed())
				.toList();
			for (Pair pair : pairs) {
				if (!partners.containsKey(pair.first()) && taken.add(pair.other())) {
					partners.put(pair.first(), pair.other());
				}
			}
		}
		return partners;
	}

	private static Problem disagreement(JsonPath path, String message) {
		return new Problem(Excerpts.oneLine(path.toString()), Problem.Kind.DISAGREEMENT, Excerpts.oneLine(message));
	}

	private Value parse(String json) {
		try (JsonParser parser = JsonSlice.parserOf(json)) {
			parser.nextToken();
			return read(parser);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private Value read(JsonParser parser) throws IOException {
		JsonToken start = parser.currentToken();
		if (start == JsonToken.START_OBJECT) {
			Map<String, Value> members = new LinkedHashMap<>();
			while (!parser.nextValue().isStructEnd()) {
				members.put(parser.currentName(), read(parser));
			}
			members.values().removeIf((value) -> value.id() == NULL.id());
			Map<String, Integer> sorted = new TreeMap<>();
			members.forEach((key, value) -> sorted.put(JsonText.quote(key), value.id()));
			return new Value(numberOf(sorted.toString()), start, "", members, List.of());
		}
		if (start == JsonToken.START_ARRAY) {
			List<Value> elements = new ArrayList<>();
			while (!parser.nextToken().isStructEnd()) {
				elements.add(read(parser));
			}
			return new Value(numberOf(elements.stream().map(Value::id).sorted().toList().toString()), start, "",
					Map.of(), elements);
		}
		String text = parser.getText();
		// A quoted number or boolean binds as the bare one does, so they are alike here.
		return (start == JsonToken.VALUE_NULL) ? NULL : new Value(
				numberOf("=" + fold(start.isNumeric() ? shortest(text) : text)), start, text, Map.of(), List.of());
	}

	private int numberOf(String form) {
		return this.numbers.computeIfAbsent(form, (unseen) -> this.numbers.size());
	}

	/** Going through upper case makes {@code ß} and {@code SS} the same. */
	private static String fold(String text) {
		String bare = WHITE_SPACE.matcher(Normalizer.normalize(text, Normalizer.Form.NFC)).replaceAll("");
		return bare.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
	}

	/** Writes {@code 2.50} and {@code 25e-1} as {@code 2.5}. */
	private static String shortest(String number) {
		if (number.length() > MAX_DIGITS) {
			return number;
		}
		try {
			BigDecimal value = new BigDecimal(number).stripTrailingZeros();
			return (Math.abs((long) value.scale()) <= MAX_DIGITS) ? value.toPlainString() : value.toString();
		}
		catch (NumberFormatException | ArithmeticException ex) {
			// The exponent is beyond an int.
			return number;
		}
	}

	/**
	 * One JSON value.
	 *
	 * @param id the same for equal values
	 * @param start its first token
	 * @param text a scalar's text
	 * @param members an object's properties, without those that are null
	 * @param elements a list's elements
	 */
	private record Value(int id, JsonToken start, String text, Map<String, Value> members, List<Value> elements) {

		Value member(String key) {
			return this.members.getOrDefault(key, NULL);
		}

		long countShared(Value other) {
			return this.members.keySet().stream().filter((key) -> member(key).id == other.member(key).id).count();
		}

		String describe() {
			return switch (this.start) {
				case START_OBJECT -> "an object";
				case START_ARRAY -> "a list";
				case VALUE_NULL -> "no value";
				case VALUE_STRING -> Excerpts.quote(this.text);
				default -> Excerpts.shorten(this.text, 40);
			};
		}

	}

	private record Pair(int first, int other, long shared) {
	}

}
