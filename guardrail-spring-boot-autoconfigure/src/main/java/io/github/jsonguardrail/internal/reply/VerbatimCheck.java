package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import io.github.jsonguardrail.internal.type.Shape;
import io.github.jsonguardrail.internal.type.Slot;
import io.github.jsonguardrail.internal.type.Struct;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each {@code @Verbatim} text of an answer occurs in the input. It reads the
 * JSON and not the value, which the developer's own code may have changed. Thread-safe.
 */
public record VerbatimCheck(ObjectReader reader, Slot answer) {

	/**
	 * Returns the check of an answer, or null where nothing in it is {@code @Verbatim}.
	 */
	public static @Nullable VerbatimCheck of(ObjectMapper mapper, Slot answer) {
		// A number that is bound to a String keeps its digits.
		return answer.selfAndInner().anyMatch(Slot::verbatim) ? new VerbatimCheck(mapper.reader()
			.with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
			.without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES), answer) : null;
	}

	/**
	 * Adds a problem for each text that is not in the input.
	 * @param json the clean JSON of an accepted answer, without any envelope
	 */
	public void check(String json, SourceText input, Problems problems) {
		List<Quotation> quotations = new ArrayList<>();
		try {
			collect(this.reader.readTree(json), this.answer, JsonPath.ROOT, quotations);
		}
		catch (IOException ex) {
			problems.add(BindingFailures.translate(ex));
		}

		Set<String> absent = input.absent(quotations.stream().map(Quotation::text).toList());
		for (Quotation quotation : quotations) {
			if (!problems.isFull() && absent.contains(quotation.text())) {
				problems.add(quotation.path(), Problem.Kind.CONSTRAINT, Problems.quote(quotation.text())
						+ " is not in the input; copy one unbroken passage word for word, and add or leave out nothing");
			}
		}
	}

	private static void collect(JsonNode node, Slot slot, JsonPath path, List<Quotation> found) {
		Shape shape = slot.shape();
		if (slot.verbatim()) {
			if (node.isValueNode() && !node.isNull()) {
				found.add(new Quotation(path, node.asText()));
			}
		}
		else if (shape instanceof Shape.Sequence sequence && node.isArray()) {
			for (int i = 0; i < node.size(); i++) {
				collect(node.get(i), sequence.element(), path.index(i), found);
			}
		}
		else if (shape instanceof Shape.Sequence sequence) {
			// @JsonFormat can let one value stand for an array.
			collect(node, sequence.element(), path, found);
		}
		else {
			Shape object = (shape instanceof Shape.Choice choice) ? variant(choice, node) : shape;
			for (Map.Entry<String, JsonNode> member : node.properties()) {
				Slot inner = (object != null) ? slotOf(object, member.getKey()) : null;
				if (inner != null) {
					collect(member.getValue(), inner, path.key(member.getKey()), found);
				}
			}
		}
	}

	private static @Nullable Slot slotOf(Shape object, String key) {
		// @JsonFormat can also let a key have any letter case.
		return (object instanceof Struct struct && struct.property(key) == null)
				? struct.slotAt(struct.keys().stream().filter(key::equalsIgnoreCase).findFirst().orElse(key))
				: object.slotAt(key);
	}

	/**
	 * Returns the variant that the tag names, or else the one with most of the keys.
	 */
	private static @Nullable Struct variant(Shape.Choice choice, JsonNode object) {
		Struct named = (choice.tag() != null)
				? choice.variants().getOrDefault(object.path(choice.tag()).asText(), choice.fallback()) : null;
		return (named != null) ? named : choice.closest(object::has, (variant) -> true);
	}

	private record Quotation(JsonPath path, String text) {
	}

}
