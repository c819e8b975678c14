package io.github.jsonguardrail.internal.tool;

import java.io.IOException;
import java.util.function.UnaryOperator;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.jsonguardrail.internal.schema.SchemaPipeline;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.verdict.Candidate;

/**
 * Leaves out each null that stands for an optional argument, where the tool's schema
 * allows no null. OpenAI's strict tools make a model write those, and a small model
 * writes them again when it is told not to.
 */
final class NullArgumentRepair implements UnaryOperator<Candidate> {

	private final Shape shape;

	private final ObjectReader trees;

	NullArgumentRepair(SchemaPipeline schema) {
		this.shape = schema.shape();
		this.trees = schema.pipeline()
			.reader()
			.bound()
			.mapper()
			.reader(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);
	}

	@Override
	public Candidate apply(Candidate candidate) {
		if (!candidate.json().contains("null")) {
			return candidate;
		}
		try {
			JsonNode arguments = this.trees.readTree(candidate.json());
			return dropNulls(this.shape, arguments) ? new Candidate(arguments.toString(), true, arguments, null)
					: candidate;
		}
		catch (IOException ex) {
			// A key is repeated or a limit is passed, which the check of the form
			// reports.
			return candidate;
		}
	}

	/**
	 * Returns whether any null was dropped. The variants of a union are left as they are,
	 * since one of them may give null a meaning.
	 */
	private static boolean dropNulls(Shape shape, JsonNode value) {
		boolean dropped = false;
		if (shape instanceof Shape.Sequence list && value.isArray()) {
			for (JsonNode element : value) {
				dropped |= dropNulls(list.element().shape(), element);
			}
		}
		else if (shape instanceof Struct struct && value instanceof ObjectNode object) {
			for (Property property : struct.properties()) {
				JsonNode member = object.path(property.name());
				if (member.isNull() && property.isAbsentOrGiven()) {
					object.remove(property.name());
					dropped = true;
				}
				else {
					dropped |= dropNulls(property.slot().shape(), member);
				}
			}
		}
		return dropped;
	}

}
