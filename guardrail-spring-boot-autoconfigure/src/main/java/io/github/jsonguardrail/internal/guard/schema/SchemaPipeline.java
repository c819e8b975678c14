package io.github.jsonguardrail.internal.guard.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import io.github.jsonguardrail.internal.guard.Check;
import io.github.jsonguardrail.internal.guard.Pipeline;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.shape.Format;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline that checks some schemas, with the shape and the format that follow from
 * them.
 *
 * @param pipeline what judges a text
 * @param shape the JSON that is expected
 * @param format the ways of asking a model for it
 */
public record SchemaPipeline(Pipeline pipeline, Shape shape, Format format) {

	/**
	 * Returns the pipeline of a schema that has no Java type. Its value is a
	 * {@code JsonNode}. The schema is checked in {@link Pipeline#review}.
	 * @param name what a model is told that the value is called
	 */
	public static SchemaPipeline of(AnswerSchema schema, String name, ReadOptions options) {
		BoundType any = BoundType.of(JsonNode.class, List.of(), options.maxDepth());
		return over(Pipeline.of(any, options, null, List.of()), any.answer(), null, List.of(AppliedSchema.of(schema)),
				name, options, List.of());
	}

	/**
	 * Adds schemas to the pipeline of a Java type. The type's own checks stay as they
	 * are. The schemas are checked in the second half, which no subclass of the guardrail
	 * replaces.
	 * @param declared the answer as the type and its method declare it
	 * @param methodConstraints the check of the method's constraints, if it has any
	 * @param locales whose spellings of numbers and dates count, or none for any
	 */
	public static SchemaPipeline over(Pipeline ofType, Slot declared, @Nullable Check methodConstraints,
			List<AppliedSchema> schemas, String name, ReadOptions options, List<Locale> locales) {
		BoundType bound = ofType.reader().bound();
		ObjectMapper exact = keepingDigits(bound.mapper());
		List<Check> checks = new ArrayList<>(Stream.ofNullable(methodConstraints).toList());
		Slot answer = declared;
		for (AppliedSchema schema : schemas) {
			answer = schema.narrow(answer);
			checks.add(schema.check(exact.reader()));
		}
		BoundType narrowed = new BoundType(
				schemas.stream().anyMatch(AppliedSchema::keepsDigits) ? exact : bound.mapper(), bound.type(),
				forFinding(answer.shape()), bound.warnings());
		// Without strict, the reader would turn a value alone such as "3" into 3.
		boolean strict = options.strict() || (narrowed.loneValue() != null && bound.loneValue() == null);
		ReplyReader reader = new ReplyReader(narrowed,
				new ReadOptions(strict, options.repair(), options.maxLength(), options.maxDepth(), options.plain()));
		Pipeline pipeline = new Pipeline(reader, ofType.mender(), ofType.typeChecks(), List.of()).forAnswer(answer,
				(candidate, input, findings) -> checks.forEach((check) -> check.check(candidate, input, findings)),
				locales);
		return new SchemaPipeline(pipeline, answer.shape(), Format.of(name, answer));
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

	/** A copy also keeps the keys of one customer's answers out of a shared mapper. */
	private static ObjectMapper keepingDigits(ObjectMapper mapper) {
		return mapper.copy()
			.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
			.configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);
	}

}
