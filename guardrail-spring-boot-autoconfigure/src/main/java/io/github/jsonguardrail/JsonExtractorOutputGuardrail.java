package io.github.jsonguardrail;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.Module;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.internal.JsonParsingUtils;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.internal.call.DefaultTypedStream;
import io.github.jsonguardrail.internal.call.EarlyStops;
import io.github.jsonguardrail.internal.call.PlainCalls;
import io.github.jsonguardrail.internal.call.StoredReplies;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.GuardCompiler;
import io.github.jsonguardrail.internal.guard.GuardSpec;
import io.github.jsonguardrail.internal.guard.GuardrailResults;
import io.github.jsonguardrail.internal.guard.GuardrailSeam;
import io.github.jsonguardrail.internal.guard.HookScope;
import io.github.jsonguardrail.internal.guard.IgnoredPaths;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.guard.Once;
import io.github.jsonguardrail.internal.guard.Rejection;
import io.github.jsonguardrail.internal.guard.Rejections;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.guard.RetryModels;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.guard.SkippedChecks;
import io.github.jsonguardrail.internal.guard.Subclass;
import io.github.jsonguardrail.internal.guard.TypedRule;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import io.github.jsonguardrail.internal.guard.examples.ExamplePicker;
import io.github.jsonguardrail.internal.guard.examples.FixedExamples;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import jakarta.validation.Validator;
import org.jspecify.annotations.Nullable;

import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

/**
 * Finds the JSON answer in a model's reply and binds it to an output type, or asks the
 * model again.
 * <p>
 * Clean JSON gives a plain success that carries the object, so later guardrails can still
 * reprompt. JSON that had to be extracted or repaired gives a rewrite to that JSON, with
 * the object. A failure's {@code cause()} is an {@link InvalidReplyException} with the
 * problems.
 * <p>
 * Binding is done by a Jackson 2 mapper with default settings, which is not the
 * application's. Instances are immutable and thread-safe.
 * <p>
 * The public constructors bind as a plain mapper does, and take the last of two answers
 * that have words between them. A guardrail from the builder never changes or makes up a
 * value: see {@link JsonGuardrail}.
 * <p>
 * Where it is given to LangChain4j as an ordinary output guardrail, LangChain4j makes the
 * attempts:
 * <ul>
 * <li>Its {@code maxRetries} applies, and the retry settings do not. It sends its own
 * format instructions, keeps a rejected reply in memory, and leaves reprompts out of the
 * token usage.</li>
 * <li>No examples are shown, and no samples are taken. A {@code review.min-confidence}
 * above 0 cannot be checked, so it fails each call.</li>
 * <li>For a return type other than the output's exact class, its parser binds the clean
 * JSON. The {@code {"values": [...]}} envelope that it asks for under a schema is not
 * taken off.</li>
 * <li>After a first reply with null text, its reprompt throws a {@code
 * NullPointerException}.</li>
 * <li>{@code AiServices.outputGuardrails} removes the guardrails that
 * <code>&#64;OutputGuardrails</code> names.</li>
 * </ul>
 *
 * @param <T> the output type
 */
public class JsonExtractorOutputGuardrail<T> implements OutputGuardrail {

	/** The default failure message. */
	public static final String DEFAULT_REPROMPT_MESSAGE = Settings.DEFAULT_MESSAGE;

	/**
	 * The reprompt of a guardrail made by a public constructor, and the start of the
	 * builder's.
	 */
	public static final String DEFAULT_REPROMPT_PROMPT = Settings.DEFAULT_PROMPT;

	private final Guard guard;

	/**
	 * The guard with the application's rules and observers, where this guardrail is an
	 * output's bean. It is set late, since the user's own code may construct that bean.
	 */
	private volatile @Nullable Supplier<Guard> configured;

	/** The guard that follows a subclass's overrides. */
	@SuppressWarnings("this-escape") // It is compiled at the first call.
	private final Supplier<Guard> overridden = Once.of(this::compileOverridden);

	/** Mockito makes a spy by copying the fields, so there this is not the spy itself. */
	private final Object original = this;

	/**
	 * Creates a guardrail with default settings, whose reprompt is
	 * {@link #DEFAULT_REPROMPT_PROMPT} alone.
	 * @param outputClass the class to bind to
	 */
	public JsonExtractorOutputGuardrail(Class<T> outputClass) {
		this(builder(outputClass).plain());
	}

