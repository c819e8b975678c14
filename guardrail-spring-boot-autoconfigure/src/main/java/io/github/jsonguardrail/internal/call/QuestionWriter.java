package io.github.jsonguardrail.internal.call;

import java.util.IdentityHashMap;

import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.internal.call.provider.ParameterTuner;
import io.github.jsonguardrail.internal.call.provider.PortableHistory;
import io.github.jsonguardrail.internal.call.provider.SignedThinking;
import io.github.jsonguardrail.internal.call.provider.ToolBan;
import io.github.jsonguardrail.internal.guard.RetrySettings;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes the questions of one round: who is asked, in which format, and with which
 * parameters. These depend on the attempts of the whole call, so a retry's temperature
 * and model stay in effect after a round of tool use.
 *
 * @param <M> the kind of model
 */
final class QuestionWriter<M> {

	private final GuardedAnswer call;

	private final CallRecord record;

	private final RetrySettings retry;

	private final ChatRequest original;

	private final Responder<M> first;

	/** The model of {@code retry.model}, if there is one. */
	private final @Nullable Responder<M> last;

	private final IdentityHashMap<Responder<M>, FormattedRequest> formatted = new IdentityHashMap<>(2);

	QuestionWriter(GuardedAnswer call, ChatRequest original, Responder<M> first, @Nullable Responder<M> last) {
		this.call = call;
		this.record = call.record();
		this.retry = call.retry();
		this.original = original;
		this.first = first;
		this.last = last;
	}

	/** Returns the request as the caller made it. */
	ChatRequest original() {
		return this.original;
	}

	/** Returns who takes the next attempt. */
	Responder<M> responder() {
		Attempts attempts = this.call.attempts();
		return (this.last != null && attempts.isRetrying() && attempts.left() == 1) ? this.last : this.first;
	}

	boolean isRetryModel(Responder<M> responder) {
		return responder.equals(this.last);
	}

	/**
	 * Writes the question of the next attempt.
	 * @param correction what it says about a rejected reply, or null to ask afresh
	 */
	Question<M> write(@Nullable Correction correction) {
		return write(correction, false);
	}

	/**
	 * Repeats the question whose answer was accepted, with no tools allowed. If that
	 * asked only for a list's failed elements, the sample asks for the whole list, so
	 * that every element is compared.
	 */
	Question<M> writeSample(Question<M> answered) {
		return write((answered.list() == null) ? answered.correction() : null, true);
	}

	private Question<M> write(@Nullable Correction correction, boolean sample) {
		Responder<M> to = responder();
		FormattedRequest base = this.formatted.computeIfAbsent(to, this::format);
		ChatRequest request = base.request();
		if (correction != null) {
			request = base.with(isRetryModel(to) ? correction.forAnotherModel() : correction);
		}
		request = this.record.thinking().restore(request, to.model());
		if (isRetryModel(to)) {
			request = SignedThinking.markForeignCalls(request, to.provider(), to.nameFor(request));
		}
		if (sample) {
			request = ToolBan.on(request, to.provider(), to.defaults());
		}
		return new Question<>(to, tune(request, to, sample),
				new RequestedFormat(base.envelope(), this.call.guard().format().placeholders()), correction, sample,
				base.exampleMessages());
	}

	/**
	 * Another model gets the messages and the tools, and none of the first one's
	 * parameters.
	 */
	private FormattedRequest format(Responder<M> to) {
		ChatRequest request = !isRetryModel(to) ? this.original
				: ChatRequest.builder()
					.messages(PortableHistory.of(this.original.messages()))
					.toolSpecifications(this.original.toolSpecifications())
					.toolChoice(this.original.toolChoice())
					.build();
		return FormattedRequest.of(request, this.call.guard().format(), this.call.examples(), to);
	}

	private ChatRequest tune(ChatRequest request, Responder<M> to, boolean sample) {
		Attempts attempts = this.call.attempts();
		boolean needsProbabilities = !sample && this.call.review().minConfidence() != null;
		if (!attempts.isRetrying() && !sample && !needsProbabilities) {
			return request;
		}
		Double temperature = sample ? this.call.review().temperature() : null;
		if (temperature == null && attempts.isRetrying()) {
			temperature = this.retry.temperature();
		}
		// No attempt follows that of retry.model, so it gets the higher limit at once.
		boolean needsRoom = attempts.isTokenLimitRaised() || isRetryModel(to);
		ParameterTuner tuner = this.record.tunerOf(to);
		ChatRequest tuned = tuner.tune(request, temperature, needsRoom ? this.retry.maxOutputTokens() : null);
		return needsProbabilities ? tuner.askForProbabilities(tuned, to.provider()) : tuned;
	}

	/**
	 * Prepares for another attempt after a reply that was cut at its token limit: raises
	 * the limit, or where that has been done, turns to {@code retry.model}.
	 * @param ending whether the cut would otherwise end the call
	 * @return whether the question is worth asking afresh
	 */
	boolean makeRoomAfterCut(Question<M> cut, boolean ending) {
		Attempts attempts = this.call.attempts();
		Integer higher = this.retry.maxOutputTokens();
		if (higher == null || attempts.left() <= 1) {
			return false;
		}
		if (this.record.tunerOf(cut.to()).canRaiseLimit(cut.request(), higher)) {
			attempts.raiseTokenLimit();
			return true;
		}
		if (ending && this.last != null) {
			attempts.leaveOneAfterThis();
			return true;
		}
		return false;
	}

	/**
	 * Returns the same question without a parameter of the starter's that the model
	 * refused, or null where the error has another cause.
	 */
	@Nullable Question<M> rewriteAfter(Throwable error, Question<M> refused) {
		return this.record.tunerOf(refused.to()).learnFrom(error) ? write(refused.correction(), refused.sample())
				: null;
	}

}
