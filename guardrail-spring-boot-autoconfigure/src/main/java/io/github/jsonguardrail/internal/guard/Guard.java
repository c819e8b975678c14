package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.internal.call.CallObserver;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import io.github.jsonguardrail.internal.guard.schema.RequestSchemas;
import io.github.jsonguardrail.internal.shape.Slot;
import org.jspecify.annotations.Nullable;

/**
 * All that a call needs to be guarded: a type, who reads replies as that type, and the
 * settings, rules and observers that are in effect. Immutable and thread-safe.
 */
public final class Guard {

	private static final Supplier<List<TypedRule>> NO_RULES = List::of;

	private final String name;

	private final OutputType output;

	private final ReplyChecker checker;

	private final Settings settings;

	private final Supplier<List<TypedRule>> rules;

	private final Supplier<List<CallObserver>> observers;

	private final boolean acceptsDoubts;

	private final Pipeline pipeline;

	private final Supplier<GivenValues> givenValues;

	private final RequestSchemas<Guard> byRequestSchema = new RequestSchemas<>();

	/**
	 * Creates a guard.
	 * @param source the guard that it is derived from. That can happen at each call, so
	 * the checks are kept where they still fit.
	 */
	private Guard(@Nullable Guard source, String name, OutputType output, ReplyChecker checker, Settings settings,
			Supplier<List<TypedRule>> rules, Supplier<List<CallObserver>> observers, boolean acceptsDoubts) {
		this.name = name;
		this.output = output;
		this.checker = checker;
		this.settings = settings;
		this.rules = rules;
		this.observers = observers;
		this.acceptsDoubts = acceptsDoubts;
		if (source != null && source.output.equals(output) && source.rules.equals(rules)) {
			this.givenValues = source.givenValues;
			this.pipeline = source.pipeline;
		}
		else {
			this.givenValues = Once.of(() -> new GivenValues(output));
			this.pipeline = rules.equals(NO_RULES) ? output.pipeline() : output.pipeline()
				.followedBy(new RulesCheck(output.type(), output.withoutSchemas().shape(), rules));
		}
	}

	/** Returns the guard of a guardrail as it comes from its builder. */
	public static Guard of(OutputType output, List<TypedRule> rules) {
		return new Guard(null, output.typeName(), output, new StandardChecker(output), output.settings(),
				rules.isEmpty() ? NO_RULES : () -> rules, List::of, false);
	}

	/** Returns the output's name. */
	public String name() {
		return this.name;
	}

	public OutputType output() {
		return this.output;
	}

	public ReplyChecker checker() {
		return this.checker;
	}

	/**
	 * Returns the settings in effect, which may add to those that the type was built
	 * with.
	 */
	public Settings settings() {
		return this.settings;
	}

	/** Returns the type's pipeline, with the rules at its end. */
	public Pipeline pipeline() {
		return this.pipeline;
	}

	/** Returns whether the caller gets a {@link Checked}, and so can see doubts. */
	public boolean acceptsDoubts() {
		return this.acceptsDoubts;
	}

	/**
	 * Returns an answer in the form that the caller gets.
	 */
	public Object present(Accepted answer) {
		return this.acceptsDoubts ? new CheckedValue<>(answer.value(), answer.doubts(), answer.evidence())
				: answer.value();
	}

	public List<CallObserver> observers() {
		return this.observers.get();
	}

	/** Takes a reply through the whole pipeline. */
	public Decision judge(Reply reply, Input input) {
		Object given = reply.value();
		Decision read = (given != null) ? Verdict.accepted(given, reply.text(), false) : this.checker.read(reply);
		if (read instanceof Rejection rejection) {
			return rejection.fatal() ? rejection : withFurtherProblems(rejection, reply, input);
		}
		Accepted answer = (Accepted) read;
		boolean boundByUser = given != null || !(this.checker instanceof StandardChecker);
		Verdict verdict = this.pipeline.review(boundByUser ? this.givenValues.get().check(answer) : answer, input,
				this.acceptsDoubts);
		return (verdict instanceof Accepted accepted) ? accepted : this.checker.reject(reply, verdict);
	}