	/**
	 * Creates a guardrail for a generic type such as {@code List<Foo>}, with the same
	 * settings as for a class.
	 * @param outputType the type to bind to
	 */
	public JsonExtractorOutputGuardrail(Type outputType) {
		this(JsonExtractorOutputGuardrail.<T>builder(outputType).plain());
	}

	/**
	 * Creates a guardrail with a builder's settings. A subclass bean can inject the
	 * builder that is configured for its output.
	 * @param builder the settings
	 */
	protected JsonExtractorOutputGuardrail(Builder<T> builder) {
		GuardSpec spec = GuardSpec.ofAnswer(ensureNotNull(builder, "builder").type, builder.settings());
		if (!spec.settings().reading().plain()) {
			SkippedChecks.requireNone(spec, overridesDeserialize());
		}
		List<TypedRule> rules = List.copyOf(builder.rules);
		Guard compiled = GuardCompiler.compile(rules.isEmpty() ? spec : spec.withRules(() -> rules));
		IgnoredPaths.requireFit(compiled);
		this.guard = (builder.examples == null) ? compiled
				: GuardCompiler.compile(compiled.spec().withExamples(builder.examples.apply(compiled.examplePicker())));
	}

	/**
	 * Starts a guardrail for a class.
	 * @param <T> the output type
	 * @param outputClass the class to bind to
	 * @return a builder with default settings
	 */
	public static <T> Builder<T> builder(Class<T> outputClass) {
		return builder(ensureNotNull(outputClass, "outputClass"), Settings.DEFAULTS);
	}

	/**
	 * Starts a guardrail for a generic type.
	 * @param <T> the output type
	 * @param outputType the type to bind to
	 * @return a builder with default settings
	 */
	public static <T> Builder<T> builder(Type outputType) {
		return builder(ensureNotNull(outputType, "outputType"), Settings.DEFAULTS);
	}

	/** The auto-configuration calls this by reflection, with an output's settings. */
	private static <T> Builder<T> builder(Type type, Settings settings) {
		return new Builder<>(type, settings);
	}

	/**
	 * Asks a model for the answer to one user message.
	 * @param model the model
	 * @param userMessage the message, which is no template
	 * @return the checked value
	 * @see #chat(ChatModel, ChatRequest)
	 */
	public T chat(ChatModel model, String userMessage) {
		return chat(model, ChatRequest.builder().messages(UserMessage.from(userMessage)).build());
	}

	/**
	 * Asks a model for the answer, with the same format, rules and attempts as in an AI
	 * service.
	 * <p>
	 * A response format on the request is kept, and its schema is checked too. There, an
	 * optional property of a {@code JsonObjectSchema} may be null, since clients in
	 * strict mode ask for that, and other properties are allowed unless it forbids them.
	 * A format that is set on the model is not checked.
	 * @param model the model
	 * @param request a request without tools
	 * @return the checked value
	 * @throws OutputGuardrailException if no reply is accepted
	 */
	@SuppressWarnings("unchecked") // The checker gives only values of the output type.
	public T chat(ChatModel model, ChatRequest request) {
		return (T) PlainCalls.chat(guardInEffect(), JsonExtractorOutputGuardrail.class, model, request);
	}

	/**
	 * Asks a model for the answer to one user message, with its doubts and evidence.
	 * @param model the model
	 * @param userMessage the message, which is no template
	 * @return the checked value, which may need review
	 * @see #check(ChatModel, ChatRequest)
	 */
	public Checked<T> check(ChatModel model, String userMessage) {
		return check(model, ChatRequest.builder().messages(UserMessage.from(userMessage)).build());
	}

	/**
	 * Makes the same call as {@link #chat(ChatModel, ChatRequest)}, but delivers a value
	 * that is in doubt, where that would reject it.
	 * @param model the model
	 * @param request a request without tools
	 * @return the checked value, with its doubts and evidence
	 * @throws OutputGuardrailException if no reply can be delivered
	 */
	@SuppressWarnings("unchecked") // The checker gives only values of the output type.
	public Checked<T> check(ChatModel model, ChatRequest request) {
		return (Checked<T>) PlainCalls.chat(guardInEffect().acceptingDoubts(), JsonExtractorOutputGuardrail.class,
				model, request);
	}

