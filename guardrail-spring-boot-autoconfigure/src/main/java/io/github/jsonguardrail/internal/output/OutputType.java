package io.github.jsonguardrail.internal.output;

import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.internal.check.Check;
import io.github.jsonguardrail.internal.check.Pipeline;
import io.github.jsonguardrail.internal.format.Format;
import io.github.jsonguardrail.internal.jackson.BoundType;
import io.github.jsonguardrail.internal.jackson.Layers;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.read.RequestedFormat;
import io.github.jsonguardrail.internal.settings.Settings;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is worked out once for an output type. Immutable and thread-safe.
 *
 * @param layers the type as it is declared, and then those inside its containers
 * @param settings what its guardrail was built with
 * @param bound its mapper and its shape
 * @param format the ways of asking a model for it
 * @param pipeline what judges a reply
 */
public record OutputType(List<JavaType> layers, Settings settings, BoundType bound, Format format, Pipeline pipeline) {

	private static final Pattern PACKAGES = Pattern.compile("(?:[\\p{L}\\p{N}_]+[.$])+");

	/** Describes a type. */
	public static OutputType of(Type type, Settings settings) {
		BoundType bound = BoundType.of(type, settings.modules(), settings.reading().maxDepth());
		String typeName = PACKAGES.matcher(type.getTypeName()).replaceAll("");
		return new OutputType(Layers.of(type), settings, bound, Format.of(typeName, bound.answer()),
				Pipeline.of(bound, settings.reading(), settings.validator(), settings.locales()));
	}

	/**
	 * Returns this type as the answer of a method that has constraints of its own. The
	 * mapper and the reader are shared.
	 */
	public OutputType constrainedBy(Slot answer, @Nullable Check methodConstraints) {
		return new OutputType(this.layers, this.settings, this.bound, Format.of(typeName(), answer),
				this.pipeline.forAnswer(answer, methodConstraints, this.settings.locales()));
	}

	/**
	 * Returns the type as a declaration has it: boxed, and untouched by Jackson's
	 * modules.
	 */
	public JavaType type() {
		return this.layers.get(0);
	}

	/** Returns the type's name, without packages. */
	public String typeName() {
		return this.format.typeName();
	}

	public boolean isInstance(@Nullable Object value) {
		return type().getRawClass().isInstance(value);
	}

	/**
	 * Returns what a model knows of the format where the attempt loop did not ask it, and
	 * it has seen no more than the reprompt.
	 */
	public RequestedFormat requestedByReprompt() {
		return new RequestedFormat(null,
				this.settings.reprompt().showsFormat() ? this.format.placeholders() : Set.of());
	}

	/**
	 * Lists problems by kind and path, with no text from the reply, so that they can
	 * stand in a message or a log.
	 */
	public String summarize(List<Problem> problems) {
		Set<String> declared = new HashSet<>();
		this.bound.shape()
			.selfAndDescendants()
			.forEach((shape) -> declared.addAll((shape instanceof Struct struct) ? struct.keys() : Set.of()));
		return problems.stream()
			.map((problem) -> problem.kind() + " at " + JsonPath.parse(problem.path()).redact(declared))
			.distinct()
			.collect(Collectors.joining(", "));
	}

}