	/**
	 * Runs the remaining checks on a rejected reply, so that one reprompt names all its
	 * problems.
	 */
	private Rejection withFurtherProblems(Rejection rejection, Reply reply, Input input) {
		Verdict verdict = this.pipeline.review(rejection.verdict(), input, this.acceptsDoubts);
		return verdict.problems().equals(rejection.problems()) ? rejection : this.checker.reject(reply, verdict);
	}

	/**
	 * Runs all the checks on what a subclass has read, for a caller who cannot see
	 * doubts.
	 */
	public Verdict judgeGiven(Verdict read, Input input) {
		return this.pipeline.review((read instanceof Accepted answer) ? this.givenValues.get().check(answer) : read,
				input, false);
	}

	/** Returns this guard as that of a declared output. */
	public Guard declaredAs(String outputName, Settings inEffect, Supplier<List<CallObserver>> outputObservers) {
		return new Guard(this, outputName, this.output, this.checker, inEffect, this.rules, outputObservers,
				this.acceptsDoubts);
	}

	/** Returns this guard for a caller who gets a {@link Checked}. */
	public Guard acceptingDoubts() {
		return new Guard(this, this.name, this.output, this.checker, this.settings, this.rules, this.observers, true);
	}

	/**
	 * Returns this guard with more rules after its own. A rule that it has already runs
	 * once.
	 */
	public Guard withRules(Supplier<List<TypedRule>> more) {
		Supplier<List<TypedRule>> all = () -> {
			List<TypedRule> added = more.get();
			return added.isEmpty() ? this.rules.get()
					: Stream.concat(this.rules.get().stream(), added.stream()).distinct().toList();
		};
		return new Guard(this, this.name, this.output, this.checker, this.settings, all, this.observers,
				this.acceptsDoubts);
	}

	/**
	 * Returns a guard with the same settings for a related type, such as a list of this
	 * one's.
	 */
	public Guard forType(Type type) {
		OutputType related = this.output.around(type);
		return with(related, new StandardChecker(related));
	}

	/** Returns a guard that also checks the schema of a request's own response format. */
	public Guard forRequest(ChatRequest request) {
		return Objects.requireNonNullElse(this.byRequestSchema.find(request, (schema) -> {
			OutputType narrowed = this.output.withRequested(schema);
			return with(narrowed,
					(this.checker instanceof StandardChecker) ? new StandardChecker(narrowed) : this.checker);
		}), this);
	}

	/** Returns a guard for a method that has constraints of its own. */
	public Guard constrainedBy(Slot answer, @Nullable Check methodConstraints) {
		return with(this.output.constrainedBy(answer, methodConstraints), this.checker);
	}

	/**
	 * Returns a guard whose replies a guardrail of the user's reads.
	 * @param invokeInvalidJson that guardrail's protected method, behind any proxy
	 */
	public Guard checkingWith(OutputGuardrail guardrail,
			BiFunction<AiMessage, String, @Nullable OutputGuardrailResult> invokeInvalidJson) {
		return with(this.output, new SubclassChecker(guardrail, invokeInvalidJson, new StandardChecker(this.output)));
	}

	/**
	 * Returns a guard for the same container, in which another guard reads each element.
	 * @param levels how many containers are around an element
	 */
	public Guard checkingElementsWith(Guard element, int levels) {
		return with(this.output.withSchemasOf(element.output),
				new ElementsChecker(this.output, element.checker, levels))
			.withRules(element.rules);
	}

	private Guard with(OutputType newOutput, ReplyChecker newChecker) {
		return new Guard(this, this.name, newOutput, newChecker, this.settings, this.rules, this.observers,
				this.acceptsDoubts);
	}

}
