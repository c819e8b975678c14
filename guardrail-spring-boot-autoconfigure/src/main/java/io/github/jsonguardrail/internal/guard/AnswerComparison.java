package io.github.jsonguardrail.internal.guard;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.Doubts;
import io.github.jsonguardrail.problem.Problem;

/**
 * Compares two answers, given as valid JSON. The order of a list or of an object's keys,
 * letter case, white space and the spelling of a number make no difference. Neither does
 * a null in place of a missing property. Time grows linearly with the answers.
 */
public final class AnswerComparison {

	private static final int NO_PARTNER = -1;

	private final Map<Long, Integer> numbers = new HashMap<>();

	/**
	 * Returns a problem of the kind {@code DISAGREEMENT} for each place where another
	 * answer differs from the first, up to the limit on doubts. The paths are those of
	 * the first.
	 */
	public static List<Problem> differences(String first, String other) {
		return differences(first, other, IgnoredPaths.NONE);
	}

	/** Returns the differences between two answers, apart from the ignored values. */
	public static List<Problem> differences(String first, String other, IgnoredPaths ignored) {
		Differences differences = new Differences(other, new Doubts());
		differences.compare(ComparedValue.parse(first, ignored), ComparedValue.parse(other, ignored), JsonPath.ROOT);
		return differences.found().toList();
	}

	/** Returns a number that this instance gives to equal values, and to no others. */
	public int identify(String json) {
		return this.numbers.computeIfAbsent(ComparedValue.parse(json, IgnoredPaths.NONE).fingerprint(),
				(unseen) -> this.numbers.size());
	}

	/** Returns the indexes of the elements that have no equal left in another list. */
	private static int[] unmatched(List<ComparedValue> elements, List<ComparedValue> others) {
		Map<Long, Integer> available = new HashMap<>();
		others.forEach((value) -> available.merge(value.fingerprint(), 1, Integer::sum));
		return IntStream.range(0, elements.size())
			.filter((i) -> available.merge(elements.get(i).fingerprint(), -1, Integer::sum) < 0)
			.toArray();
	}

	/** Returns for each property, with its value, the only element that has it. */
	private static Map<Long, Integer> ownersOfProperties(List<ComparedValue> elements, int[] indexes) {
		Map<Long, Integer> owners = new HashMap<>();
		for (int index : indexes) {
			if (elements.get(index).token() == JsonToken.START_OBJECT) {
				elements.get(index)
					.children()
					.forEach(
							(property) -> owners.merge(property.fingerprintWithKey(), index, (one, two) -> NO_PARTNER));
			}
		}
		return owners;
	}

	/**
	 * Collects the differences.
	 *
	 * @param otherJson the other answer
	 * @param found the differences so far
	 */
	private record Differences(String otherJson, Doubts found) {

		void compare(ComparedValue first, ComparedValue other, JsonPath path) {
			if (first.fingerprint() == other.fingerprint() || this.found.isFull()) {
				return;
			}
			if (first.token() != other.token() || !first.token().isStructStart()) {
				add(path, "when asked again, the model gave " + other.describe(this.otherJson) + " here");
			}
			else if (first.token() == JsonToken.START_OBJECT) {
				compareObjects(first.children(), other.children(), path);
			}
			else {
				compareLists(first.children(), other.children(), path);
			}
		}

		private void compareObjects(List<ComparedValue> first, List<ComparedValue> other, JsonPath path) {
			Map<String, ComparedValue> others = new LinkedHashMap<>();
			other.forEach((property) -> others.put(property.key(), property));
			for (ComparedValue property : first) {
				compare(property, others.getOrDefault(property.key(), ComparedValue.NULL), path.key(property.key()));
				others.remove(property.key());
			}
			others.forEach((key, property) -> compare(ComparedValue.NULL, property, path.key(key)));
		}

		/**
		 * An unequal element is paired with the only one that shares a property with it,
		 * such as its id. A line with another price is then marked at its price, and not
		 * as a whole.
		 */
		private void compareLists(List<ComparedValue> first, List<ComparedValue> other, JsonPath path) {
			int[] missing = unmatched(first, other);
			int[] added = unmatched(other, first);
			Map<Long, Integer> owners = ownersOfProperties(other, added);
			Set<Integer> taken = new HashSet<>();
			for (int i = 0; i < missing.length && !this.found.isFull(); i++) {
				ComparedValue element = first.get(missing[i]);
				int partner = (missing.length == 1 && added.length == 1) ? added[0]
						: element.children()
							.stream()
							.map((property) -> owners.getOrDefault(property.fingerprintWithKey(), NO_PARTNER))
							.filter((owner) -> owner != NO_PARTNER && !taken.contains(owner))
							.findFirst()
							.orElse(NO_PARTNER);
				if (partner != NO_PARTNER) {
					taken.add(partner);
					compare(element, other.get(partner), path.index(missing[i]));
				}
				else {
					add(path.index(missing[i]), "when asked again, the model left this element out");
				}
			}
			if (other.size() > first.size()) {
				add(path, "when asked again, the model gave %d elements, and not %d".formatted(other.size(),
						first.size()));
			}
		}

		private void add(JsonPath path, String message) {
			this.found.add(new Problem(Excerpts.oneLine(path.toString()), Problem.Kind.DISAGREEMENT,
					Excerpts.oneLine(message)));
		}

	}

}
