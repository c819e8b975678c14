package io.github.jsonguardrail.internal.reply;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.jackson.UsualForm;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Finds, mends and binds the answer in a reply. Only Jackson ever produces the value: the
 * code around it can reject a reply, but cannot change what it means. Thread-safe.
 */
public final class ReplyReader {

	private final BoundType bound;

	private final ObjectReader binder;

	private final @Nullable UsualForm form;

	private final Shape.@Nullable Scalar scalar;

	private final ReadOptions options;

	private final AnswerFinder bareFinder;

	private final Map<String, AnswerFinder> findersByEnvelope = new ConcurrentHashMap<>();

	private final StringCheck strings;

	private final ThousandsCheck thousands;

	private final boolean hasListOfNumbers;

	public ReplyReader(BoundType bound, ReadOptions options) {
		this.bound = bound;
		this.binder = bound.mapper().readerFor(bound.content());
		this.form = options.plain() ? null : UsualForm.of(bound.answer());
		this.options = options;
		this.scalar = bound.loneValue();
		this.bareFinder = new AnswerFinder(bound, null, options);
		this.strings = new StringCheck(bound.mapper(), !options.plain());
		this.thousands = new ThousandsCheck(bound.mapper());
		this.hasListOfNumbers = bound.shape().selfAndDescendants().anyMatch(ReplyReader::mayListNumbers);
	}

	private static boolean mayListNumbers(Shape shape) {
		return shape instanceof Shape.Any
				|| (shape instanceof Shape.Sequence list && list.element().shape() instanceof Shape.Scalar element
						&& element.jsonType() != Shape.Scalar.JsonType.STRING);
	}

	public static Problem tooLong(int limit) {
		return new Problem("$", Kind.LIMIT_EXCEEDED, "the reply is longer than " + limit + " characters");
	}

	public BoundType bound() {
		return this.bound;
	}

	public ReadOptions options() {
		return this.options;
	}

	/**
	 * Returns the answer with the outcome of binding it, or null where the reply has no
	 * answer that could be checked further. What is wrong with the reply's text is added
	 * to the findings.
	 */
	public @Nullable Candidate read(String reply, RequestedFormat requested, Findings findings) {
		AnswerFinder finder = finder(requested);
		EarlyBinding early = (this.scalar == null && !isTooLong(reply))
				? EarlyBinding.attempt(this.binder, this.form, reply, finder.expected()) : EarlyBinding.NONE;
		Candidate answer = find(reply, finder, early, requested, findings);
		return (answer != null) ? bind(answer, early.of(answer.json(), reply)) : null;
	}

	/** Binds an answer again, once some of its values have been mended. */
	public Candidate bindMended(Candidate mended) {
		return bind(mended.withJson(this.bareFinder.normalizeNone(mended.json()), true), null);
	}

	/**
	 * Binds an answer.
	 * @param known the outcome, where the answer has been bound already
	 */
	private Candidate bind(Candidate answer, @Nullable Binding<Object> known) {
		if (answer.json().equals("null")) {
			return answer.boundTo(Optional.empty(), null, false);
		}
		Binding<Object> binding = (known != null) ? known : Binding.at(this.binder, this.form, answer.json(), 0);
		Object value = binding.value();
		return answer.boundTo((value != null && this.bound.isOptional()) ? Optional.of(value) : value,
				binding.failure(), binding.usual());
	}

	/** Finds the answer as {@link #read} does, but does not bind it. */
	public @Nullable Candidate find(String reply, RequestedFormat requested, Findings findings) {
		return find(reply, finder(requested), EarlyBinding.NONE, requested, findings);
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

	private AnswerFinder finder(RequestedFormat requested) {
		return (requested.envelope() == null) ? this.bareFinder : this.findersByEnvelope
			.computeIfAbsent(requested.envelope(), (envelope) -> new AnswerFinder(this.bound, envelope, this.options));
	}

	private @Nullable Candidate find(String reply, AnswerFinder finder, EarlyBinding early, RequestedFormat requested,
			Findings findings) {
		if (isTooLong(reply)) {
			findings.add(tooLong(this.options.maxLength()));
			return null;
		}
		if (JsonText.skipSpace(reply, 0) == reply.length()) {
			findings.add(JsonPath.ROOT, Kind.NO_JSON, "the reply is empty");
			return null;
		}
		Candidate answer = finder.find(reply, early, findings);
		if (answer != null) {
			this.strings.check(answer.json(), requested.placeholders(), findings);
			Binding<Object> binding = early.of(answer.json(), reply);
			// An answer in the usual form has a list of numbers only if its type does.
			if (!this.options.plain() && (this.hasListOfNumbers || binding == null || !binding.usual())) {
				this.thousands.check(answer.json(), findings);
			}
		}
		return answer;
	}

	/** Returns an accepted answer with an enum's own constant in place of an alias. */
	public Candidate withoutAlias(Candidate accepted) {
		Object value = accepted.content();
		List<String> literals = (this.scalar != null && value != null) ? this.scalar.literals() : List.of();
		if (literals.isEmpty() || literals.contains(accepted.json())) {
			return accepted;
		}
		String json = literals.stream()
			.filter((literal) -> Objects.equals(value, Binding.at(this.binder, literal, 0).value()))
			.findFirst()
			.orElse(accepted.json());
		return accepted.withJson(json, accepted.repaired()).boundTo(accepted.value(), null, false);
	}

}
