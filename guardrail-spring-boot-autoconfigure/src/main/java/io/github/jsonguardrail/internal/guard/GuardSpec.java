package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.ExampleSource;
import io.github.jsonguardrail.internal.guard.schema.AnswerSchema;
import io.github.jsonguardrail.internal.guard.schema.AppliedSchema;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.jackson.InvalidTypeException;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import io.github.jsonguardrail.internal.shape.schema.InvalidSchemaException;
import org.jspecify.annotations.Nullable;

/**
 * Says what to guard: an answer, or the arguments of a tool. It is plain data, to which a
 * bean, a service method and a request each add their part. {@link GuardCompiler} turns
 * it into a {@link Guard}.
 *
 * @param kind what the JSON is
 * @param name the name of the output or of the tool
 * @param type the Java type, as it was declared
 * @param bound that type's mapper and shape
 * @param answer the shape as a method declares it, with the method's own annotations
 * @param schemas the JSON Schemas that must hold as well
 * @param ownCheck a service method's constraints, or a tool's constraints and rules
 * @param rules the user's rules, which may be beans that are fetched at their first use
 * @param subclass the user's own guardrail, where that reads the replies
 * @param settings the settings in effect
 * @param observers who is told about the guarded calls
 * @param examples where the examples come from that the model is shown, if any are
 */
