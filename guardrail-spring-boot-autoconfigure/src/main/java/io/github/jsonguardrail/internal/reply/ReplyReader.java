package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.function.IntUnaryOperator;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import io.github.jsonguardrail.internal.reply.Reading.Accepted;
import io.github.jsonguardrail.internal.reply.Reading.Rejected;
import io.github.jsonguardrail.internal.scan.Block;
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

	private final ObjectMapper mapper;

	private final ObjectReader binder;

	private final Shape shape;

	private final ReadOptions options;

	private final AnswerFinder finder;

	private final @Nullable ValueCheck constraints;

	public ReplyReader(BoundType bound, ReadOptions options, @Nullable ValueCheck constraints) {
		this.mapper = bound.mapper();
		this.binder = this.mapper.readerFor(bound.type());
		this.shape = bound.shape();
		this.options = options;
		this.finder = new AnswerFinder(this.shape, options, this.mapper);
		this.constraints = constraints;
	}

	public Reading<T> read(String reply, Asked asked) {
		if (isTooLong(reply)) {
			return Rejected.because(Kind.LIMIT_EXCEEDED,
					"the reply is longer than " + this.options.maxLength() + " characters");
		}
		int start = JsonText.skipSpace(reply, 0);
		if (start == reply.length()) {
			return Rejected.because(Kind.NO_JSON, "the reply is empty");
		}
		Problems problems = new Problems();
		Guess guess = new Guess(reply);
		int end = (reply.charAt(start) == '{' || reply.charAt(start) == '[') ? guess.applyAsInt(start) : -1;
		boolean clean = end >= 0 && JsonText.skipSpace(reply, end) == reply.length();
		Block answer = clean ? new Block(start, end, true, null, null)
				: this.finder.find(reply, end < 0, guess, problems);
		if (answer == null) {
			return new Rejected<>(problems.toList());
		}
		String json = answer.json(reply);
		if (json.equals("null")) {
			return Rejected.because(Kind.NULL_VALUE, "null is not an answer");
		}
		T value = check(json, guess.bindingOf(answer, json), problems);
		return (value != null && problems.isEmpty()) ? new Accepted<>(value, json, answer.slip() != null)
				: new Rejected<>(problems.toList());
	}

	/**
	 * Finds the answer as {@link #read} does, but leaves it as JSON text.
	 */
	public Reading<String> extract(String reply, Asked asked) {
		Problems problems = new Problems();
		Block answer = isTooLong(reply) ? null : this.finder.find(reply, true, (start) -> -1, problems);
		if (answer == null || !problems.isEmpty()) {
			return new Rejected<>(problems.toList());
		}
		String json = answer.json(reply);
		return new Accepted<>(json, json, answer.slip() != null);
	}

	/**
	 * Returns whether the reply is one complete value and nothing else.
	 */
	public boolean isOneValue(String reply) {
		return !isTooLong(reply) && this.finder.isOneValue(reply);
	}

	public boolean isTooLong(String reply) {
		return reply.length() > this.options.maxLength();
	}

	private @Nullable T check(String json, Binding<T> binding, Problems problems) {
		T value = binding.value();
		Exception failure = binding.failure();
		Diagnosis diagnosis = (failure != null || this.options.strict()) ? diagnose(json, failure, problems) : null;
		if (this.constraints != null) {
			Object checkable = (value == null && diagnosis != null && !problems.isFull()) ? bindWhatIsLeft(diagnosis)
					: value;
			if (checkable != null) {
				this.constraints.check(checkable, problems);
			}
		}
		if (value == null && failure == null) {
			problems.add(JsonPath.ROOT, Kind.NULL_VALUE, "this JSON stands for no value");
		}
		return value;
	}

	private @Nullable Diagnosis diagnose(String json, @Nullable Exception failure, Problems problems) {
		Problems found = new Problems();
		Diagnosis diagnosis = null;
		try {
			diagnosis = Diagnosis.run(this.mapper, this.shape, json, this.options.strict(), found);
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
	 * Binds the first likely answer in place, which finds its end too and so saves
	 * scanning it. There is one guess for each reply: a failed one costs an exception.
	 */
	private final class Guess implements IntUnaryOperator {

		private final String reply;

		private @Nullable Binding<T> binding;

		Guess(String reply) {
			this.reply = reply;
		}

		@Override
		public int applyAsInt(int start) {
			if (this.binding == null) {
				this.binding = Binding.at(ReplyReader.this.binder, this.reply, start);
			}
			return (this.binding.start() == start) ? this.binding.end() : -1;
		}

		Binding<T> bindingOf(Block answer, String json) {
			return (this.binding != null && this.binding.start() == answer.start() && answer.slip() == null)
					? this.binding : Binding.at(ReplyReader.this.binder, json, 0);
		}

	}

}
