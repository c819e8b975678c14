package io.github.jsonguardrail.internal.check;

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
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.read.BindingFailures;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.verdict.Candidate;
import io.github.jsonguardrail.internal.verdict.Findings;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each {@code @Verbatim} text of an answer occurs in the input. It reads the
 * JSON and not the value, which the developer's own code may have changed. Thread-safe.
 */
public record VerbatimCheck(ObjectReader reader, Slot answer) implements Check {

	/**
	 * Returns the check of an answer, or null where nothing in it is {@code @Verbatim}.
	 */
	public static @Nullable VerbatimCheck of(ObjectMapper mapper, Slot answer) {
		// A number that is bound to a String keeps its digits.
		return answer.selfAndInner().anyMatch(Slot::verbatim) ? new VerbatimCheck(mapper.reader()
			.with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
			.without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES), answer) : null;
	}

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		if (input.messages().isEmpty()) {
			return;
		}
		List<Quotation> quotations = new ArrayList<>();
		try {
			collect(this.reader.readTree(candidate.json()), this.answer, JsonPath.ROOT, quotations);
		}
		catch (IOException ex) {
			findings.add(BindingFailures.translate(ex));
		}

		Set<String> absent = input.text().absent(quotations.stream().map(Quotation::text).toList());
		for (Quotation quotation : quotations) {
			if (absent.contains(quotation.text())) {
				findings.addUngrounded(quotation.path(), Excerpts.quote(quotation.text())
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
