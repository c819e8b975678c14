package io.github.jsonguardrail.internal.call;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;

import io.github.jsonguardrail.internal.call.WrittenValue.Kind;
import io.github.jsonguardrail.internal.call.provider.TokenProbabilities;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.AnswerLocation;
import io.github.jsonguardrail.internal.reply.AnswerLocation.Value;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Finds the tokens of each value in a reply's answer. A value is whatever has no other
 * inside it, so null and an empty list are values too. So is a property that was left
 * out, since a model may say "none" either way.
 * <p>
 * An answer can be wrong though each value is certain. So the keys that the model chose
 * count too, and so does the end of each list and map.
 */
final class WrittenValueFinder {

	private static final Shape UNKNOWN = Slot.ANYTHING.shape();

	private final TokenProbabilities tokens;

	private final List<WrittenValue> found = new ArrayList<>();

	/** The index after the last token of all that was found so far. */
	private int firstFreeToken;

	private WrittenValueFinder(TokenProbabilities tokens) {
		this.tokens = tokens;
	}

	/** Returns the values, or null where their tokens are not wanted or not known. */
	static @Nullable List<WrittenValue> find(Reply reply, Guard guard) {
		TokenProbabilities tokens = (guard.settings().review().minConfidence() != null)
				? TokenProbabilities.of(reply.response()) : null;
		if (tokens == null) {
			return null;
		}
		Candidate answer = guard.pipeline().reader().find(reply.text(), reply.requested(), new Findings());
		AnswerLocation location = (answer != null) ? answer.location() : null;
		if (answer == null || location == null) {
			return null;
		}
		WrittenValueFinder finder = new WrittenValueFinder(tokens);
		if (answer.json().equals("null")) {
			// However the model has said that there is none, that is one value.
			finder.addWhole(JsonPath.ROOT, location.root());
		}
		else {
			finder.visit(JsonPath.ROOT, location.root(), guard.bound().shape());
		}
		return finder.found;
	}

	private void visit(JsonPath path, Value value, Shape declared) {
		Shape shape = (declared instanceof Shape.Choice choice) ? variantOf(choice, value) : declared;
		int before = this.found.size();
		for (int i = 0; i < value.parts().size(); i++) {
			Value part = value.parts().get(i);
			String key = part.key();
			Slot slot = shape.slotAt(Objects.requireNonNullElse(key, ""));
			// A key that an object only tolerates is no part of the answer.
			if (slot != null || key == null || !(shape instanceof Struct)) {
				JsonPath inner = (key != null) ? path.key(key) : path.index(i);
				if (key != null && choosesKeys(declared)) {
					add(inner, Kind.KEY, part.keyStart(), part.keyEnd());
				}
				visit(inner, part, (slot != null) ? slot.shape() : UNKNOWN);
			}
		}
		if (shape instanceof Struct struct && value.isObject()) {
			addOmitted(path, value, struct);
		}
		if (this.found.size() == before) {
			addWhole(path, value);
		}
		else if (!(shape instanceof Struct || shape instanceof Shape.Tuple)) {
			addEnd(path, value);
		}
	}

	/** The keys of a variant that has no tag are the model's choice of that variant. */
	private static boolean choosesKeys(Shape declared) {
		return (declared instanceof Shape.Choice choice) ? choice.tag() == null : !(declared instanceof Struct);
	}

	/**
	 * Adds the tokens that close the last element and its container, since a model ends a
	 * list by writing <code>}</code> and not <code>},</code>. A token that is part of a
	 * value stays with that value, which may be ignored.
	 */
	private void addEnd(JsonPath path, Value container) {
		Value last = container.parts().get(container.parts().size() - 1);
		int from = Math.max(this.tokens.firstEndingAfter(last.written().end() - 1), this.firstFreeToken);
		addTokens(path, Kind.END, from, this.tokens.firstStartingFrom(container.written().end()));
	}

	private static Shape variantOf(Shape.Choice choice, Value object) {
		List<Value> members = object.isObject() ? object.parts() : List.of();
		String tag = choice.tag();
		Struct variant = (tag == null) ? choice.deduce(members.stream().map(Value::key).collect(Collectors.toSet()))
				: members.stream()
					.filter((member) -> tag.equals(member.key()))
					.findFirst()
					.map((member) -> choice.named(member.text()))
					.orElse(null);
		return (variant != null) ? variant : UNKNOWN;
	}

	/**
	 * Models write properties in the order in which they were shown them. So one that is
	 * missing was passed over after the property before it: in the tokens from there up
	 * to the end of the next key, or of the object.
	 */
	private void addOmitted(JsonPath path, Value object, Struct struct) {
		List<Value> members = object.parts();
		Map<String, Integer> places = new HashMap<>();
		for (int i = 0; i < members.size(); i++) {
			Property property = struct.property(Objects.requireNonNull(members.get(i).key()));
			if (property != null) {
				places.put(property.name(), i);
			}
		}
		int previous = -1;
		for (Property property : struct.properties()) {
			previous = places.getOrDefault(property.name(), previous);
			if (!places.containsKey(property.name())) {
				int start = (previous >= 0) ? members.get(previous).written().end() : object.written().start() + 1;
				int end = (previous + 1 < members.size()) ? members.get(previous + 1).keyEnd() : object.written().end();
				add(path.key(property.name()), Kind.OMISSION, start, end);
			}
		}
	}

	private void addWhole(JsonPath path, Value value) {
		add(path, Kind.VALUE, value.written().start(), value.written().end());
	}

	private void add(JsonPath path, Kind kind, int start, int end) {
		addTokens(path, kind, this.tokens.firstEndingAfter(start), this.tokens.firstStartingFrom(end));
	}

	private void addTokens(JsonPath path, Kind kind, int from, int to) {
		this.found.add(new WrittenValue(path, kind, this.tokens, from, to));
		this.firstFreeToken = Math.max(this.firstFreeToken, to);
	}

}
