package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.concurrent.Callable;

import org.jspecify.annotations.Nullable;

import io.github.jsonguardrail.problem.Problem;

/** Takes a stored call back to its tool, outside any service call. Thread-safe. */
public interface HeldCallRunner {

	/**
	 * Returns a call's memory id as its declared type, or null where the application no
	 * longer has that service or type.
	 */
	@Nullable Object memoryIdOf(HeldCall call);

	/**
	 * Finds a call's tool, and checks the arguments again. Nothing runs yet, so where
	 * this throws, as it does when a rule throws, the action can stay pending.
	 */
	Recheck recheck(HeldCall call);

	/** What a second check has made of a stored call. */
	sealed interface Recheck {

	}

	/**
	 * The call may run.
	 *
	 * @param method the tool's method, with the object that is called
	 * @param values a value for each of its parameters
	 * @param tool runs the tool in the caller's thread, and gives its result as a model
	 * would read it. It throws what the tool throws.
	 */
	record Ready(ToolMethod method, List<@Nullable Object> values, Callable<String> tool) implements Recheck {

	}

	/**
	 * The arguments no longer pass the checks.
	 *
	 * @param problems what is wrong. The messages may quote arguments.
	 */
	record Rejected(List<Problem> problems) implements Recheck {

		/**
		 * Returns the problems for a person to read, worded as a held call's reason is.
		 */
		public String reason() {
			return HoldableTool.reasonOf(this.problems);
		}

	}

	/**
	 * This JVM has no such tool, or its parameters have changed.
	 *
	 * @param reason a sentence without any argument
	 */
	record Unavailable(String reason) implements Recheck {

	}

}
