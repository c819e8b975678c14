package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import io.github.jsonguardrail.internal.guard.schema.AnswerSchema;
import io.github.jsonguardrail.internal.guard.schema.AppliedSchema;
import io.github.jsonguardrail.internal.guard.schema.SchemaPipeline;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import io.github.jsonguardrail.internal.shape.Format;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import io.github.jsonguardrail.internal.shape.jackson.RefusedTypeException;
import io.github.jsonguardrail.internal.shape.jackson.VerbatimAudit;
import io.github.jsonguardrail.internal.shape.schema.InvalidSchemaException;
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
 * @param origin what the format and the pipeline were made from
 */
public record OutputType(List<JavaType> layers, Settings settings, BoundType bound, Format format, Pipeline pipeline,
		Origin origin) {

	private static final Pattern PACKAGES = Pattern.compile("(?:[\\p{L}\\p{N}_]+[.$])+");

	/**
	 * Describes a type, with the schema of its settings.
	 * @throws InvalidSchemaException if that schema cannot be used
	 */
	public static OutputType of(Type type, Settings settings) {
		String schema = settings.schema();
		return of(type, settings, (schema != null) ? List.of(AppliedSchema.of(AnswerSchema.of(schema))) : List.of());
	}

	static OutputType of(Type type, Settings settings, List<AppliedSchema> schemas) {
		BoundType bound = BoundType.of(type, settings.modules(), settings.reading().maxDepth());
		bound.requireCheckable(settings.reading().strict());
		Pipeline pipeline = Pipeline.of(bound, settings.reading(), settings.validator(), settings.locales());
		return assemble(Layers.of(type), settings, PACKAGES.matcher(type.getTypeName()).replaceAll(""),
				new Origin(pipeline, bound.answer(), null, schemas));
	}

	private static OutputType assemble(List<JavaType> layers, Settings settings, String typeName, Origin origin) {
		if (origin.schemas().isEmpty()) {
			Pipeline ofAnswer = origin.ofType()
				.forAnswer(origin.answer(), origin.methodConstraints(), settings.locales());
			return new OutputType(layers, settings, ofAnswer.reader().bound(), Format.of(typeName, origin.answer()),
					ofAnswer, origin);
		}
		SchemaPipeline checked = SchemaPipeline.over(origin.ofType(), origin.answer(), origin.methodConstraints(),
				origin.schemas(), typeName, settings.reading(), settings.locales());
		return new OutputType(layers, settings, checked.pipeline().reader().bound(), checked.format(),
				checked.pipeline(), origin);
	}

	/** Returns a type that has this one inside containers, with the same settings. */
	public OutputType around(Type container) {
		List<JavaType> outer = Layers.of(container);
		return of(container, this.settings, schemasInside(containersOf(outer) - containersOf(this.layers)));
	}

	private static int containersOf(List<JavaType> layers) {
		return layers.size() - (layers.get(0).hasRawClass(Optional.class) ? 2 : 1);
	}

	private List<AppliedSchema> schemasInside(int containers) {
		return this.origin.schemas().stream().map((schema) -> schema.inside(containers)).toList();
	}

	/**
	 * Returns this type as the answer of a method that has constraints of its own. The
	 * mapper and the reader are shared.
	 */
	public OutputType constrainedBy(Slot answer, @Nullable Check methodConstraints) {

		return assemble(this.layers, this.settings, typeName(),
				new Origin(this.origin.ofType(), answer, methodConstraints, this.origin.schemas()));
	}

	/**
	 * Returns this container with the schemas of the output that its elements belong to.
	 */
	public OutputType withSchemasOf(OutputType element) {
		return with(element.schemasInside(containersOf(this.layers) - containersOf(element.layers)));
	}

	/**
	 * Returns this type with the schema of a request's own response format.
	 * @throws InvalidSchemaException if that schema cannot be used
	 */
	public OutputType withRequested(JsonSchema schema) {
		return with(List.of(AppliedSchema.ofRequest(schema, this.bound)));
	}

	private OutputType with(List<AppliedSchema> more) {
		if (this.origin.schemas().containsAll(more)) {
			return this;
		}
		Origin wider = new Origin(this.origin.ofType(), this.origin.answer(), this.origin.methodConstraints(),
				Stream.concat(this.origin.schemas().stream(), more.stream()).toList());
		return assemble(this.layers, this.settings, typeName(), wider);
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

	/** Returns the type as its classes describe it, before any schema narrows it. */
	public BoundType withoutSchemas() {
		return this.origin.ofType().reader().bound();
	}

	/**
	 * Returns whether anything in the type is {@code @Verbatim}, and so needs an input.
	 */
	public boolean needsInput() {
		return this.pipeline.callChecks().stream().anyMatch(VerbatimCheck.class::isInstance);
	}

	/**
	 * Refuses a type on which a constraint, or an annotation of Jackson 3, would do
	 * nothing.
	 * @param boundByUser whether a subclass binds replies in its own way, which may be
	 * with Jackson 3
	 * @throws RefusedTypeException with the members and the remedies
	 */
	public void requireAnnotationsHonored(boolean boundByUser) {
		BoundType ofType = withoutSchemas();
		List<String> reasons = new ArrayList<>(boundByUser ? ofType.ignored().constraints() : ofType.ignored().all());
		if (boundByUser) {
			ofType.shape()
				.selfAndDescendants()
				.flatMap((shape) -> (shape instanceof Shape.Unbindable fault) ? fault.types().stream() : Stream.empty())
				.filter(VerbatimAudit::occursInside)
				.forEach((unread) -> reasons.add(unread.getName()
						+ " has @Verbatim, but Jackson 2 cannot bind it, so its JSON is not known: give it a creator, or check the value in an OutputRule"));
		}
		MissingValidator.reason(ofType.answer(), this.settings.validator() != null).ifPresent(reasons::add);
		if (!reasons.isEmpty()) {
			throw RefusedTypeException.skippedCheck(type(), reasons);
		}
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
		return Rejections.summarize(problems, declared);
	}

	/**
	 * What an answer must satisfy.
	 *
	 * @param ofType the pipeline of the Java type alone
	 * @param answer the answer as the type and its method declare it
	 * @param methodConstraints the check of the method's constraints, if it has any
	 * @param schemas the JSON Schemas that hold as well
	 */
	record Origin(Pipeline ofType, Slot answer, @Nullable Check methodConstraints, List<AppliedSchema> schemas) {
	}

}
