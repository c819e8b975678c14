package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import org.jspecify.annotations.Nullable;

/**
 * A type with the mapper that binds it, and the JSON that it is bound from.
 *
 * @param mapper the mapper, which no user can reach
 * @param type the type
 * @param shape its description, or that of the value inside an {@code Optional}
 * @param warnings the fields that no reply can fill, with the remedy
 * @param ignored the annotations that would have no effect
 */
public record BoundType(ObjectMapper mapper, JavaType type, Shape shape, List<String> warnings,
		IgnoredAnnotations ignored) {

	/** Creates a type whose shape was not read from a class. */
	public BoundType(ObjectMapper mapper, JavaType type, Shape shape, List<String> warnings) {
		this(mapper, type, shape, warnings, IgnoredAnnotations.NONE);
	}

	public static BoundType of(Type type, List<Module> modules, int maxDepth) {
		return describe(type, modules, maxDepth,
				(shapes) -> shapes.read(content(shapes.mapper().constructType(type)), TypeUse.ANSWER).shape());
	}

	/**
	 * Builds a mapper and reads a shape with it. Where the shape has classes that only an
	 * {@link InferenceModule} can bind, it starts again with a mapper that knows them.
	 * @param description reads the shape, and runs once for each mapper that is tried
	 */
	static BoundType describe(Type type, List<Module> modules, int maxDepth, Function<ShapeReader, Shape> description) {
		ObjectMapper mapper = mapper(modules, maxDepth);
		ShapeReader reader = new ShapeReader(mapper);
		Shape shape = description.apply(reader);
		for (Module module : modules) {
			InferenceModule wider = (module instanceof InferenceModule inference)
					? inference.adopting(shape, mapper.getDeserializationConfig()) : null;
			if (wider != null) {
				// Each round can uncover unreadable classes inside those that it adopts.
				return describe(type,
						modules.stream().map((other) -> (other instanceof InferenceModule) ? wider : other).toList(),
						maxDepth, description);
			}
		}
		return new BoundType(mapper, mapper.constructType(type), shape, reader.warnings(), reader.ignored());
	}

	private static ObjectMapper mapper(List<Module> modules, int maxDepth) {
		StreamReadConstraints limits = StreamReadConstraints.builder()
			.maxNestingDepth(maxDepth)
			.maxStringLength(Integer.MAX_VALUE)
			.build();
		ObjectMapper mapper = NumberLimit.mapper(limits);
		// Without modules, as from a guardrail's public constructors, dates bind as with
		// a plain mapper.
		return modules.isEmpty() ? mapper
				: mapper.registerModules(modules)
					.registerModule(new SimpleModule("iso-time").setDeserializerModifier(new IsoTimeModifier()))
					.disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE);
	}

	private static JavaType content(JavaType type) {
		return type.hasRawClass(Optional.class) ? type.containedTypeOrUnknown(0) : type;
	}

	/** Returns this type with another description of its JSON. */
	public BoundType withShape(Shape other) {
		return new BoundType(this.mapper, this.type, other, this.warnings, this.ignored);
	}

	/**
	 * Returns whether the type is an {@code Optional}, so that "there is none" is an
	 * answer.
	 */
	public boolean isOptional() {
		return this.type.hasRawClass(Optional.class);
	}

	/**
	 * Returns the type, or the one inside an {@code Optional}.
	 */
	public JavaType content() {
		return content(this.type);
	}

	/**
	 * Returns the shape of an answer that may be given as a value alone, or else null.
	 */
	public Shape.@Nullable Scalar loneValue() {
		return (this.shape instanceof Shape.Scalar scalar && scalar.canStandAlone()) ? scalar : null;
	}

	/**
	 * Returns the place that the answer fills.
	 */
	public Slot answer() {
		return Slot.of(this.shape).withNullable(isOptional());
	}

	/** Returns a sentence for each {@code @Verbatim} that would check nothing. */
	public List<String> idleVerbatim() {
		return this.ignored.verbatim();
	}

	/**
	 * Returns why the type, or a type inside it, can never be bound or be checked as it
	 * is annotated. Empty where all is well.
	 */
	public List<String> errors() {
		Stream<String> unbindable = this.shape.selfAndDescendants()
			.flatMap((inner) -> (inner instanceof Shape.Unbindable cannotBind) ? Stream.of(cannotBind.reason())
					: Stream.empty());
		return Stream.concat(unbindable, this.ignored.all().stream()).distinct().toList();
	}

	/**
	 * Requires that {@code @Verbatim} and {@code strict} have effect throughout the type.
	 * @throws InvalidTypeException with the reasons and their remedies
	 */
	public void requireCheckable(boolean strict) {
		List<String> reasons = skippedChecks(strict);
		if (!reasons.isEmpty()) {
			throw InvalidTypeException.skippedCheck(this.type, reasons);
		}
	}

	/**
	 * Returns why {@code @Verbatim} or {@code strict} would do nothing somewhere in the
	 * type.
	 */
	private List<String> skippedChecks(boolean strict) {
		Stream<String> beyondStrict = !strict ? Stream.empty() : this.shape.selfAndDescendants()
			.flatMap((inner) -> (inner instanceof Shape.Any any) ? Stream.ofNullable(any.obstacle()) : Stream.empty())
			.map((obstacle) -> "strict cannot look into a value where " + obstacle
					+ ": change that, or do without strict");
		return Stream.concat(idleVerbatim().stream(), beyondStrict).distinct().toList();
	}

}
