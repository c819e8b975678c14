package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.guard.GuardSpec.Kind;
import io.github.jsonguardrail.internal.guard.examples.ExamplePicker;
import io.github.jsonguardrail.internal.guard.schema.NarrowedType;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.shape.Format;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.jackson.Constraints;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import org.jspecify.annotations.Nullable;

/**
 * Turns a {@link GuardSpec} into a {@link Guard}. Every pipeline is assembled here, for
 * answers and for tools, so this class lists all the repairs and checks in their order.
 */
public final class GuardCompiler {

	private final GuardSpec spec;

	private final ReadOptions options;

	/** Reads the Java type alone, whatever the schemas say. */
	private final ReplyReader typeReader;

	/** The type with what the schemas add to it. */
	private final NarrowedType narrowed;

	private final ReplyReader reader;

	private GuardCompiler(GuardSpec spec) {
		this.spec = spec;
		this.options = spec.settings().reading();
		this.typeReader = new ReplyReader(spec.bound(), this.options);
		this.narrowed = NarrowedType.of(spec.bound(), spec.answer(), spec.schemas());
		this.reader = spec.schemas().isEmpty() ? this.typeReader : schemaReader();
	}

	public static Guard compile(GuardSpec spec) {
		GuardCompiler compiler = new GuardCompiler(spec);
		Pipeline pipeline = new Pipeline(compiler.reader, compiler.repairs(), compiler.typeChecks(),
				compiler.callChecks());
		return new Guard(spec, pipeline, Format.of(spec.typeName(), compiler.narrowed.answer()));
	}

	private ReplyReader schemaReader() {
		BoundType bound = this.narrowed.bound();
		// Where only a schema makes the answer a scalar, "3" must not be read as 3.
		boolean strict = this.options.strict() || (bound.loneValue() != null && this.spec.bound().loneValue() == null);
		return new ReplyReader(bound, new ReadOptions(strict, this.options.repair(), this.options.maxLength(),
				this.options.maxDepth(), this.options.plain()));
	}

	/**
	 * Compiles what picks a guard's examples. A truth must have the form of an answer. A
	 * person has vouched for its values, and a constraint such as {@code @Future} or a
	 * rule may have held only then, so those are not asked.
	 */
	static ExamplePicker examplePicker(Guard guard) {
		GuardCompiler compiler = new GuardCompiler(guard.spec());
		BoundType bound = guard.spec().bound();
		Slot answer = compiler.narrowed.answer();
		return new ExamplePicker(guard,
				new Pipeline(compiler.reader, compiler.repairs(),
						List.of(new FormCheck(bound, Rigor.of(compiler.options, bound), null)),
						present(NullElementCheck.of(compiler.reader, answer), compiler.narrowed.check())),
				answer);
	}

	/** Returns the steps that mend values which have one reading, but the wrong form. */
	private List<UnaryOperator<Candidate>> repairs() {
		if (this.spec.kind() == Kind.SCHEMA_ARGUMENTS) {
			// The other repairs would change what the tool's server is sent.
			return List.of(ArgumentsRepair.ofSchema(this.reader));
		}
		return present((this.spec.kind() == Kind.METHOD_ARGUMENTS) ? ArgumentsRepair.ofMethod(this.reader) : null,
				DateRepair.of(this.typeReader), DefaultRepair.of(this.typeReader),
				QuotedNullRepair.of(this.typeReader, this.spec.answer()),
				this.spec.schemas().isEmpty() ? null : QuotedNullRepair.of(this.reader, this.narrowed.answer()));
	}

	/** Returns the checks that need only the text, and that a subclass may replace. */
	private List<Check> typeChecks() {
		BoundType bound = this.spec.bound();
		return switch (this.spec.kind()) {
			case ANSWER -> List.of(new FormCheck(bound, Rigor.of(this.options, bound), constraintsOf(this.spec)));
			case METHOD_ARGUMENTS -> List.of(FormCheck.ofJson(bound, this.options), new SpecificationCheck(bound));
			case SCHEMA_ARGUMENTS -> List.of(FormCheck.ofJson(
					new BoundType(this.reader.bound().mapper(), bound.type(), new Shape.Any(), List.of()),
					this.options));
		};
	}

	/** Returns the checks that run on every value, whoever has bound it. */
	private List<Check> callChecks() {
		Slot answer = this.narrowed.answer();
		Check schemas = this.narrowed.check();
		Check verbatim = VerbatimCheck.of(this.reader.bound().mapper(), answer, this.spec.settings().locales());
		// Rules come last, since they may rely on all the other checks.
		return (this.spec.kind() == Kind.ANSWER)
				? present(NullElementCheck.of(this.reader, answer), this.spec.ownCheck(), schemas, verbatim, rules())
				: present(schemas, verbatim, this.spec.ownCheck());
	}

	private @Nullable Check rules() {
		return this.spec.mayHaveRules()
				? new RulesCheck(Layers.of(this.spec.type()).get(0), this.spec.bound().shape(), this.spec.rules())
				: null;
	}

	/**
	 * Returns the check of the type's constraints, or null without Jakarta Validation.
	 */
	static @Nullable Check constraintsOf(GuardSpec spec) {
		return Constraints.API_PRESENT ? ConstraintCheck.ofType(spec.bound().shape(), spec.settings().validator())
				: null;
	}

	@SafeVarargs
	@SuppressWarnings("varargs") // The array is only read.
	private static <S> List<S> present(@Nullable S... steps) {
		return Stream.of(steps).filter(Objects::nonNull).toList();
	}

}
