package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import io.github.jsonguardrail.internal.reply.Reading.Bound;
import io.github.jsonguardrail.internal.reply.Reading.Refused;
import io.github.jsonguardrail.internal.type.BoundType;
import io.github.jsonguardrail.internal.type.JsonText;
import io.github.jsonguardrail.internal.type.Shape;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Reads replies as one output type. Only Jackson ever produces the value: the checks
 * around it can refuse a reply, but cannot change what it means. Thread-safe.
 */
public final class ReplyReader<T> {

	private final BoundType bound;

	private final ObjectReader binder;

	private final Shape.@Nullable Scalar scalar;

	private final ReadOptions options;

	private final AnswerFinder bareFinder;

	private final Map<String, AnswerFinder> findersByEnvelope = new ConcurrentHashMap<>();

	private final StringCheck strings;

	private final @Nullable ValueCheck constraints;

	public ReplyReader(BoundType bound, ReadOptions options, @Nullable ValueCheck constraints) {
		this.bound = bound;
		this.binder = bound.mapper().readerFor(bound.content());
		this.options = options;

		this.scalar = bound.loneValue();
		this.bareFinder = new AnswerFinder(bound, null, options);
		this.strings = new StringCheck(bound.mapper(), options.strict());
		this.constraints = constraints;
	}

	@SuppressWarnings("unchecked")
	public Reading<T> read(String reply, Asked asked) {
		Problems problems = new Problems();
		AnswerFinder finder = finder(asked);
		EarlyBinding<Object> early = new EarlyBinding<>((this.scalar == null) ? this.binder : null, reply,
				finder.target());
		Answer answer = find(reply, finder, early, asked, problems);
		if (answer == null) {
			return new Refused<>(problems.toList());
		}
		Object value = answer.json().equals("null") ? null : check(answer.json(), early.ofAnswer(), problems);
		return problems.isEmpty() ? new Bound<>(
				(T) (this.bound.isOptional() ? Optional.ofNullable(value) : Objects.requireNonNull(value)),
				canonical(answer.json(), value), answer.repaired()) : new Refused<>(problems.toList());
	}

	/**
	 * Finds the answer as {@link #read} does, but leaves it as JSON text.
	 */
	public Reading<String> extract(String reply, Asked asked) {
		if (this.scalar != null) {
			// Out of its envelope, a constant in the wrong case would pass as alone.
			Reading<T> reading = read(reply, asked);
			return (reading instanceof Bound<T> accepted)
					? new Bound<>(accepted.json(), accepted.json(), accepted.repaired())
					: new Refused<>(((Refused<T>) reading).problems());
		}
		Problems problems = new Problems();
		AnswerFinder finder = finder(asked);
		Answer answer = find(reply, finder, new EarlyBinding<>(null, reply, finder.target()), asked, problems);
		return (answer != null && problems.isEmpty()) ? new Bound<>(answer.json(), answer.json(), answer.repaired())
				: new Refused<>(problems.toList());
	}

	/**
	 * Returns whether the reply is one complete value, in an envelope or not, and nothing
	 * else.
	 */
	public boolean isOneValue(String reply) {
		return !isTooLong(reply) && this.bareFinder.isOneValue(reply);
	}

	public boolean isTooLong(String reply) {
		return reply.length() > this.options.maxLength();
	}

	private AnswerFinder finder(Asked asked) {
		return (asked.envelope() == null) ? this.bareFinder : this.findersByEnvelope.computeIfAbsent(asked.envelope(),
				(envelope) -> new AnswerFinder(this.bound, envelope, this.options));
	}

	private @Nullable Answer find(String reply, AnswerFinder finder, EarlyBinding<?> early, Asked asked,
			Problems problems) {
		if (isTooLong(reply)) {
			problems.add(Problems.tooLong(this.options.maxLength()));
			return null;
		}
		if (JsonText.skipSpace(reply, 0) == reply.length()) {
			problems.add(JsonPath.ROOT, Kind.NO_JSON, "the reply is empty");
			return null;
		}
		Answer answer = finder.find(reply, early, problems);
		if (answer != null) {
			this.strings.check(answer.json(), asked.placeholders(), problems);
		}
		return answer;
	}

	private @Nullable Object check(String json, @Nullable Binding<Object> early, Problems problems) {
		Binding<Object> binding = (early != null) ? early : Binding.at(this.binder, json, 0);
		Object value = binding.value();
		Exception failure = binding.failure();
		Diagnosis diagnosis = (failure != null || isExact()) ? diagnose(json, failure, problems) : null;
		if (this.constraints != null) {
			Object checkable = (value == null && diagnosis != null && !problems.isFull()) ? bindWhatIsLeft(diagnosis)
					: value;
			if (checkable != null) {
				this.constraints.check(checkable, problems);
			}
		}
		if (value == null && failure == null && problems.isEmpty()) {
			problems.add(JsonPath.ROOT, Kind.NULL_VALUE, "this JSON stands for no value");
		}
		return value;
	}

	/**
	 * Returns whether to refuse what Jackson would coerce. Where a scalar is the whole
	 * answer, 12 for 12.5 would be wholly wrong.
	 */
	private boolean isExact() {
		return this.options.strict() || this.scalar != null;
	}

	private @Nullable Diagnosis diagnose(String json, @Nullable Exception failure, Problems problems) {
		Problems found = new Problems();
		Diagnosis diagnosis = null;
		try {
			diagnosis = Diagnosis.run(this.bound.mapper(), this.bound.shape(), json, isExact(), found);
		}
		catch (IOException ex) {
			found.add(BindingFailures.translate(ex));
		}
		if (failure != null) {
			// The developer's own code can refuse what the shape allows.
			Problem first = BindingFailures.translate(failure);
			if (found.isEmpty() || (failure instanceof ValueInstantiationException
					&& found.toList().stream().noneMatch((other) -> JsonPath.overlap(other.path(), first.path())))) {
				found.add(first);
			}
		}
		found.toList().forEach(problems::add);
		return diagnosis;
	}

	private @Nullable Object bindWhatIsLeft(Diagnosis diagnosis) {
		return Binding
			.at(this.binder.without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES), diagnosis.salvage(), 0)
			.value();
	}

	/**
	 * Returns the JSON of a value, with an enum's own constant in place of an alias.
	 */
	private String canonical(String json, @Nullable Object value) {
		List<String> literals = (this.scalar != null && value != null) ? this.scalar.literals() : List.of();
		return (literals.isEmpty() || literals.contains(json)) ? json
				: literals.stream()
					.filter((literal) -> Objects.equals(value, Binding.at(this.binder, literal, 0).value()))
					.findFirst()
					.orElse(json);
	}

}