	/**
	 * Checks a reply that is there already, such as a stored one, with no model call.
	 * @param reply the model's reply
	 * @param text the text that the model was asked about, in which {@link Verbatim}
	 * values are looked for
	 * @return the value, with its doubts and evidence
	 * @throws OutputGuardrailException if the reply's form, a constraint or a rule
	 * rejects it
	 */
	@SuppressWarnings("unchecked") // The checker gives only values of the output type.
	public Checked<T> checkReply(String reply, String text) {
		return (Checked<T>) StoredReplies.check(guardInEffect().acceptingDoubts(), ensureNotNull(reply, "reply"),
				ensureNotNull(text, "text"));
	}

	/**
	 * Checks a value that no model gave, such as a reviewer's correction, as
	 * {@link #checkReply} checks a reply.
	 * @param value the value
	 * @param text the text that it is the answer to, in which {@link Verbatim} values are
	 * looked for
	 * @return that same value, with its doubts and evidence
	 * @throws OutputGuardrailException if the value's form, a constraint or a rule
	 * rejects it
	 */
	@SuppressWarnings("unchecked") // The checker gives the value that it was given.
	public Checked<T> checkValue(T value, String text) {
		return (Checked<T>) StoredReplies.checkValue(guardInEffect().acceptingDoubts(), ensureNotNull(value, "value"),
				ensureNotNull(text, "text"));
	}

	/**
	 * Prepares the same call as {@link #chat(ChatModel, ChatRequest)} on a streaming
	 * model.
	 * @param model the model
	 * @param request a request without tools
	 * @return a stream that has not started
	 */
	public TypedStream<T> stream(StreamingChatModel model, ChatRequest request) {
		return new DefaultTypedStream<>(
				PlainCalls.stream(guardInEffect(), JsonExtractorOutputGuardrail.class, model, request));
	}

	/**
	 * Checks a reply by its text: calls {@link #deserialize}, and on an empty result
	 * {@link #invokeInvalidJson}. The value is checked also where a subclass gives it.
	 * @param responseFromLLM the reply
	 * @return a success with the object, or a failure
	 * @throws IllegalStateException if the type has {@link Verbatim}, which needs an
	 * input: use {@link #checkReply}
	 */
	@Override
	public OutputGuardrailResult validate(AiMessage responseFromLLM) {
		String text = Reply.textOf(ensureNotNull(responseFromLLM, "responseFromLLM"));
		if (!isCustomized()) {
			return validateDirectly(responseFromLLM, Input.UNKNOWN);
		}
		return HookScope.within(this.guard, (scope) -> {
			scope.remember(null);
			JsonParsingUtils.ParsedJson<T> parsed = deserialize(text).orElse(null);
			Verdict verdict = (parsed != null) ? Verdict.accepted(parsed.value(), parsed.json(), false)
					: scope.verdict();
			if (!scope.isInAttemptLoop() && verdict != null && (parsed != null || !(verdict instanceof Accepted))) {
				verdict = guardInEffect().judgeGiven(verdict, requireInput(scope.input()));
				scope.remember(verdict);
			}
			return (parsed != null && verdict instanceof Accepted accepted)
					? GuardrailResults.success(responseFromLLM, accepted.json(), accepted.value())
					: invokeInvalidJson(responseFromLLM, text);
		});
	}

	/**
	 * Checks why the model stopped, and then the reply's text. The object is left out of
	 * a success where the service method could not return it as it is.
	 * <p>
	 * In a call that the starter guards, the request has the chat request and the memory,
	 * but no prompt template, variables or RAG result. A failure that asks for no retry
	 * ends the call.
	 * @param request the reply and its circumstances
	 * @return a success, or a failure
	 * @throws IllegalStateException if {@code review.min-confidence} is above 0, and the
	 * call is not one that the starter guards
	 */
	@Override
	public OutputGuardrailResult validate(OutputGuardrailRequest request) {
		requireNoThresholdIsSkipped();
		AiMessage reply = request.responseFromLLM().aiMessage();
		Rejection stopped = EarlyStops.check(request, this.guard, this.guard.format());
		if (stopped != null) {
			return rejectStopped(reply, stopped);
		}
		if (!isCustomized()) {
			return GuardrailResults.returnable(validateDirectly(reply, Input.of(request)), request);
		}
		return HookScope.within(this.guard, (scope) -> {
			if (scope.isInAttemptLoop()) {
				return validate(reply);
			}
			scope.checkAgainst(Input.of(request));
			return GuardrailResults.returnable(checkOverride(validate(reply), reply, scope), request);
		});
	}

