package io.github.jsonguardrail.internal.guard.schema;

import java.util.List;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import io.github.jsonguardrail.internal.guard.Check;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import org.jspecify.annotations.Nullable;

/**
 * A Java type together with what JSON Schemas add to it.
 *
 * @param bound the mapper and the shape with which a reply is read
 * @param answer the answer, as the model is asked for it
 * @param check the check of the schemas, or null where there is none
 */
public record NarrowedType(BoundType bound, Slot answer, @Nullable Check check) {

	/**
	 * Narrows a type.
	 * @param declared the answer as the type and its method declare it
	 */
	public static NarrowedType of(BoundType type, Slot declared, List<AppliedSchema> schemas) {
		if (schemas.isEmpty()) {
			return new NarrowedType(type, declared, null);
		}
		Slot answer = declared;
		for (AppliedSchema schema : schemas) {
			answer = schema.narrow(answer);
		}
		ObjectMapper exact = keepingDigits(type.mapper());
		ObjectMapper mapper = schemas.stream().anyMatch(AppliedSchema::keepsDigits) ? exact : type.mapper();
		return new NarrowedType(new BoundType(mapper, type.type(), forFinding(answer.shape()), type.warnings()), answer,
				Check.allOf(schemas.stream().map((schema) -> schema.check(exact.reader())).toList()));
	}

	/**
	 * Returns the shape by which the answer is told from other blocks of a reply. Where a
	 * schema allows other keys, an object is still known by the keys that it declares.
	 */
	private static Shape forFinding(Shape shape) {
		if (shape instanceof Shape.Sequence list) {
			return new Shape.Sequence(
					list.element().with(forFinding(list.element().shape()), list.element().constraints()));
		}
		if (!(shape instanceof Struct open && open.type() == null && open.isOpen() && !open.properties().isEmpty())) {
			return shape;
		}
		Struct known = new Struct(open.name(), null, open.description());
		open.properties().forEach(known::add);
		known.tolerate((key) -> true);
		return known;
	}

	private static ObjectMapper keepingDigits(ObjectMapper mapper) {
		return mapper.copy()
			.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
			.configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);
	}

}
