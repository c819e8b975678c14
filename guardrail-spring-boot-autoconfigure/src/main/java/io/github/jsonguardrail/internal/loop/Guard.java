package io.github.jsonguardrail.internal.loop;

import java.lang.reflect.Type;
import java.util.List;
import java.util.function.Supplier;

import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.internal.output.ElementsChecker;
import io.github.jsonguardrail.internal.output.GuardrailChecker;
import io.github.jsonguardrail.internal.output.Input;
import io.github.jsonguardrail.internal.output.OutputType;
import io.github.jsonguardrail.internal.output.Reply;
import io.github.jsonguardrail.internal.output.ReplyChecker;
import io.github.jsonguardrail.internal.output.Settings;
import io.github.jsonguardrail.internal.output.Verdict;
import io.github.jsonguardrail.internal.reply.ValueCheck;
import io.github.jsonguardrail.internal.type.JsonText;
import io.github.jsonguardrail.internal.type.Slot;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * All that the loop needs to guard one type.
 *
 * @param name the output's name
 * @param output the type
 * @param checker what judges its replies
 * @param settings the settings in effect, which may add to those of the type
 * @param observers who is told about its calls
 * @param causes what makes the public exception, whose class this package cannot see
 */
public record Guard(String name, OutputType<?> output, ReplyChecker checker, Settings settings,
		Supplier<List<CallObserver>> observers, CauseFactory causes) {

	/** LangChain4j makes failed results only through a guardrail. */
	private static final OutputGuardrail RESULTS = new OutputGuardrail() {
	};

	/**
	 * Returns the guard that a guardrail was built with, or null for an instance that no
	 * constructor made, such as a mock.
	 */
	public static @Nullable Guard of(GuardHolder guardrail) {
		return guardrail.guard;
	}

	/**
	 * Makes a guardrail follow the configuration of its bean.
	 */
	public static void configure(GuardHolder guardrail, Supplier<Guard> configured) {
		guardrail.configured = configured;
	}

	/**
	 * Returns the guard of a guardrail's bean, or else one that follows any overrides.
	 */
	public static <G extends GuardHolder & OutputGuardrail> Guard inEffect(G guardrail) {
		GuardHolder holder = guardrail;
		Supplier<Guard> configured = holder.configured;
		if (configured != null) {
			return configured.get();
		}
		return (holder.getClass().getSuperclass() == GuardHolder.class) ? holder.guard
				: holder.guard.checkingWith(guardrail, holder);
	}

	/**
	 * Judges a reply: by its checker, and then by all that sees the method or the input.
	 */
	Verdict check(Reply reply, Input input) {
		Verdict verdict = this.checker.check(reply);
		List<Problem> problems = List.of();
		if (verdict instanceof Verdict.Accepted accepted) {
			problems = this.output.inspect(accepted.value(), accepted.json(), input, this.settings.rules().get());
		}
		else if (verdict instanceof Verdict.Rejected rejected && rejected.source() == null) {
			problems = this.output.withQuotations(rejected.problems(), reply, input);
		}
		return problems.isEmpty() ? verdict : this.checker.refuse(reply, problems);
	}

	OutputGuardrailResult resultOf(String reply, Verdict verdict) {
		if (verdict instanceof Verdict.Accepted success) {
			return success.json().equals(JsonText.strip(reply)) ? RESULTS.successWithResult(success.value())
					: RESULTS.successWith(success.json(), success.value());
		}
		Verdict.Failure failure = (Verdict.Failure) verdict;
		if (failure.source() != null) {
			return failure.source();
		}
		Throwable cause = cause(failure, List.of(new Rejection(reply, failure.problems())), null);
		return (failure instanceof Verdict.Rejected rejected)
				? RESULTS.reprompt(failure.message(), cause, rejected.reprompt())
				: RESULTS.fatal(failure.message(), cause);
	}

	Throwable cause(Verdict.Failure last, List<Rejection> all, @Nullable TokenUsage usage) {
		return this.causes.create(this.output.summarize(last.problems()), all, usage);
	}

	public Guard named(String newName, Supplier<List<CallObserver>> newObservers) {
		return new Guard(newName, this.output, this.checker, this.settings, newObservers, this.causes);
	}

	public Guard with(Settings newSettings) {
		return with(this.output, this.checker, newSettings);
	}

	/**
	 * Returns a guard with the same settings for a related type, such as a list of this
	 * one's.
	 */
	public Guard forType(Type type) {
		OutputType<?> related = new OutputType<>(type, this.output.settings());
		return with(related, related, this.settings);
	}

	/**
	 * Returns a guard for a method that has constraints of its own.
	 */
	public Guard constrainedBy(Slot answer, @Nullable ValueCheck check) {
		OutputType<?> constrained = this.output.constrainedBy(answer, check);
		return with(constrained, this.checker.equals(this.output) ? constrained : this.checker, this.settings);
	}

	/**
	 * Returns a guard whose replies a guardrail of the user's checks.
	 * @param target the same guardrail, behind any proxy
	 */
	public Guard checkingWith(OutputGuardrail guardrail, GuardHolder target) {
		return with(this.output, new GuardrailChecker(guardrail, target::invokeInvalidJson, this.output),
				this.settings);
	}

	/**
	 * Returns a guard for the same container, in which another guard checks each element.
	 * @param levels how many containers are around an element
	 */
	public Guard checkingElementsWith(Guard element, int levels) {
		return with(this.output, new ElementsChecker(this.output, element.checker(), levels),
				this.settings.withRules(element.settings().rules()));
	}

	private Guard with(OutputType<?> newOutput, ReplyChecker newChecker, Settings newSettings) {
		return new Guard(this.name, newOutput, newChecker, newSettings, this.observers, this.causes);
	}

	/**
	 * Makes the cause of a failed call's exception.
	 */
	@FunctionalInterface
	public interface CauseFactory {

		Throwable create(String message, List<Rejection> rejections, @Nullable TokenUsage usage);

	}

	/**
	 * A reply that was rejected, with its problems.
	 */
	public record Rejection(String reply, List<Problem> problems) {
	}

}
