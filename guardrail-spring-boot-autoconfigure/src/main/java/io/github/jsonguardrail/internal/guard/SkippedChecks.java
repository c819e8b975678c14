package io.github.jsonguardrail.internal.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.jackson.InvalidTypeException;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import io.github.jsonguardrail.internal.shape.jackson.VerbatimMembers;

/** Finds the checks that a type declares, and that a guard could not run. */
public final class SkippedChecks {

	private SkippedChecks() {
	}

	/**
	 * Requires that each constraint, and each annotation of Jackson 3, has its effect.
	 * @param boundByUser whether a subclass binds replies in its own way, which may be
	 * with Jackson 3
	 * @throws InvalidTypeException with the members and the remedies
	 */
	public static void requireNone(GuardSpec spec, boolean boundByUser) {
		BoundType bound = spec.bound();
		List<String> errors = new ArrayList<>(boundByUser ? bound.ignored().constraints() : bound.ignored().all());
		if (boundByUser) {
			bound.shape()
				.selfAndDescendants()
				.flatMap((shape) -> (shape instanceof Shape.Unbindable unbindable) ? unbindable.types().stream()
						: Stream.empty())
				.filter(VerbatimMembers::occursInside)
				.forEach((unread) -> errors.add(unread.getName()
						+ " has @Verbatim, but Jackson 2 cannot bind it, so its JSON is not known: give it a creator, or check the value in an OutputRule"));
		}
		MissingValidator.reason(bound.answer(), spec.settings().validator() != null).ifPresent(errors::add);
		if (!errors.isEmpty()) {
			throw InvalidTypeException.skippedCheck(Layers.of(spec.type()).get(0), errors);
		}
	}

}
