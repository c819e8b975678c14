package io.github.jsonguardrail.internal.output;

import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import com.fasterxml.jackson.databind.JavaType;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.internal.format.Format;
import io.github.jsonguardrail.internal.format.RepromptTemplate;
import io.github.jsonguardrail.internal.provider.StopReason;
import io.github.jsonguardrail.internal.provider.TokenLimit;
import io.github.jsonguardrail.internal.reply.Asked;
import io.github.jsonguardrail.internal.reply.ConstraintCheck;
import io.github.jsonguardrail.internal.reply.JsonPath;
import io.github.jsonguardrail.internal.reply.Problems;
import io.github.jsonguardrail.internal.reply.Reading;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.reply.ValueCheck;
import io.github.jsonguardrail.internal.reply.VerbatimCheck;
import io.github.jsonguardrail.internal.type.BoundType;
import io.github.jsonguardrail.internal.type.Constraints;
import io.github.jsonguardrail.internal.type.PlainTypes;
import io.github.jsonguardrail.internal.type.Slot;
import io.github.jsonguardrail.internal.type.Struct;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is worked out once for an output type. Immutable and thread-safe.
 */
public final class OutputType<T> implements ReplyChecker {

	private static final Pattern PACKAGES = Pattern.compile("(?:[\\p{L}\\p{N}_]+[.$])+");

	private final Type declared;

	private final Settings settings;

	private final List<JavaType> layers;

	private final String typeName;

	private final boolean plain;

	private final Lazy<BoundType> bound;

	private final Lazy<ReplyReader<T>> reader;

	private final Lazy<Format> format;

	private final Lazy<Inspection> inspection;

	private final Lazy<Asked> asked = new Lazy<>(
			() -> new Asked(null, template().showsFormat() ? format().placeholders() : Set.of()));

	public OutputType(Type type, Settings settings) {
		this(type, settings, BoundType::answer, null);
	}

	private OutputType(Type type, Settings settings, Function<BoundType, Slot> answer, @Nullable ValueCheck ofMethod) {
		this.declared = type;
		this.settings = settings;
		this.layers = Layers.of(type);
		this.typeName = PACKAGES.matcher(type.getTypeName()).replaceAll("");

		this.plain = PlainTypes.include(type(), settings.modules());
		this.bound = new Lazy<>(() -> BoundType.of(type, settings.modules(), settings.reading().maxDepth()));
		this.reader = new Lazy<>(() -> new ReplyReader<>(bound(), settings.reading(),
				Constraints.API_PRESENT ? ConstraintCheck.ofType(bound().shape(), settings.validator()) : null));
		this.format = new Lazy<>(() -> Format.of(this.typeName, answer.apply(bound())));
		this.inspection = new Lazy<>(
				() -> new Inspection(this.layers, ofMethod, VerbatimCheck.of(bound().mapper(), answer.apply(bound()))));
		if (!this.plain) {
			// A module of the user's is read now, since it may change or throw.
			this.reader.get();
		}
	}

	/**
	 * Returns this type as the answer of a method that has constraints of its own.
	 */
	public OutputType<T> constrainedBy(Slot answer, @Nullable ValueCheck check) {
		return new OutputType<>(this.declared, this.settings, (plainType) -> answer, check);
	}

	/**
	 * Returns what a model is told where it is told no more than the reprompt.
	 */
	public Asked asked() {
		return this.asked.get();
	}

	public Settings settings() {
		return this.settings;
	}

	/**
	 * Returns the type as a declaration has it: boxed, and untouched by the mapper's
	 * modules.
	 */
	public JavaType type() {
		return this.layers.get(0);
	}

	/**
	 * Returns whether the type is sure to have neither faults nor warnings, so that it
	 * need not be described before its first use.
	 */
	public boolean isPlain() {
		return this.plain;
	}

	public BoundType bound() {
		return this.bound.get();
	}

	public ReplyReader<T> reader() {
		return this.reader.get();
	}

	/**
	 * Returns the type's name, without packages.
	 */
	public String typeName() {
		return this.typeName;
	}

	public Format format() {
		return this.format.get();
	}

	public boolean isInstance(@Nullable Object value) {
		return value != null && type().getRawClass().isInstance(value);
	}

	@Override
	public Verdict check(Reply reply) {
		Verdict stopped = stopped(reply.exchange());
		if (stopped != null) {
			return stopped;
		}
		Reading<T> reading = reader().read(reply.text(), reply.asked());
		return (reading instanceof Reading.Bound<T> accepted)
				? new Verdict.Accepted(accepted.value(), accepted.json(), accepted.repaired())
				: refuse(reply, ((Reading.Refused<T>) reading).problems());
	}

