package io.github.jsonguardrail.internal.call;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import io.github.jsonguardrail.internal.guard.AnswerComparison;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * A list in which only some elements failed, so that the model need not write the others
 * again. An element that passed stays as it was written, once, and in its order.
 *
 * @param guard the guard of the whole list
 * @param elements the elements as they were written
 * @param failed the indexes of the elements that failed, in their order
 * @param end the tokens in which the model ended the list, or none where they are not
 * known
 */
record PartialList(Guard guard, List<Element> elements, SortedSet<Integer> failed, List<WrittenValue> end) {

	private static final Pattern INDEX = Pattern.compile("\\d{1,9}");

	/** A string that starts with a path, as in {@code "$[1]: Oslo"}. */
	private static final Pattern LABELLED = Pattern.compile("\"\\$?\\[\\d++]");

	/**
	 * Returns the list in a rejected reply, or null unless its problems are all known,
	 * and all lie in some of its elements.
	 */
	public static @Nullable PartialList of(Guard guard, WrittenReply reply, List<Problem> problems) {
		if (!(guard.bound().shape() instanceof Shape.Sequence) || problems.size() >= Findings.LIMIT) {
			return null;
		}
		SortedSet<Integer> failed = new TreeSet<>();
		for (Problem problem : problems) {
			List<JsonPath> steps = JsonPath.parse(problem.path()).steps();
			if (steps.isEmpty() || steps.get(0).index() < 0) {
				return null;
			}
			failed.add(steps.get(0).index());
		}
		List<Element> elements = elementsOf(guard, reply);
		List<WrittenValue> end = valuesByElement(reply).getOrDefault(WrittenValue.NO_ELEMENT, List.of());
		return (elements != null && !failed.isEmpty() && failed.size() < elements.size()
				&& failed.last() < elements.size()) ? new PartialList(guard, elements, failed, end) : null;
	}

	/** Returns the elements as they were written, or null where there is no list. */
	private static @Nullable List<Element> elementsOf(Guard guard, WrittenReply written) {
		String json = guard.pipeline().extract(written.reply().text(), written.reply().requested()).json();
		if (json == null || !json.startsWith("[")) {
			return null;
		}
		Map<Integer, List<WrittenValue>> values = valuesByElement(written);
		List<JsonSlice> slices = JsonSlice.elementsOf(json);
		return IntStream.range(0, slices.size())
			.mapToObj((index) -> new Element(slices.get(index).json(), values.get(index)))
			.toList();
	}

	private static Map<Integer, List<WrittenValue>> valuesByElement(WrittenReply written) {
		return Objects.requireNonNullElse(written.values(), List.<WrittenValue>of())
			.stream()
			.collect(Collectors.groupingBy(WrittenValue::element));
	}

	/** Returns what the model is asked for, after the reprompt. */
	public String instruction() {
		return ("The other elements are right, so leave them out. Answer with a JSON array of exactly %d %s: %s, in that order."
				+ " Write null for an element that does not belong in the list.")
			.formatted(this.failed.size(), (this.failed.size() == 1) ? "element" : "elements", wanted());
	}

	/** Returns what the model is asked for after an answer that could not be joined. */
	String wholeListInstruction() {
		return "You were asked for " + wanted() + " alone, and your last answer was not such an array."
				+ " Now answer with the whole list. Keep the other elements as they are, and leave out any that does not belong in it.";
	}

	private String wanted() {
		return this.failed.stream()
			.map((index) -> JsonPath.ROOT.index(index).toString())
			.collect(Collectors.joining(", ", "the corrected ", ""));
	}

	/** Returns the problem of an answer that cannot be joined. */
	Problem joinProblem() {
		return new Problem("$", Problem.Kind.WRONG_TYPE,
				"expected a JSON array of the %d corrected elements alone".formatted(this.failed.size()));
	}