	/**
	 * Runs {@link #validate(OutputGuardrailRequest)} on the calling thread.
	 * @param request the reply and its circumstances
	 * @return the completed result
	 */
	@Override
	public CompletableFuture<OutputGuardrailResult> validateAsync(OutputGuardrailRequest request) {
		return CompletableFuture.supplyAsync(() -> validate(request), Runnable::run);
	}

	/**
	 * Finds the answer in a reply, binds it, and checks its form and constraints. The
	 * other checks run on what this method returns.
	 * @param llmResponse the reply's text, which is empty if it had none
	 * @return the value with its clean JSON, or empty where the reply is rejected
	 */
	@SuppressWarnings("unchecked") // The pipeline gives only values of the output type.
	protected Optional<JsonParsingUtils.ParsedJson<T>> deserialize(String llmResponse) {
		Verdict verdict = HookScope.within(this.guard,
				(scope) -> scope.read(Objects.requireNonNullElse(llmResponse, ""), guardInEffect().pipeline()));
		return (verdict instanceof Accepted accepted)
				? Optional.of(new JsonParsingUtils.ParsedJson<>((T) accepted.value(), accepted.json()))
				: Optional.empty();
	}

	/**
	 * Makes the failure for a rejected reply: a reprompt of
	 * {@link #getInvalidJsonMessage} and {@link #getInvalidJsonReprompt}. Where the
	 * output type itself cannot be bound, the failure asks for no retry.
	 * @param aiMessage the reply
	 * @param json its text
	 * @return the failure
	 */
	protected OutputGuardrailResult invokeInvalidJson(AiMessage aiMessage, String json) {
		return HookScope.within(this.guard,
				(scope) -> GuardrailResults.failure(json, Rejections.word(scope.rejectionOf(json),
						getInvalidJsonMessage(aiMessage, json), () -> getInvalidJsonReprompt(aiMessage, json)),
						this.guard));
	}

	/**
	 * Returns the failure message for a rejected reply.
	 * @param aiMessage the reply
	 * @param json its text
	 * @return the configured message, by default {@link #DEFAULT_REPROMPT_MESSAGE}
	 */
	protected String getInvalidJsonMessage(AiMessage aiMessage, String json) {
		return this.guard.settings().message();
	}

	/**
	 * Returns what the model is told about a rejected reply.
	 * @param aiMessage the reply
	 * @param json its text
	 * @return the configured reprompt, with its placeholders filled
	 */
	protected String getInvalidJsonReprompt(AiMessage aiMessage, String json) {
		return HookScope.within(this.guard, (scope) -> scope.repromptFor(json));
	}

	/**
	 * Returns whether a subclass, a spy or a proxy may have a say in how a reply is
	 * checked.
	 */
	private boolean isCustomized() {
		return getClass() != JsonExtractorOutputGuardrail.class || this.original != this
				|| HookScope.isOpen(this.guard);
	}

	private OutputGuardrailResult validateDirectly(AiMessage reply, Input input) {
		Verdict verdict = guardInEffect().pipeline()
			.judge(Reply.textOf(reply), this.guard.requestedByReprompt(), requireInput(input));
		return GuardrailResults.of(reply,
				(verdict instanceof Accepted accepted) ? accepted : Rejections.word(verdict, this.guard), this.guard);
	}

	/** Checks the object of a subclass that overrides {@code validate} itself. */
	private OutputGuardrailResult checkOverride(OutputGuardrailResult result, AiMessage reply, HookScope scope) {
		Object value = result.successfulResult();

		if (!this.guard.isInstance(value) || (scope.verdict() instanceof Accepted known && known.value() == value)) {
			return result;
		}
		String json = result.hasRewrittenResult() ? result.successfulText() : Reply.textOf(reply);
		Verdict verdict = guardInEffect().judgeGiven(Verdict.accepted(value, json, false), requireInput(scope.input()));
		scope.remember(verdict);
		return (verdict instanceof Accepted) ? result : invokeInvalidJson(reply, Reply.textOf(reply));
	}

	/** Only the attempt loop can ask a model for token probabilities. */
	private void requireNoThresholdIsSkipped() {
		if (HookScope.isAnyInAttemptLoop()) {
			return;
		}
		Double threshold = guardInEffect().settings().review().minConfidence();
		if (threshold != null && threshold > 0) {
			throw new IllegalStateException(this.guard.typeName()
					+ " has review.min-confidence, which an ordinary output guardrail cannot check. Remove it from the service's"
					+ " output guardrails, and make the service a bean or give it to JsonGuardrailAttacher");
		}
	}

