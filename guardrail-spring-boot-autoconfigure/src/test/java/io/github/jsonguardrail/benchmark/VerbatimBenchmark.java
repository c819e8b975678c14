package io.github.jsonguardrail.benchmark;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.Verbatim;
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

/**
 * Looks up 1,000 values in 1 MB of input and in ten times that, with their evidence. The
 * time includes reading the reply and normalising the input.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = { "-Xms2g", "-Xmx2g" })
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class VerbatimBenchmark {

	private static final int VALUES = 1000;

	private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.ENGLISH);

	/**
	 * The first has quotations in prose, and the second 1,000 each of texts, numbers and
	 * dates. The others are hostile: each quotation almost occurs all over the input, or
	 * it is nothing but numbers, or the answer grows with the input and repeats two
	 * values.
	 */
	@Param({ "prose", "invoice", "oneLetter", "equalLines", "nearMisses", "digits" })
	public String input;

	@Param({ "1", "10" })
	public int megabytes;

	private String text;

	private Values values;

	private String reply;

	private JsonExtractorOutputGuardrail<Values> guardrail;

	@Setup
	public void prepare() throws IOException {
		int length = this.megabytes * 1_000_000;
		switch (this.input) {
			case "prose" -> {
				this.text = prose(new Random(1), length);
				quote((i) -> wordsAt(i * (length / VALUES)));
			}
			case "invoice" -> invoice(length);
			case "oneLetter" -> {
				this.text = "a ".repeat(length / 2) + "b";
				quote((i) -> "a ".repeat(i + 1) + "b");
			}
			case "equalLines" -> {
				this.text = "Pen 1 2.50\n".repeat(length / 11);
				this.values = new Values(Collections.nCopies(length / 11, "Pen"),
						Collections.nCopies(length / 11, BigDecimal.ONE), List.of());
			}
			case "digits" -> {
				this.text = "11, 1,1 ".repeat(length / 8) + "on 3 April 2026";
				this.values = new Values(Collections.nCopies(VALUES, "2026"),
						Collections.nCopies(VALUES, BigDecimal.valueOf(11)),
						Collections.nCopies(VALUES, LocalDate.of(2026, 4, 3)));
			}
			default -> {
				this.text = "1 ".repeat(length / 2);
				quote((i) -> "1 ".repeat(i / 4) + "1.1" + " 1".repeat(i % 4));
			}
		}
		this.reply = new ObjectMapper().registerModule(new JavaTimeModule()).writeValueAsString(this.values);
		this.guardrail = JsonExtractorOutputGuardrail.builder(Values.class)
			.addModule(new JavaTimeModule())
			.maxLength(this.reply.length())
			.build();
		Checked<Values> checked = check();
		Invoices.require(this.input.equals("nearMisses") ? checked.evidence().isEmpty() : checked.doubts().isEmpty());
	}

	private void quote(IntFunction<String> quotation) {
		this.values = new Values(IntStream.range(0, VALUES).mapToObj(quotation).toList(), List.of(), List.of());
	}

	/** Returns about 200 characters of whole words. */
	private String wordsAt(int offset) {
		return this.text.substring(this.text.indexOf(' ', offset), this.text.indexOf(' ', offset + 200)).strip();
	}

	private void invoice(int length) {
		Random random = new Random(1);
		this.values = new Values(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
		StringBuilder lines = new StringBuilder();
		for (int line = 0; line < length / 100; line++) {
			String item = prose(random, 50);
			BigDecimal amount = BigDecimal.valueOf(random.nextInt(10_000_000), 2);
			LocalDate day = LocalDate.ofEpochDay(random.nextInt(30_000));
			lines.append(String.format(Locale.US, "%s, twenty-one for $%,.2f on %s%n", item, amount, DAY.format(day)));
			if (line % (length / 100 / VALUES) == 0) {
				this.values.texts().add(item);
				this.values.numbers().add(amount);
				this.values.dates().add(day);
			}
		}
		this.text = lines.toString();
	}

	private static String prose(Random random, int length) {
		StringBuilder prose = new StringBuilder(length);
		random.ints(length, 0, 32).forEach((letter) -> prose.append((letter < 26) ? (char) ('a' + letter) : ' '));
		return prose.toString();
	}

	@Benchmark
	public Checked<Values> check() {
		return this.guardrail.checkReply(this.reply, this.text);
	}

	/**
	 * Searches with the JDK, without normalising. Only every hundredth text is looked
	 * for, since all of them take minutes on hostile input.
	 */
	@Benchmark
	public long containsForOneInAHundred() {
		return IntStream.range(0, 10).filter((i) -> this.text.contains(this.values.texts().get(i * 100 + 50))).count();
	}

	public record Values(@Verbatim List<String> texts, @Verbatim List<BigDecimal> numbers,
			@Verbatim @JsonFormat(shape = JsonFormat.Shape.STRING) List<LocalDate> dates) {
	}

}
