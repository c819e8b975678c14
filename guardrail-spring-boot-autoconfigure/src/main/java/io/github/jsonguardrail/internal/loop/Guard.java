package io.github.jsonguardrail.internal.loop;

import java.lang.reflect.Type;
import java.util.List;

import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.internal.output.ElementsChecker;
import io.github.jsonguardrail.internal.output.OutputType;
import io.github.jsonguardrail.internal.output.ReplyChecker;
import io.github.jsonguardrail.internal.output.Settings;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * All that the loop needs to guard one type.
 *
 * @param name the output's name
 * @param output the type
 * @param checker what judges its replies
 * @param settings the settings in effect, which may add to those of the type
 * @param causes what makes the public exception, whose class this package cannot see
 */
public record Guard(String name, OutputType<?> output, ReplyChecker checker, Settings settings, CauseFactory causes) {

	/**
	 * Returns a guard with the same settings for a related type, such as a list of this
	 * one's.
	 */
	public Guard forType(Type type) {
		OutputType<?> related = new OutputType<>(type, this.output.settings());
		return new Guard(this.name, related, related, this.settings, this.causes);
	}

	/**
	 * Returns a guard for the same container, in which another guard checks each element.
	 * @param levels how many containers are around an element
	 */
	public Guard checkingElementsWith(Guard element, int levels) {
		return new Guard(this.name, this.output, new ElementsChecker(this.output, element.checker(), levels),
				this.settings, this.causes);
	}

	/**
	 * Returns the guard of a guardrail, or null for an instance that no constructor made,
	 * such as a mock.
	 */
	public static @Nullable Guard of(GuardHolder guardrail) {
		return guardrail.guard;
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