public record GuardSpec(Kind kind, String name, Type type, BoundType bound, Slot answer, List<AppliedSchema> schemas,
		@Nullable Check ownCheck, Supplier<List<TypedRule>> rules, @Nullable Subclass subclass, Settings settings,
		Supplier<List<CallObserver>> observers, @Nullable ExampleSource<?> examples) {

	private static final Supplier<List<TypedRule>> NO_RULES = List::of;

	private static final Pattern PACKAGES = Pattern.compile("(?:[\\p{L}\\p{N}_]+[.$])+");

	/**
	 * Describes the answer of a type, with the schema of its settings.
	 * @throws InvalidSchemaException if that schema cannot be used
	 * @throws InvalidTypeException if {@code @Verbatim} or {@code strict} would do
	 * nothing
	 */
	public static GuardSpec ofAnswer(Type type, Settings settings) {
		String schema = settings.schema();
		return ofAnswer(type, settings,
				(schema != null) ? List.of(AppliedSchema.of(AnswerSchema.of(schema))) : List.of());
	}

	static GuardSpec ofAnswer(Type type, Settings settings, List<AppliedSchema> schemas) {
		BoundType bound = bind(type, settings);
		return new GuardSpec(Kind.ANSWER, nameOf(type), type, bound, bound.answer(), schemas, null, NO_RULES, null,
				settings, List::of, null);
	}

	/**
	 * Describes the arguments of a tool, as one JSON object.
	 * @param check the tool's constraints and rules
	 */
	public static GuardSpec ofArguments(Kind kind, String tool, BoundType bound, List<AppliedSchema> schemas,
			@Nullable Check check, Settings settings) {
		return new GuardSpec(kind, tool, bound.type(), bound, bound.answer(), schemas, check, NO_RULES, null, settings,
				List::of, null);
	}

	/** Returns the type's name, without packages. */
	String typeName() {
		return nameOf(this.type);
	}

	boolean mayHaveRules() {
		return !this.rules.equals(NO_RULES);
	}

	/** Adds what the declaration of an output says. */
	public GuardSpec declaredAs(String output, Settings inEffect, Supplier<List<CallObserver>> outputObservers) {
		return new GuardSpec(this.kind, output, this.type, this.bound, this.answer, this.schemas, this.ownCheck,
				this.rules, this.subclass, inEffect, outputObservers, this.examples);
	}

	/**
	 * Puts the type inside containers, for a method that returns {@code List<Invoice>} of
	 * the output {@code Invoice}. A subclass is left behind, since it knows only its own
	 * type. So are the examples, unless the container leaves no trace in the JSON.
	 */
	public GuardSpec inside(Type container) {
		BoundType outer = bind(container, this.settings);
		boolean sameJson = outer.content().equals(this.bound.content());
		return new GuardSpec(this.kind, this.name, container, outer, outer.answer(), schemasInside(container),
				this.ownCheck, this.rules, null, this.settings, this.observers, sameJson ? this.examples : null);
	}

	/** Adds the annotations of a service method, and the check of its constraints. */
	public GuardSpec returnedAs(Slot declared, @Nullable Check constraints) {
		return new GuardSpec(this.kind, this.name, this.type, this.bound, declared, this.schemas, constraints,
				this.rules, this.subclass, this.settings, this.observers, this.examples);
	}

	/** Adds rules after the present ones. A rule that is there already runs once. */
	public GuardSpec withRules(Supplier<List<TypedRule>> more) {
		Supplier<List<TypedRule>> all = () -> union(this.rules.get(), more.get());
		return new GuardSpec(this.kind, this.name, this.type, this.bound, this.answer, this.schemas, this.ownCheck, all,
				this.subclass, this.settings, this.observers, this.examples);
	}

	/** Has the model shown the examples of a source. */
	public GuardSpec withExamples(ExampleSource<?> source) {
		return new GuardSpec(this.kind, this.name, this.type, this.bound, this.answer, this.schemas, this.ownCheck,
				this.rules, this.subclass, this.settings, this.observers, source);
	}

	/** Has a guardrail of the user's read the replies. */
	public GuardSpec readBy(Subclass reader) {
		return new GuardSpec(this.kind, this.name, this.type, this.bound, this.answer, this.schemas, this.ownCheck,
				this.rules, reader, this.settings, this.observers, this.examples);
	}

	/**
	 * Has each element of this container read and checked as another output is.
	 * @param element that output, which a guardrail of the user's reads
	 * @param levels how many containers are around an element
	 */
	public GuardSpec withElementsOf(GuardSpec element, int levels) {
		return withSchemas(element.schemasInside(this.type)).withRules(element.rules)
			.readBy(Objects.requireNonNull(element.subclass).inside(levels));
	}

	GuardSpec withSchemas(List<AppliedSchema> more) {
		return new GuardSpec(this.kind, this.name, this.type, this.bound, this.answer, union(this.schemas, more),
				this.ownCheck, this.rules, this.subclass, this.settings, this.observers, this.examples);
	}

	private List<AppliedSchema> schemasInside(Type container) {
		int added = listsAndMapsOf(container) - listsAndMapsOf(this.type);
		return this.schemas.stream().map((schema) -> schema.inside(added)).toList();
	}

	/** An {@code Optional} does not count, since it leaves no trace in the JSON. */
	private static int listsAndMapsOf(Type type) {
		List<JavaType> layers = Layers.of(type);
		return layers.size() - (layers.get(0).hasRawClass(Optional.class) ? 2 : 1);
	}

	private static BoundType bind(Type type, Settings settings) {
		BoundType bound = BoundType.of(type, settings.modules(), settings.reading().maxDepth());
		bound.requireCheckable(settings.reading().strict());
		return bound;
	}

	private static String nameOf(Type type) {
		return PACKAGES.matcher(type.getTypeName()).replaceAll("");
	}

	private static <E> List<E> union(List<E> first, List<E> second) {
		return second.isEmpty() ? first : Stream.concat(first.stream(), second.stream()).distinct().toList();
	}

	/**
	 * What the guarded JSON is. That decides how it is mended, and how its form is
	 * checked.
	 */
	public enum Kind {

		/** The answer in a reply. */
		ANSWER,

		/** The arguments of a {@code @Tool} method. */
		METHOD_ARGUMENTS,

		/** The arguments of a tool that has only a specification, such as an MCP tool. */
		SCHEMA_ARGUMENTS

	}

}