	/**
	 * Returns the whole list that an answer makes, not yet checked, or null unless the
	 * answer has exactly one reading.
	 */
	public @Nullable WrittenReply join(WrittenReply answer) {
		List<Element> given = elementsOf(this.guard, answer);
		if (given == null || namesPlaces(given.stream().map(Element::json).toList(), answer.reply())
				|| (given.stream().anyMatch(Element::isNull) && allowsNull())) {
			return null;
		}
		AnswerComparison comparison = new AnswerComparison();
		List<Integer> before = this.elements.stream().map(Element::json).map(comparison::identify).toList();
		List<Integer> now = given.stream().map(Element::json).map(comparison::identify).toList();
		Set<Integer> passed = IntStream.range(0, before.size())
			.filter((i) -> !this.failed.contains(i))
			.mapToObj(before::get)
			.collect(Collectors.toSet());
		Map<Integer, Element> corrected;
		if (now.stream().noneMatch(passed::contains)) {
			corrected = readAsCorrections(given);
		}
		else {
			// After [A, Z], the answer [A] may drop Z, or may correct Z to a second A.
			corrected = (given.size() != this.failed.size()) ? readAsWholeList(given, now, before, passed) : null;
		}
		return (corrected != null) ? replyWith(listWith(corrected), answer.reply()) : null;
	}

	/**
	 * Returns whether what looks like the list only says where the corrections go, as in
	 * {@code [1]: 20}.
	 */
	private boolean namesPlaces(List<String> given, Reply answer) {
		boolean allIndexes = !given.isEmpty() && given.stream()
			.allMatch(
					(element) -> INDEX.matcher(element).matches() && Integer.parseInt(element) <= this.elements.size());
		return (allIndexes && !this.guard.pipeline().reader().isOneValue(answer.text()))
				|| given.stream().anyMatch((element) -> LABELLED.matcher(element).lookingAt());
	}

	/**
	 * Where an element may be null, a null could be a correction as well as a removal.
	 */
	private boolean allowsNull() {
		return this.guard.bound().shape() instanceof Shape.Sequence list && list.element().nullable();
	}

	/**
	 * Reads the answer as it was asked for. An empty array drops all the failed elements.
	 */
	private @Nullable Map<Integer, Element> readAsCorrections(List<Element> given) {
		if (!given.isEmpty() && given.size() != this.failed.size()) {
			return null;
		}
		Map<Integer, Element> corrected = new HashMap<>();
		Iterator<Integer> places = this.failed.iterator();
		given.forEach((element) -> corrected.put(places.next(), element));
		return corrected;
	}

	/**
	 * Reads the answer as the whole list again. It must have each element that passed, in
	 * order, and anything else only where an element failed.
	 */
	private @Nullable Map<Integer, Element> readAsWholeList(List<Element> given, List<Integer> now,
			List<Integer> before, Set<Integer> passed) {
		Map<Integer, Element> corrected = new HashMap<>();
		int next = 0;
		for (int place = 0; place < before.size(); place++) {
			boolean hasNext = next < given.size();
			if (!this.failed.contains(place)) {
				if (!hasNext || !now.get(next++).equals(before.get(place))) {
					return null;
				}
			}
			else if (hasNext && !passed.contains(now.get(next))) {
				corrected.put(place, given.get(next++));
			}
		}
		return (next == given.size()) ? corrected : null;
	}

	/** A failed element that has no correction, or null for one, is dropped. */
	private List<Element> listWith(Map<Integer, Element> corrected) {
		List<Element> list = new ArrayList<>();
		for (int place = 0; place < this.elements.size(); place++) {
			Element correction = corrected.get(place);
			if (!this.failed.contains(place)) {
				list.add(this.elements.get(place));
			}
			else if (correction != null && !correction.isNull()) {
				list.add(correction);
			}
		}
		return list;
	}

	private WrittenReply replyWith(List<Element> list, Reply answer) {
		Reply joined = answer.withText(list.stream().map(Element::json).collect(Collectors.joining(",", "[", "]")),
				false);
		List<WrittenValue> values = new ArrayList<>();
		for (int index = 0; index < list.size(); index++) {
			List<WrittenValue> ofElement = list.get(index).values();
			if (ofElement == null) {
				return new WrittenReply(joined, null);
			}
			for (WrittenValue value : ofElement) {
				values.add(value.inElement(index));
			}
		}
		values.addAll(this.end);
		return new WrittenReply(joined, values);
	}

	/**
	 * One element of a list.
	 *
	 * @param json the element as it was written
	 * @param values the tokens of its values, or null where they are not known
	 */
	record Element(String json, @Nullable List<WrittenValue> values) {

		boolean isNull() {
			return this.json.equals("null");
		}

	}

}
