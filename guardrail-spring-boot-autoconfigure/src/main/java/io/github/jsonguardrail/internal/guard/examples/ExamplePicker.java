package io.github.jsonguardrail.internal.guard.examples;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.ExampleQuery;
import io.github.jsonguardrail.ExampleSource;
import io.github.jsonguardrail.internal.guard.ExampleSettings;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.guard.Pipeline;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.guard.grounding.CallQuestion;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import io.github.jsonguardrail.internal.shape.OutlineCoverage;
import io.github.jsonguardrail.internal.shape.Slot;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Picks the examples that one guard's calls are shown. Whatever their source, each has
 * the form that this guard accepts. Immutable and thread-safe.
 */
public final class ExamplePicker {

	private static final Logger logger = LoggerFactory.getLogger(ExamplePicker.class);

	/**
	 * A source is asked for three times as many examples as are shown, since some may be
	 * passed over.
	 */
	private static final int RESERVE = 3;

	private static final RequestedFormat NO_ENVELOPE = new RequestedFormat(null, Set.of());

	private final Guard guard;

	private final ExampleSettings settings;

	private final Pipeline truths;

	private final Slot answer;

	/**
	 * Creates the picker of a guard.
	 * @param truths the checks that a truth must pass
	 * @param answer the answer, as the model is asked for it
	 */
	public ExamplePicker(Guard guard, Pipeline truths, Slot answer) {
		this.guard = guard;
		this.settings = guard.settings().examples();
		this.truths = truths;
		this.answer = answer;
	}

	/** Picks the examples of a call, at its first request. */
	public ShownExamples pick(ExampleSource<?> source, Input input) {
		List<String> asked = input.askedTexts();
		SameText own = new SameText(asked);
		ExampleQuery query = new ExampleQuery(String.join("\n", asked), RESERVE * this.settings.count(),
				input.arguments(), CallQuestion.isMemoryId(input.memoryId()) ? input.memoryId() : null);
		List<ShownExample> shown = new ArrayList<>();
		long room = maxLength();
		for (Example<?> example : Objects.requireNonNull(source.nearest(query), "An ExampleSource returned null")) {
			ShownExample next = (shown.size() < this.settings.count() && example.text().length() < room
					&& !own.matches(example.text())) ? prepareOrSkip(example) : null;
			if (next != null && next.length() <= room) {
				shown.add(0, next);
				room -= next.length();
			}
		}
		return new ShownExamples(List.copyOf(shown), OutlineCoverage.isComplete(this.guard.bound().mapper(),
				this.answer, shown.stream().map(ShownExample::json).toList()));
	}

	private @Nullable ShownExample prepareOrSkip(Example<?> example) {
		try {
			return prepare(example);
		}
		catch (InvalidExampleException ex) {
			logger.warn("An example of the output '{}' is not shown: {}", this.guard.name(), ex.getMessage());
			return null;
		}
	}

	/**
	 * Writes an example's truth as JSON, and reads that as the guard would.
	 * @throws InvalidExampleException if the guard would not accept it
	 */
	ShownExample prepare(Example<?> example) {
		if (example.text().isBlank()) {
			throw new InvalidExampleException("its text is blank");
		}
		String json = jsonOf(example.truth());
		Verdict verdict = this.truths.judge(json, NO_ENVELOPE, Input.UNKNOWN);
		if (!(verdict instanceof Verdict.Accepted accepted)) {
			throw new InvalidExampleException("its truth is no valid " + this.guard.typeName() + " ("
					+ this.guard.summarize(verdict.problems()) + ")");
		}
		return new ShownExample(new Example<>(example.text(), accepted.value()),
				CompactJson.asAsked(this.guard.bound().mapper(), accepted.json(), this.answer.shape()));
	}

	private String jsonOf(Object truth) {
		if (truth instanceof CompactJson written) {
			return written.text();
		}
		try {
			return this.guard.writer().write(truth);
		}
		catch (IllegalStateException ex) {
			// Its cause may quote the truth, so only the message is kept.
			throw new InvalidExampleException(String.valueOf(ex.getMessage()));
		}
	}

	int maxLength() {
		return this.settings.maxLength();
	}

}
