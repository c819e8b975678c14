package io.github.jsonguardrail.benchmark;

import java.math.BigDecimal;
import java.util.List;
import java.util.StringJoiner;

/**
 * The type and the replies that the benchmarks read.
 */
final class Invoices {

	private Invoices() {
	}

	static String json(int kilobytes) {
		StringJoiner lines = new StringJoiner(",\n    ",
				"{\n  \"number\": \"A-1042\",\n  \"paid\": false,\n  \"lines\": [\n    ", "\n  ]\n}");
		for (int i = 0; lines.length() < kilobytes * 1000; i++) {
			lines.add("{\"description\": \"Copy paper, box %d\", \"quantity\": %d, \"price\": %d.50}".formatted(i,
					i % 9 + 1, i % 90));
		}
		return lines.toString();
	}

	/**
	 * Stops a benchmark that would time the wrong thing.
	 */
	static void require(boolean condition) {
		if (!condition) {
			throw new IllegalStateException("The benchmark's input does not give the expected result");
		}
	}

	public record Invoice(String number, boolean paid, List<Line> lines) {
	}

	public record Line(String description, int quantity, BigDecimal price) {
	}

}
