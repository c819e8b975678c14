package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.JavaType;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.ExampleSource;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import io.github.jsonguardrail.internal.guard.examples.ExamplePicker;
import io.github.jsonguardrail.internal.guard.examples.ShownExamples;
import io.github.jsonguardrail.internal.guard.schema.AppliedSchema;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import io.github.jsonguardrail.internal.shape.Format;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import io.github.jsonguardrail.internal.shape.schema.InvalidSchemaException;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * A compiled {@link GuardSpec}: it knows how to ask a model for the JSON, and judges what
 * comes back. Immutable and thread-safe.
 */
public final class Guard {

	private static final int CACHED_REQUEST_SCHEMAS = 16;

	private final GuardSpec spec;

	private final JavaType type;

	private final Pipeline pipeline;

	private final Format format;

	private final ReplyChecker checker;

	private final Supplier<GivenValues> givenValues;

	private final Supplier<ValueWriter> writer;

	/** A program that sends one schema again and again has it compiled once. */
	private final Supplier<BoundedCache<JsonSchema, Guard>> byRequestSchema;

	private final Supplier<ExamplePicker> examplePicker;

	private final boolean needsInput;

	private final RequestedFormat requestedByReprompt;

	private final boolean acceptsDoubts;

	Guard(GuardSpec spec, Pipeline pipeline, Format format) {
		this.spec = spec;
		this.type = Layers.of(spec.type()).get(0);
		this.pipeline = pipeline;
		this.format = format;
		this.checker = ReplyChecker.of(spec, pipeline);
		this.givenValues = Once.of(() -> new GivenValues(this));
		this.writer = Once.of(() -> new ValueWriter(bound()));
		this.byRequestSchema = Once.of(() -> new BoundedCache<>(CACHED_REQUEST_SCHEMAS));
		this.examplePicker = Once.of(() -> GuardCompiler.examplePicker(this));
		this.needsInput = pipeline.callChecks().stream().anyMatch(VerbatimCheck.class::isInstance);
		this.requestedByReprompt = new RequestedFormat(null,
				spec.settings().reprompt().showsFormat() ? format.placeholders() : Set.of());
		this.acceptsDoubts = false;
	}

	private Guard(Guard compiled, boolean acceptsDoubts) {
		this.spec = compiled.spec;
		this.type = compiled.type;
		this.pipeline = compiled.pipeline;
		this.format = compiled.format;
		this.checker = compiled.checker;
		this.givenValues = compiled.givenValues;
		this.writer = compiled.writer;
		this.byRequestSchema = compiled.byRequestSchema;
		this.examplePicker = compiled.examplePicker;
		this.needsInput = compiled.needsInput;
		this.requestedByReprompt = compiled.requestedByReprompt;
		this.acceptsDoubts = acceptsDoubts;
	}

	public GuardSpec spec() {
		return this.spec;
	}

	public String name() {
		return this.spec.name();
	}

	public Settings settings() {
		return this.spec.settings();
	}

	public List<CallObserver> observers() {
		return this.spec.observers().get();
	}

	/** Returns the type as it is declared: boxed, and untouched by Jackson's modules. */
	public JavaType type() {
		return this.type;
	}

	/** Returns the type's name, without packages. */
	public String typeName() {
		return this.format.typeName();
	}

	/** Returns the mapper and the shape with which a reply is read. */
	public BoundType bound() {
		return this.pipeline.reader().bound();
	}

	/** Returns what writes a value as the JSON that a model would give for it. */
	public ValueWriter writer() {
		return this.writer.get();
	}

	public Format format() {
		return this.format;
	}

	public Pipeline pipeline() {
		return this.pipeline;
	}

	/** Returns whether the caller gets a {@link Checked}, and so can see doubts. */
	public boolean acceptsDoubts() {
		return this.acceptsDoubts;
	}

	/**
	 * Returns this guard for a caller who gets a {@link Checked}. Nothing is compiled.
	 */
	public Guard acceptingDoubts() {
		return new Guard(this, true);
	}

	/**
	 * Returns a guard that also checks the schema in a request's own response format.
	 * @throws InvalidSchemaException if that schema cannot be used
	 */
	public Guard forRequest(ChatRequest request) {
		ResponseFormat requested = request.responseFormat();
		JsonSchema schema = (requested != null) ? requested.jsonSchema() : null;
		if (schema == null || schema.rootElement() == null) {
			return this;
		}
		Guard narrowed = this.byRequestSchema.get()
			.get(schema, () -> GuardCompiler
				.compile(this.spec.withSchemas(List.of(AppliedSchema.ofRequest(schema, bound())))));
		return this.acceptsDoubts ? narrowed.acceptingDoubts() : narrowed;
	}

	public ExamplePicker examplePicker() {
		return this.examplePicker.get();
	}

	/** Picks the examples that a call is shown, once its first request is known. */
	public ShownExamples examplesFor(Input input) {
		ExampleSource<?> source = this.spec.examples();
		return (source != null) ? examplePicker().pick(source, input) : ShownExamples.NONE;
	}

	/** Takes a reply through the whole pipeline. */
	public Decision judge(Reply reply, Input input) {
		Object given = reply.value();
		Decision read = (given != null) ? Verdict.accepted(given, reply.text(), false) : this.checker.read(reply);
		if (read instanceof Rejection rejection) {
			return rejection.fatal() ? rejection : withFurtherProblems(rejection, reply, input);
		}
		Accepted answer = (Accepted) read;
		boolean boundByUser = given != null || this.spec.subclass() != null;
		Verdict verdict = this.pipeline.review(boundByUser ? this.givenValues.get().check(answer) : answer, input,
				this.acceptsDoubts);
		return (verdict instanceof Accepted accepted) ? accepted : reject(reply, verdict);
	}

	/**
	 * Runs the remaining checks on a rejected reply, so that one reprompt names all its
	 * problems.
	 */
	private Rejection withFurtherProblems(Rejection rejection, Reply reply, Input input) {
		Verdict verdict = this.pipeline.review(rejection.verdict(), input, this.acceptsDoubts);
		return verdict.problems().equals(rejection.problems()) ? rejection : reject(reply, verdict);
	}

	/**
	 * Runs all the checks on what a subclass has read, for a caller who cannot see
	 * doubts.
	 */
	public Verdict judgeGiven(Verdict read, Input input) {
		return this.pipeline.review((read instanceof Accepted answer) ? this.givenValues.get().check(answer) : read,
				input, false);
	}

	/** Puts a verdict with problems into words, for the caller and for the model. */
	public Rejection reject(Reply reply, Verdict verdict) {
		return this.checker.reject(reply, verdict);
	}

	/**
	 * Returns an answer in the form that the caller gets.
	 */
	public Object present(Accepted answer) {
		return this.acceptsDoubts ? CheckedValue.of(answer, this) : answer.value();
	}

	/**
	 * Returns whether anything in the type is {@code @Verbatim}, and so needs an input.
	 */
	public boolean needsInput() {
		return this.needsInput;
	}

	public boolean isInstance(@Nullable Object value) {
		return this.type.getRawClass().isInstance(value);
	}

	/**
	 * Returns what a model knows of the format outside the attempt loop, where only a
	 * reprompt can have shown it.
	 */
	public RequestedFormat requestedByReprompt() {
		return this.requestedByReprompt;
	}

	/**
	 * Lists problems by kind and path, with no text from the model, so that they can
	 * stand in a message or a log.
	 */
	public String summarize(List<Problem> problems) {
		return Rejections.summarize(problems, bound().shape().declaredKeys());
	}

}
