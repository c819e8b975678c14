package io.github.jsonguardrail.internal.check;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.verdict.Findings;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;

/**
 * One pass over valid JSON beside its {@link Shape}. Jackson stops at the first fault;
 * this finds them all, and also those that only {@code strict} objects to. It streams, so
 * that memory stays small.
 */
public final class Diagnosis {

	private final ObjectMapper mapper;

	private final char[] json;

	private final JsonParser parser;

	private final ScalarCheck scalars;

	private final boolean strict;

	private final Findings problems;

	private final List<Patch> patches = new ArrayList<>();

	private Diagnosis(ObjectMapper mapper, char[] json, JsonParser parser, boolean strict, Findings problems) {
		this.mapper = mapper;
		this.json = json;
		this.parser = parser;
		this.scalars = new ScalarCheck(parser, strict);
		this.strict = strict;
		this.problems = problems;
	}

	public static Diagnosis run(ObjectMapper mapper, Shape shape, String json, boolean strict, Findings problems)
			throws IOException {
		char[] chars = json.toCharArray();
		try (JsonParser parser = mapper.createParser(chars)) {
			Diagnosis diagnosis = new Diagnosis(mapper, chars, parser, strict, problems);
			parser.nextToken();
			diagnosis.value(Slot.of(shape), JsonPath.ROOT);
			return diagnosis;
		}
	}

	/**
	 * Returns the JSON with null for each faulty or missing value. The rest can then be
	 * bound, for its constraints to be reported in the same reprompt.
	 */
	public String salvage() {
		StringBuilder salvaged = new StringBuilder();
		int copied = 0;
		for (Patch patch : this.patches) {
			salvaged.append(this.json, copied, patch.start() - copied).append(patch.text());
			copied = patch.end();
		}
		return salvaged.append(this.json, copied, this.json.length - copied).toString();
	}

	private void value(Slot slot, JsonPath path) throws IOException {
		Shape shape = slot.shape();
		JsonToken token = this.parser.currentToken();
		if (token == JsonToken.VALUE_NULL) {
			if (this.strict && !slot.nullable()) {
				this.problems.add(path, Kind.NULL_VALUE, "expected " + expected(shape) + ", got null");
			}
		}
		else if (shape instanceof Shape.Scalar scalar) {
			Problem problem = this.scalars.check(scalar, path);
			if (problem != null) {
				reject(problem);
			}
		}
		else if (shape instanceof Shape.Unbindable unbindable) {
			reject(new Problem(path.toString(), Kind.UNBINDABLE_TYPE, unbindable.reason()));
		}
		else if (token == JsonToken.START_ARRAY && (shape instanceof Shape.Sequence || shape instanceof Shape.Any)) {
			elements((shape instanceof Shape.Sequence sequence) ? sequence.element() : Slot.ANYTHING, path);
		}
		else if (token == JsonToken.START_OBJECT && shape instanceof Shape.Choice choice) {
			variant(choice, path);
		}
		else if (token == JsonToken.START_OBJECT && !(shape instanceof Shape.Sequence)) {
			members(shape, path);
		}
		else if (!(shape instanceof Shape.Any)) {
			reject(new Problem(path.toString(), Kind.WRONG_TYPE,
					"expected " + expected(shape) + ", got " + ScalarCheck.found(this.parser)));
		}
	}

	private static String expected(Shape shape) {
		if (shape instanceof Shape.Scalar scalar) {
			return scalar.expected();
		}
		if (shape instanceof Shape.Sequence) {
			return "an array";
		}
		return (shape instanceof Shape.Any) ? "a value" : "an object";
	}

	private void elements(Slot element, JsonPath path) throws IOException {
		for (int index = 0; hasNext(JsonToken.END_ARRAY); index++) {
			value(element, path.index(index));
		}
	}

