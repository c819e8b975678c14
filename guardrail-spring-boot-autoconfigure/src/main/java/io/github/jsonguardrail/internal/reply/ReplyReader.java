package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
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

	private final AnswerFinder bareFinder;

	private final Map<String, AnswerFinder> findersByEnvelope = new ConcurrentHashMap<>();

	private final StringCheck strings;

	private final @Nullable ValueCheck constraints;

	public ReplyReader(BoundType bound, ReadOptions options, @Nullable ValueCheck constraints) {
		this.mapper = bound.mapper();
		this.binder = this.mapper.readerFor(bound.type());
		this.shape = bound.shape();
		this.options = options;
		this.bareFinder = new AnswerFinder(this.shape, null, options, this.mapper);
		this.strings = new StringCheck(this.mapper, options.strict());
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
		AnswerFinder finder = finder(asked);
		Guess guess = new Guess(reply, finder);
		int end = (reply.charAt(start) == '{' || reply.charAt(start) == '[') ? guess.applyAsInt(start) : -1;
		boolean clean = end >= 0 && JsonText.skipSpace(reply, end) == reply.length();
		Block block = clean ? new Block(start, end, true, null, null) : finder.find(reply, end < 0, guess, problems);
		if (block == null) {
			return new Rejected<>(problems.toList());
		}
		Answer answer = guess.open(block);
		if (answer.json().equals("null")) {
			return Rejected.because(Kind.NULL_VALUE, "null is not an answer");
		}
		if ((this.shape instanceof Shape.Sequence || this.shape instanceof Shape.Scalar)
				&& finder.envelopeContent(answer.json(), 0) >= 0) {
			return Rejected.because(Kind.UNKNOWN_PROPERTY,
					"give the answer under \"" + asked.envelope() + "\" once, and no other property");
		}
		this.strings.check(answer.json(), asked.placeholders(), problems);
		T value = check(answer.json(), guess.bindingOf(block, answer), problems);
		return (value != null && problems.isEmpty()) ? new Accepted<>(value, answer.json(), answer.repaired())
				: new Rejected<>(problems.toList());
	}

	/**
	 * Finds the answer as {@link #read} does, but leaves it as JSON text.
	 */
	public Reading<String> extract(String reply, Asked asked) {
		Problems problems = new Problems();
		AnswerFinder finder = finder(asked);
		Block block = isTooLong(reply) ? null : finder.find(reply, true, (start) -> -1, problems);
		if (block == null) {
			return new Rejected<>(problems.toList());
		}
		Answer answer = finder.open(reply, block);
		this.strings.check(answer.json(), asked.placeholders(), problems);
		return problems.isEmpty() ? new Accepted<>(answer.json(), answer.json(), answer.repaired())
				: new Rejected<>(problems.toList());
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
				(envelope) -> new AnswerFinder(this.shape, envelope, this.options, this.mapper));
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

		private final AnswerFinder finder;

		/** The block that was tried, with its envelope if it has one. */
		private int start = -1;

		private int end = -1;

		private @Nullable Binding<T> binding;

		Guess(String reply, AnswerFinder finder) {
			this.reply = reply;
			this.finder = finder;
		}

		@Override
		public int applyAsInt(int blockStart) {
			if (this.start < 0) {
				this.start = blockStart;
				int content = this.finder.envelopeContent(this.reply, blockStart);
				this.end = (content < 0) ? bind(blockStart) : bindInEnvelope(content);
			}
			return (this.start == blockStart) ? this.end : -1;
		}

		private int bind(int index) {
			this.binding = Binding.at(ReplyReader.this.binder, this.reply, index);
			return this.binding.end();
		}

		private int bindInEnvelope(int content) {
			// Jackson takes a brace right after a number for an error, and a scalar is
			// quickly scanned.
			boolean container = this.reply.startsWith("[", content) || this.reply.startsWith("{", content);
			int contentEnd = container ? bind(content) : -1;
			int closer = (contentEnd >= 0) ? JsonText.skipSpace(this.reply, contentEnd) : -1;
			return this.reply.startsWith("}", closer) ? closer + 1 : -1;
		}

		Answer open(Block block) {
			Binding<T> bound = this.binding;
			return (bound != null && block.start() == this.start && this.end >= 0 && bound.start() > this.start)
					? new Answer(this.reply.substring(bound.start(), bound.end()), false)
					: this.finder.open(this.reply, block);
		}

		Binding<T> bindingOf(Block block, Answer answer) {
			Binding<T> bound = this.binding;
			return (bound != null && block.start() == this.start && !answer.repaired()
					&& (this.end >= 0 || bound.start() == this.start)) ? bound
							: Binding.at(ReplyReader.this.binder, answer.json(), 0);
		}

	}

}