	private Input requireInput(Input input) {
		if (!input.isKnown() && this.guard.needsInput()) {
			throw new IllegalStateException(this.guard.typeName()
					+ " has @Verbatim, but validate was given no input to look for the values in. Call checkReply(reply, text)");
		}
		return input;
	}

	private boolean overridesDeserialize() {
		return Stream
			.<Class<?>>iterate(getClass(), (type) -> type != JsonExtractorOutputGuardrail.class, Class::getSuperclass)
			.flatMap((type) -> Stream.of(type.getDeclaredMethods()))
			.anyMatch((method) -> method.getName().equals("deserialize"));
	}

	private OutputGuardrailResult rejectStopped(AiMessage reply, Rejection stopped) {
		String text = Reply.textOf(reply);
		if (!isCustomized()) {
			return GuardrailResults.failure(text, stopped, this.guard);
		}
		if (stopped.fatal()) {
			String message = getInvalidJsonMessage(reply, text) + ": " + stopped.problems().get(0).message();
			return GuardrailResults.failure(text, Rejection.ending(stopped.verdict(), message), this.guard);
		}
		return HookScope.within(this.guard, (scope) -> {
			scope.remember(stopped.verdict());
			return invokeInvalidJson(reply, text);
		});
	}

	/**
	 * Returns the guard of this guardrail's bean, or else one that follows any overrides.
	 */
	private Guard guardInEffect() {
		Supplier<Guard> ofBean = this.configured;
		if (ofBean != null) {
			return ofBean.get();
		}
		if (getClass() == JsonExtractorOutputGuardrail.class) {
			return this.guard;
		}
		// The cached guard of a spy would call the object that the spy was copied from.
		return (this.original == this) ? this.overridden.get() : compileOverridden();
	}

	private Guard compileOverridden() {
		return GuardCompiler
			.compile(this.guard.spec().readBy(new Subclass(this, this::invokeInvalidJson, this.guard, 0)));
	}

	@SuppressWarnings("unused") // The auto-configuration calls it by reflection.
	private GuardrailSeam seam() {
		return new GuardrailSeam(this.guard, this::invokeInvalidJson, (ofBean) -> this.configured = ofBean);
	}

	/**
	 * The settings of a guardrail. A setter throws {@link IllegalArgumentException} for a
	 * value that is not allowed.
	 *
	 * @param <T> the output type
	 */
	public static final class Builder<T> {

		private final Type type;

		private final List<Module> modules = new ArrayList<>();

		private final List<TypedRule> rules = new ArrayList<>();

		private @Nullable Supplier<? extends Validator> validator;

		private @Nullable String schema;

		/** Gives the source of examples, once their truths can be checked. */
		private @Nullable Function<ExamplePicker, ExampleSource<T>> examples;

		private Settings settings;

		private Builder(Type type, Settings settings) {
			this.settings = settings;
			this.type = type;
		}

		/**
		 * Sets the number of rejected replies at which a call fails. It applies where the
		 * starter attaches the guardrail; under {@code AiServices.outputGuardrails},
		 * LangChain4j's {@code maxRetries} does.
		 * @param maxAttempts at least 1; by default 3
		 * @return this builder
		 */
		public Builder<T> maxAttempts(int maxAttempts) {
			return set("max-attempts", maxAttempts);
		}

		/**
		 * Sets the failure message.
		 * @param message by default
		 * {@link JsonExtractorOutputGuardrail#DEFAULT_REPROMPT_MESSAGE}
		 * @return this builder
		 */
		public Builder<T> message(String message) {
			return set("message", message);
		}

		/**
		 * Sets the reprompt, which may use <code>{{problems}}</code>,
		 * <code>{{format}}</code> and <code>{{type}}</code>.
		 * @param template by default
		 * {@link JsonExtractorOutputGuardrail#DEFAULT_REPROMPT_PROMPT}, the problems and
		 * the format
		 * @return this builder
		 */
		public Builder<T> reprompt(String template) {
			return set("reprompt", template);
		}

