package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Describes what a tool's arguments mean: their names and types at any depth. Constraints
 * and descriptions are left out, so that a stored call outlives a change to those.
 * <p>
 * The text is stored with each held call. To write it differently would keep those that
 * are pending from being approved.
 */
final class ParameterSignature {

	private ParameterSignature() {
	}

	/**
	 * Returns a text such as
	 * <code>(line: com.shop.Line, order: java.lang.String) com.shop.Line(count: int)</code>.
	 */
	static String of(MethodTool tool) {
		Stream<String> parameters = ToolParameter.allOf(tool.method().declared())
			.stream()
			.map((parameter) -> (parameter.isInjected() ? "@ToolMemoryId" : parameter.name()) + ": "
					+ parameter.typeIn(tool.target().getClass()).toCanonical());
		Stream<String> classes = tool.description()
			.shape()
			.descendants(Shape::children)
			.stream()
			.flatMap((shape) -> (shape instanceof Struct struct && struct.type() != null)
					? Stream
						.of(struct.type().getName() + listOf(struct.properties().stream().map(ParameterSignature::of)))
					: Stream.empty())
			.distinct()
			.sorted();
		return Stream.concat(Stream.of(listOf(parameters)), classes).collect(Collectors.joining(" "));
	}

	private static String of(Property property) {
		Type type = (property.accessor() instanceof Field field) ? field.getGenericType()
				: (property.accessor() instanceof Method getter) ? getter.getGenericReturnType() : null;
		return property.name() + ((type != null) ? ": " + type.getTypeName() : "");
	}

	private static String listOf(Stream<String> parts) {
		return parts.sorted().collect(Collectors.joining(", ", "(", ")"));
	}

}
