package io.github.jsonguardrail.internal.type;

import java.lang.reflect.Type;
import java.util.List;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;

/**
 * A type with the mapper that binds it, and the JSON that it is bound from.
 *
 * @param mapper the private mapper
 * @param type the type
 * @param shape its description
 * @param warnings what is written on the type that has no effect, each with its remedy
 */
public record BoundType(ObjectMapper mapper, JavaType type, Shape shape, List<String> warnings) {

	public static BoundType of(Type type, List<Module> modules, int maxDepth) {
		ObjectMapper mapper = mapper(modules, maxDepth);
		JavaType resolved = mapper.constructType(type);
		ShapeReader reader = new ShapeReader(mapper);
		Shape shape = reader.read(resolved, TypeUse.NONE).shape();
		for (Module module : modules) {
			InferenceModule wider = (module instanceof InferenceModule inference)
					? inference.adopting(shape, mapper.getDeserializationConfig()) : null;
			if (wider != null) {
				// Each round can uncover unreadable classes inside those that it adopts.
				return of(type,
						modules.stream().map((other) -> (other instanceof InferenceModule) ? wider : other).toList(),
						maxDepth);
			}
		}
		return new BoundType(mapper, resolved, shape, reader.warnings());
	}

	private static ObjectMapper mapper(List<Module> modules, int maxDepth) {
		StreamReadConstraints limits = StreamReadConstraints.builder()
			.maxNestingDepth(maxDepth)
			.maxStringLength(Integer.MAX_VALUE)
			.build();
		ObjectMapper mapper = NumberLimit.mapper(limits);
		return modules.isEmpty() ? mapper
				: mapper.registerModules(modules)
					.registerModule(new IsoTimeModule())
					.disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE);
	}

	/**
	 * Returns why the type, or a type inside it, can never be bound. Empty where all is
	 * well.
	 */
	public List<String> faults() {
		return this.shape.selfAndDescendants()
			.filter(Shape.Unbindable.class::isInstance)
			.map((fault) -> ((Shape.Unbindable) fault).reason())
			.distinct()
			.toList();
	}

}