		/**
		 * Sets whether each property that is not nullable and has no default must be
		 * there, in its own JSON type. {@code 3.0} is an integer.
		 * <p>
		 * Nullable means {@code Optional}, <code>&#64;Nullable</code> from any package,
		 * or a Kotlin type with {@code ?}. So {@code "3"} is no {@code int}, {@code 3} is
		 * no {@code String}, and a reference with no annotation must not be null. For a
		 * nullable text, {@code "null"} and {@code "N/A"} are rejected, and the model is
		 * told to write {@code null}.
		 * @param strict by default false
		 * @return this builder
		 */
		public Builder<T> strict(boolean strict) {
			return set("strict", strict);
		}

		/**
		 * Sets whether to mend syntax slips that have exactly one reading. A cut value is
		 * never closed.
		 * <p>
		 * These are mended:
		 * <ul>
		 * <li>A trailing comma, one that is missing at a line's end, and comments.</li>
		 * <li>Single, curly and triple quotes, bare keys, full-width punctuation, and
		 * {@code True}, {@code False} and {@code None}.</li>
		 * <li>Inside a string: raw control characters, unescaped quotes in pairs, and a
		 * stray backslash where the string has no valid escape.</li>
		 * <li>A date in digits with a four-digit year that can name only one day: {@code
		 * 23-01-2031}, and never {@code 03/04/2031}. A map's key and a value that needs a
		 * time are left alone.</li>
		 * <li>A JSON string around the answer, or an object whose only key is the type's
		 * name, {@code value}, {@code values}, {@code items} or {@code properties}.</li>
		 * </ul>
		 * <p>
		 * A slip with two readings stays rejected, such as {@code "C:\new\data"}, a lone
		 * unescaped quote, or a comment that hints at left-out data or another value. A
		 * comment that does so in unusual words is dropped like any other.
		 * @param repair by default false
		 * @return this builder
		 */
		public Builder<T> repair(boolean repair) {
			return set("repair", repair);
		}

		/**
		 * Sets what to do when the model stops at its token limit.
		 * @param onTruncation by default {@link OnTruncation#FAIL}
		 * @return this builder
		 */
		public Builder<T> onTruncation(OnTruncation onTruncation) {
			return set("on-truncation", onTruncation);
		}

		/**
		 * Sets the most characters in a reply.
		 * @param maxLength at least 1; by default 4,000,000
		 * @return this builder
		 */
		public Builder<T> maxLength(int maxLength) {
			return set("max-length", maxLength);
		}

		/**
		 * Sets the deepest nesting of objects and arrays in a reply.
		 * @param maxDepth from 1 to 1000; by default 128
		 * @return this builder
		 */
		public Builder<T> maxDepth(int maxDepth) {

			return set("max-depth", maxDepth);
		}

		/**
		 * Sets the temperature from the second attempt on. Like the other retry settings,
		 * it applies where the starter makes the attempts.
		 * <p>
		 * None is added for a model that is known to refuse one. Where a provider refuses
		 * a parameter that the starter added, the request is sent again without it, which
		 * costs no attempt.
		 * @param temperature from 0 to 2; by default that of the first attempt
		 * @return this builder
		 */
		public Builder<T> retryTemperature(double temperature) {
			return set("retry.temperature", temperature);
		}

		/**
		 * Sets the limit with which a reply is asked for afresh, after it was cut at a
		 * lower or unknown one.
		 * <p>
		 * That request has no reprompt, and counts as an attempt. For a reply that is cut
		 * at this limit, {@link #onTruncation} decides.
		 * @param maxOutputTokens at least 1; by default the limit is never raised
		 * @return this builder
		 */
		public Builder<T> retryMaxOutputTokens(int maxOutputTokens) {
			return set("retry.max-output-tokens", maxOutputTokens);
		}

		/**
		 * Sets the model that takes the last attempt of a blocking or async call, unless
		 * that is also its first.
		 * <p>
		 * Its request keeps the messages and the tools, and drops the first model's name,
		 * parameters and response format. The messages lose their thinking, since one
		 * provider's is an error at another. The usage sums over both models.
		 * @param model by default the call's own
		 * @return this builder
		 */
		public Builder<T> retryModel(ChatModel model) {
			return set(Settings.RETRY_MODEL,
					new RetryModels(ensureNotNull(model, "model"), this.settings.retry().models().streaming()));
		}

		/**
		 * Sets the model that takes the last attempt of a stream, unless that is also its
		 * first.
		 * @param model by default the call's own
		 * @return this builder
		 */
		public Builder<T> retryModel(StreamingChatModel model) {
			return set(Settings.RETRY_MODEL,
					new RetryModels(this.settings.retry().models().blocking(), ensureNotNull(model, "model")));
		}