	private void members(Shape object, JsonPath path) throws IOException {
		Set<String> seen = new HashSet<>();
		while (hasNext(JsonToken.END_OBJECT)) {
			String key = this.parser.currentName();
			Property property = (object instanceof Struct struct) ? struct.property(key) : null;
			// Without strict this pass runs only where binding has failed, which a key
			// does by repeating after its record is complete.
			if (!seen.add((property != null) ? property.name() : key)) {
				this.problems.add(path.key(key), Kind.DUPLICATE_KEY, "this key is given more than once");
			}
			this.parser.nextToken();
			if (object instanceof Struct struct && !struct.accepts(key)) {
				String allowed = struct.properties()
					.stream()
					.map((known) -> JsonText.quote(known.name()))
					.collect(Collectors.joining(", "));
				this.problems.add(path.key(key), Kind.UNKNOWN_PROPERTY,
						"this property is not allowed; the properties are " + allowed);
			}
			value(Objects.requireNonNullElse(object.slotAt(key), Slot.ANYTHING), path.key(key));
		}
		for (Property property : object.properties()) {
			if ((this.strict ? property.expected() : property.required()) && !seen.contains(property.name())
					&& !this.problems.isFull()) {
				this.problems.add(path.key(property.name()), Kind.MISSING_PROPERTY,
						"this property is missing; expected " + expected(property.slot().shape()));
				int closer = tokenStart();
				this.patches.add(new Patch(closer, closer,
						(seen.isEmpty() ? "" : ",") + JsonText.quote(property.name()) + ":null"));
				seen.add(property.name());
			}
		}
	}

	private void variant(Shape.Choice choice, JsonPath path) throws IOException {
		Map<String, String> members = peekMembers();
		String tag = choice.tag();
		String id = (tag != null) ? members.get(tag) : null;
		Struct variant = (tag != null) ? choice.variants().get(id)
				: choice.closest(members::containsKey, (form) -> members.keySet().stream().allMatch(form::accepts));
		variant = (variant != null) ? variant : choice.fallback();
		if (variant != null) {
			members(variant, path);
		}
		else if (tag != null) {
			String allowed = choice.variants()
				.keySet()
				.stream()
				.map(JsonText::quote)
				.collect(Collectors.joining(" or "));
			reject((id == null)
					? new Problem(path.key(tag).toString(), Kind.MISSING_PROPERTY,
							"this property is missing; expected " + allowed)
					: new Problem(path.key(tag).toString(), Kind.UNKNOWN_CONSTANT,
							"expected " + allowed + ", got " + Excerpts.quote(id)));
		}
		else {
			reject(new Problem(path.toString(), Kind.WRONG_TYPE,
					"the keys of this object match none of the allowed forms"));
		}
	}

	/**
	 * Reads the keys of the current object, each with the first token of its value,
	 * without moving the parser.
	 */
	private Map<String, String> peekMembers() throws IOException {
		int start = tokenStart();
		Map<String, String> members = new HashMap<>();
		try (JsonParser ahead = this.mapper.createParser(this.json, start, this.json.length - start)) {
			ahead.nextToken();
			while (ahead.nextToken() == JsonToken.FIELD_NAME) {
				String key = ahead.currentName();
				ahead.nextToken();
				members.putIfAbsent(key, ahead.getText());
				ahead.skipChildren();
			}
		}
		return members;
	}

	private boolean hasNext(JsonToken closer) throws IOException {
		return !this.problems.isFull() && this.parser.nextToken() != closer;
	}

	/**
	 * Reports the current value, and passes over it.
	 */
	private void reject(Problem problem) throws IOException {
		this.problems.add(problem);
		int start = tokenStart();
		this.parser.skipChildren();
		this.parser.finishToken();
		this.patches.add(new Patch(start, (int) this.parser.currentLocation().getCharOffset(), "null"));
	}

	private int tokenStart() {
		return (int) this.parser.currentTokenLocation().getCharOffset();
	}

	private record Patch(int start, int end, String text) {
	}

}
