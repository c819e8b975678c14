package io.github.jsonguardrail.benchmark;

import java.net.URI;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.JsonNode;
import dev.harrel.jsonschema.ValidatorFactory;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Replies;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Checking a clean 1 KB reply against a schema, beside the validator library alone, and
 * building a guardrail from that schema. All three take turns within one benchmark, as in
 * {@link ReadingBenchmark}. A second benchmark checks a tree under a recursive
 * {@code anyOf}, at two sizes.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(3)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 10, time = 1)
public class SchemaBenchmark {

	/**
	 * A schema as Pydantic writes it. It has no format, which the library would not
	 * check.
	 */
	private static final String SCHEMA = Replies
		.json("""
				{`title`: `Invoice`, `type`: `object`, `additionalProperties`: false,
				 `required`: [`number`, `currency`, `seller`, `buyer`, `lines`, `total`],
				 `properties`: {
				  `number`: {`title`: `Number`, `type`: `string`, `pattern`: `^[A-Z]-[0-9]+$`},
				  `currency`: {`title`: `Currency`, `type`: `string`, `enum`: [`EUR`, `GBP`, `USD`]},
				  `seller`: {`$ref`: `#/$defs/Party`},
				  `buyer`: {`anyOf`: [{`$ref`: `#/$defs/Party`}, {`type`: `null`}]},
				  `lines`: {`title`: `Lines`, `type`: `array`, `items`: {`$ref`: `#/$defs/Line`}, `minItems`: 1},
				  `total`: {`title`: `Total`, `type`: `number`, `description`: `With tax`}},
				 `$defs`: {
				  `Party`: {`title`: `Party`, `type`: `object`, `required`: [`name`], `properties`: {
				   `name`: {`title`: `Name`, `type`: `string`, `maxLength`: 80},
				   `vat`: {`title`: `Vat`, `anyOf`: [{`type`: `string`}, {`type`: `null`}]}}},
				  `Line`: {`title`: `Line`, `type`: `object`, `required`: [`sku`, `text`, `quantity`, `price`], `properties`: {
				   `sku`: {`title`: `Sku`, `type`: `string`},
				   `text`: {`title`: `Text`, `type`: `string`},
				   `quantity`: {`title`: `Quantity`, `type`: `integer`, `minimum`: 1},
				   `price`: {`title`: `Price`, `type`: `number`, `exclusiveMinimum`: 0}}}}}""");

	private static final int CHECKS_PER_TURN = 20;

	private final dev.harrel.jsonschema.Validator library = new ValidatorFactory().createValidator();

	private final URI address = this.library.registerSchema(SCHEMA);

	private final OutputGuardrail guardrail = build();

	private final AiMessage reply = AiMessage.from(
			Replies
				.json(IntStream.rangeClosed(1, 11)
					.mapToObj((i) -> "{`sku`: `S-%d`, `text`: `Oak shelf, size %d`, `quantity`: %d, `price`: %d.50}"
						.formatted(100 + i, i, i, 10 * i))
					.collect(Collectors.joining(", ",
							"{`number`: `A-1042`, `currency`: `EUR`, `seller`: {`name`: `Acme`, `vat`: null}, "
									+ "`buyer`: {`name`: `Birch`, `vat`: `NO-1`}, `lines`: [",
							"], `total`: 5093.00}"))));

	private static OutputGuardrail build() {
		return JsonExtractorOutputGuardrail.builder(JsonNode.class).schema(SCHEMA).build();
	}

	@Setup
	public void prepare() {
		Invoices.require(this.library.validate(this.address, this.reply.text()).isValid()
				&& this.guardrail.validate(this.reply).isSuccess());
	}

	@Benchmark
	public void inTurn(Nanoseconds spent, Blackhole sink) {
		spent.libraryAlone += time(() -> this.library.validate(this.address, this.reply.text()), CHECKS_PER_TURN, sink);
		spent.guardrail += time(() -> this.guardrail.validate(this.reply), CHECKS_PER_TURN, sink);
		spent.building += time(SchemaBenchmark::build, 1, sink);
		spent.turns++;
	}

	@Benchmark
	public void recursive(Trees trees, BySize spent, Blackhole sink) {
		spent.small += time(() -> trees.guardrail.validate(trees.small), 10, sink);
		spent.tenTimesAsLarge += time(() -> trees.guardrail.validate(trees.large), 1, sink);
	}

	/** Returns the mean time of some runs, after one that is not timed. */
	private static long time(Supplier<Object> work, int runs, Blackhole sink) {
		sink.consume(work.get());
		long start = System.nanoTime();
		for (int i = 0; i < runs; i++) {
			sink.consume(work.get());
		}
		return (System.nanoTime() - start) / runs;
	}

	/**
	 * The total of each kind of work, which JMH reports as a line of its own.
	 */
	@State(Scope.Thread)
	@AuxCounters(AuxCounters.Type.EVENTS)
	public static class Nanoseconds {

		public long libraryAlone;

		public long guardrail;

		public long building;

		public long turns;

	}

	/** The total nanoseconds at each size. */
	@State(Scope.Thread)
	@AuxCounters(AuxCounters.Type.EVENTS)
	public static class BySize {

		public long small;

		public long tenTimesAsLarge;

	}

	/** Trees of 100 and 1,000 nodes, each node one of eight variants. */
	@State(Scope.Benchmark)
	public static class Trees {

		/** Whether each {@code $ref} has {@code unevaluatedProperties} beside it. */
		@Param({ "false", "true" })
		public boolean closed;

		private final AiMessage small = AiMessage.from(Replies.json(tree(100)));

		private final AiMessage large = AiMessage.from(Replies.json(tree(1000)));

		private OutputGuardrail guardrail;

		@Setup
		public void prepare() {
			String node = "{`$ref`: `#/$defs/Node`" + (this.closed ? ", `unevaluatedProperties`: false}" : "}");
			String schema = IntStream.range(0, 8)
				.mapToObj(
						(i) -> "{`required`: [`op`], `properties`: {`op`: {`const`: `op%d`}, `left`: %s, `right`: %s}}"
							.formatted(i, node, node))
				.collect(Collectors.joining(", ", "{`$ref`: `#/$defs/Node`, `$defs`: {`Node`: {`anyOf`: [", "]}}}"));
			this.guardrail = JsonExtractorOutputGuardrail.builder(JsonNode.class).schema(Replies.json(schema)).build();
			Invoices.require(
					this.guardrail.validate(this.small).isSuccess() && this.guardrail.validate(this.large).isSuccess());
		}

		private static String tree(int nodes) {
			int left = nodes / 2;
			int right = nodes - 1 - left;
			return "{`op`: `op" + (nodes % 8) + "`" + ((left > 0) ? ", `left`: " + tree(left) : "")
					+ ((right > 0) ? ", `right`: " + tree(right) : "") + "}";
		}

	}

}