		/**
		 * Sets the input and output tokens of a call after which no further attempt
		 * starts.
		 * <p>
		 * A stream that is stopped at {@link #maxLength} counts four characters as a
		 * token. Otherwise a model that reports no usage never reaches the budget.
		 * @param tokenBudget at least 1; by default there is none
		 * @return this builder
		 */
		public Builder<T> retryTokenBudget(int tokenBudget) {
			return set("retry.token-budget", tokenBudget);
		}

		/**
		 * Sets whether to ask only for the failed elements of a list or array.
		 * <p>
		 * The new elements are put in their places, and the joined list is checked whole.
		 * The model drops an element by answering null for it. Where it is unclear which
		 * element an answer replaces, the whole list is asked for. So it is where all
		 * elements fail, where a problem lies in no one element, or where there are 20
		 * problems or more.
		 * @param failedElements by default false
		 * @return this builder
		 */
		public Builder<T> retryFailedElements(boolean failedElements) {
			return set("retry.failed-elements", failedElements);
		}

		/**
		 * Sets how many answers to the same request are compared. Each path on which they
		 * differ is a doubt of a {@link Checked}, and fails any other call.
		 * <p>
		 * The first answer is the one delivered, and sampling stops at the first that
		 * differs. The order of a list, letter case, white space, the spelling of a
		 * number, and null for a missing property make no difference. A sample that is
		 * rejected, fails, or is prevented by the token budget gives a doubt at
		 * {@code $}.
		 * <p>
		 * Samples count in the usage and the token budget, but not against
		 * {@link #maxAttempts}. They reach neither memory nor a stream's listeners, and
		 * no tool runs for them.
		 * @param samples at least 1; by default 1, which compares nothing
		 * @return this builder
		 */
		public Builder<T> reviewSamples(int samples) {
			return set("review.samples", samples);
		}

		/**
		 * Sets the temperature of the samples after the accepted answer.
		 * @param temperature from 0 to 2; by default that of the accepted answer
		 * @return this builder
		 */
		public Builder<T> reviewTemperature(double temperature) {
			return set("review.temperature", temperature);
		}

		/**
		 * Asks the model for token probabilities, and sets the
		 * {@link Checked#confidence() confidence} below which an answer is a doubt of a
		 * {@link Checked}, and fails any other call.
		 * @param minConfidence from 0, which marks nothing, to 1; by default no
		 * probabilities are asked for
		 * @return this builder
		 */
		public Builder<T> reviewMinConfidence(double minConfidence) {
			return set("review.min-confidence", minConfidence);
		}

		/**
		 * Sets the values that confidence, samples and calibration leave out, since they
		 * are free text. {@link #build()} throws where a path fits no property.
		 * @param paths such as {@code $.summary} or {@code $.lines[*].note}; by default
		 * none
		 * @return this builder
		 */
		public Builder<T> reviewIgnore(String... paths) {
			return set("review.ignore", List.of(ensureNotNull(paths, "paths")));
		}

		/**
		 * Sets the reviewed examples, of which each call is shown those that share the
		 * most words with its text. {@link #build()} throws an
		 * {@link IllegalArgumentException} for a truth that does not have the output's
		 * form.
		 * <p>
		 * Like the retry settings, examples apply where the starter makes the attempts,
		 * and not under {@code AiServices.outputGuardrails} alone.
		 * @param examples by default none. Of several with the same text, the last
		 * counts.
		 * @return this builder
		 */
		public Builder<T> examples(List<Example<T>> examples) {
			List<Example<T>> copy = List.copyOf(ensureNotNull(examples, "examples"));
			this.examples = (picker) -> FixedExamples.of(copy, picker);
			return this;
		}

		/**
		 * Sets what finds the examples for each call, in place of a list.
		 * @param source such as {@link ScopedExamples}
		 * @return this builder
		 */
		public Builder<T> examples(ExampleSource<T> source) {
			ensureNotNull(source, "source");
			this.examples = (picker) -> source;
			return this;
		}

		/**
		 * Sets how many of the nearest examples are shown.
		 * @param count from 1 to 1000; by default 4
		 * @return this builder
		 */
		public Builder<T> examplesCount(int count) {
			return set("examples.count", count);
		}

