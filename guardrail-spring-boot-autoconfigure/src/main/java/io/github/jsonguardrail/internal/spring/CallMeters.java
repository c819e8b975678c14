package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.internal.guard.CallSite;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;

/**
 * Counts attempts, repairs, problems, doubts and wasted tokens, and records confidence.
 * No tag holds text from a reply.
 */
public final class CallMeters implements CallObserver {

	/**
	 * Micrometer rounds a value up to a whole number before it picks a bucket, so these
	 * are percentages. Most answers are close to 100.
	 */
	private static final double[] CONFIDENCE_BUCKETS = { 10, 25, 50, 70, 80, 90, 95, 99, 100 };

	private final Supplier<Optional<MeterRegistry>> registry;

	public CallMeters(ObjectProvider<MeterRegistry> registry) {
		this.registry = SingletonSupplier.of(() -> Optional.ofNullable(registry.getIfUnique()));
	}

	@Override
	public Watch start(CallSite site) {
		return this.registry.get()
			.<Watch>map((meters) -> new Counting(meters,
					Tags.of("output", site.output(), "service", site.service().getName(), "method", site.method())))
			.orElse(Watch.NONE);
	}

	private record Counting(MeterRegistry meters, Tags tags) implements Watch {

		@Override
		public void accepted(boolean repaired) {
			attempt("accepted");
			if (repaired) {
				counter("guardrail.repairs", "Replies accepted after their syntax was mended", this.tags).increment();
			}
		}

		@Override
		public void rejected(List<ProblemTags> problems, @Nullable TokenUsage usage) {
			attempt("rejected");
			countByPath("guardrail.property.problems", "Problems found in rejected replies, by property", problems);
			if (usage != null && usage.totalTokenCount() != null) {
				counter("guardrail.tokens.rejected",
						"Input and output tokens of the model calls whose reply was rejected", this.tags)
					.increment(usage.totalTokenCount());
			}
		}

		@Override
		public void rated(double confidence) {
			DistributionSummary.builder("guardrail.confidence")
				.description("How sure the model was of each answer")
				.baseUnit("percent")
				.serviceLevelObjectives(CONFIDENCE_BUCKETS)
				.tags(this.tags)
				.register(this.meters)
				.record(100 * confidence);
		}

		@Override
		public void doubted(List<ProblemTags> doubts) {
			countByPath("guardrail.doubts", "Doubts with which values were delivered", doubts);
		}

		private void countByPath(String name, String description, List<ProblemTags> problems) {
			for (ProblemTags problem : problems) {
				String kind = problem.kind().name().toLowerCase(Locale.ROOT);
				counter(name, description, this.tags.and("kind", kind, "path", problem.path())).increment();
			}
		}

		private void attempt(String outcome) {
			counter("guardrail.attempts", "Replies checked", this.tags.and("outcome", outcome)).increment();
		}

		private Counter counter(String name, String description, Tags all) {
			return Counter.builder(name).description(description).tags(all).register(this.meters);
		}

	}

}