	@Override
	public Verdict.Failure refuse(Reply reply, List<Problem> problems) {
		String message = this.settings.message();
		return unbindable(problems).<Verdict.Failure>map(
				(reason) -> new Verdict.Fatal(problems, message + reason, null))
			.orElseGet(() -> new Verdict.Rejected(problems, message, reply.element() ? "" : reprompt(problems), null));
	}

	/**
	 * Returns what is wrong with a value that has been accepted for this type.
	 */
	public List<Problem> inspect(Object value, String json, Input input, List<Rule> rules) {
		return this.inspection.get().run(value, json, input, rules);
	}

	/**
	 * Returns the problems of a rejected reply together with those of its quotations,
	 * which would otherwise cost another attempt. Empty where its quotations add none.
	 */
	public List<Problem> withQuotations(List<Problem> known, Reply reply, Input input) {
		VerbatimCheck quotations = this.inspection.get().quotations();
		if (quotations == null || stopped(reply.exchange()) != null
				|| !(reader().extract(reply.text(), reply.asked()) instanceof Reading.Bound<String> answer)) {
			return List.of();
		}
		Problems all = new Problems();
		known.forEach(all::add);
		quotations.check(answer.json(), input.text().get(), all);
		return (all.toList().size() > known.size()) ? all.toList() : List.of();
	}

	/**
	 * Returns the failure, where the way that the model stopped leaves nothing to read. A
	 * reply that may be cut counts only if it is one whole value: anything else could be
	 * a draft, whose correction never came.
	 */
	public Verdict.@Nullable Failure stopped(OutputGuardrailRequest exchange) {
		ChatResponse response = exchange.responseFromLLM();
		BooleanSupplier whole = () -> reader().isOneValue(Reply.textOf(response.aiMessage()));
		return switch (StopReason.of(response)) {
			case FINISHED -> null;
			case CONTENT_FILTER ->
				fatal(Problem.Kind.CONTENT_FILTERED, "the provider's content filter stopped the reply");
			case REFUSAL -> fatal(Problem.Kind.CONTENT_FILTERED, "the model refused to answer");
			case CONTEXT_WINDOW -> whole.getAsBoolean() ? null : fatal(Problem.Kind.TRUNCATED,
					"the reply was cut off at the end of the model's context window; send less");
			case TOKEN_LIMIT -> whole.getAsBoolean() ? null : cutAtTheLimit(exchange);
			case UNKNOWN ->
				whole.getAsBoolean() ? null : cut("the reply may have been cut off; answer with the JSON alone");
		};
	}

	private Verdict.Failure cutAtTheLimit(OutputGuardrailRequest exchange) {
		if (this.settings.get(Setting.ON_TRUNCATION).equals("reprompt")) {
			return cut("the reply was cut off at the token limit; answer more briefly, with the JSON alone");
		}
		InvocationContext invocation = exchange.requestParams().invocationContext();
		Integer limit = TokenLimit.of(exchange.chatRequest(),
				(invocation != null) ? invocation.defaultRequestParameters() : null);
		return fatal(Problem.Kind.TRUNCATED, "the reply was cut off at the token limit (maxOutputTokens"
				+ ((limit != null) ? " = " + limit : "") + "); raise the limit or ask for less");
	}

	private Verdict.Failure cut(String sentence) {
		List<Problem> problems = List.of(new Problem("$", Problem.Kind.TRUNCATED, sentence));
		return new Verdict.Rejected(problems, this.settings.message(), reprompt(problems), null);
	}

	private Verdict.Fatal fatal(Problem.Kind kind, String reason) {
		return new Verdict.Fatal(List.of(new Problem("$", kind, reason)), this.settings.message() + ": " + reason,
				null);
	}

	/**
	 * Returns the rest of the failure's message, where the type is at fault and no other
	 * reply would do better.
	 */
	public static Optional<String> unbindable(List<Problem> problems) {
		return problems.stream()
			.filter((problem) -> problem.kind() == Problem.Kind.UNBINDABLE_TYPE)
			.findFirst()
			.map((problem) -> ": the output type cannot be bound. " + problem.message());
	}

	public String reprompt(List<Problem> problems) {
		return template().fill(problems, format());
	}

	private RepromptTemplate template() {
		return new RepromptTemplate((String) this.settings.get(Setting.REPROMPT));
	}

	/**
	 * Lists problems by kind and path, with no text from the reply: fit for a message or
	 * a log.
	 */
	public String summarize(List<Problem> problems) {
		Set<String> declared = new HashSet<>();
		bound().shape()
			.selfAndDescendants()
			.forEach((shape) -> declared.addAll((shape instanceof Struct struct) ? struct.keys() : Set.of()));
		return problems.stream()
			.map((problem) -> problem.kind() + " at " + JsonPath.redact(problem.path(), declared))
			.distinct()
			.collect(Collectors.joining(", "));
	}

}