		/**
		 * Sets the most characters in the texts and truths that one call is shown. An
		 * example that does not fit is passed over, and never cut.
		 * @param maxLength at least 1; by default 8000
		 * @return this builder
		 */
		public Builder<T> examplesMaxLength(int maxLength) {
			return set("examples.max-length", maxLength);
		}

		/**
		 * Sets whose spellings of numbers and dates {@link Verbatim} looks for. That
		 * settles {@code 03/04/2026} and {@code 1,250}.
		 * @param locales by default none: either reading passes, and words are English
		 * @return this builder
		 */
		public Builder<T> locales(Locale... locales) {
			return set("locales", Stream.of(ensureNotNull(locales, "locales")).map(Locale::toLanguageTag).toList());
		}

		/**
		 * Sets a JSON Schema that the answer must follow, besides binding to the output
		 * type. Use {@code JsonNode} as the type where there is no other.
		 * {@link #build()} throws an {@link IllegalArgumentException} for a schema that
		 * cannot be used.
		 * <p>
		 * The schema is checked on the JSON: nothing is coerced, no {@code default} is
		 * filled in, and numbers keep their digits. {@code "x-verbatim": true} on a
		 * string, a number, a date, or a list or map of them is {@link Verbatim}, and is
		 * refused where it would not be checked.
		 * <ul>
		 * <li>Drafts 4, 6 and 2019-09 are read too, without {@code $recursiveRef}. So are
		 * {@code "nullable": true}, OpenAI's wrapper with {@code name} and
		 * {@code schema}, and Gemini's types in capitals.</li>
		 * <li>The standard's formats are asserted, and a {@code time} or
		 * {@code date-time} needs its offset. An unknown keyword or format is
		 * ignored.</li>
		 * <li>A pattern is read as ECMAScript reads it. Python's named groups, anchors
		 * and {@code (?i)} work too.</li>
		 * <li>A {@code $ref} must lead to a place in the same document. Nothing is read
		 * from the network, the disk or the class path.</li>
		 * <li>A schema may have 1,000,000 characters, 50,000 values, 100 levels, patterns
		 * of 4,000 characters, and about 4,000,000 characters with its references written
		 * out. The check of a reply has a budget of work that grows with its length, and
		 * a reply that uses it up is rejected.</li>
		 * </ul>
		 * @param schema the schema's text, of draft 2020-12 or 7
		 * @return this builder
		 */
		public Builder<T> schema(String schema) {
			this.schema = ensureNotNull(schema, "schema");
			return this;
		}

		/**
		 * Adds a Jackson 2 module, for types that a plain mapper cannot read.
		 * <p>
		 * A builder starts with none, so add {@code JavaTimeModule} for dates. An
		 * output's builder bean has those for {@code java.time}, {@code Optional} and
		 * Kotlin already.
		 * @param module the module
		 * @return this builder
		 */
		public Builder<T> addModule(Module module) {
			this.modules.add(ensureNotNull(module, "module"));
			return this;
		}

		/**
		 * Sets where the Jakarta {@code Validator} comes from. It is asked for at each
		 * check, and never where Jakarta Validation is absent.
		 * @param validator by default that of the default provider
		 * @return this builder
		 */
		public Builder<T> validator(Supplier<? extends Validator> validator) {
			this.validator = ensureNotNull(validator, "validator");
			return this;
		}

		/**
		 * Adds a rule, which runs after those added before it, and before any rule bean.
		 * @param rule the rule
		 * @return this builder
		 */

		public Builder<T> rule(OutputRule<T> rule) {
			this.rules.add(new TypedRule(Layers.of(this.type).get(0), ensureNotNull(rule, "rule")));
			return this;
		}

		/**
		 * Builds the guardrail.
		 * @return a guardrail that later changes to this builder do not affect
		 * @throws IllegalArgumentException if a check that the type declares could not
		 * run
		 */
		public JsonExtractorOutputGuardrail<T> build() {
			return new JsonExtractorOutputGuardrail<>(this);
		}

		private Builder<T> set(String key, Object value) {
			this.settings = this.settings.with(key, ensureNotNull(value, key));
			return this;
		}

		/** Has the guardrail bind as a plain Jackson mapper does. */
		private Builder<T> plain() {
			this.settings = this.settings.plain();
			return this;
		}

		private Settings settings() {
			return this.settings.with(this.schema, this.modules, this.validator);
		}

	}

}
