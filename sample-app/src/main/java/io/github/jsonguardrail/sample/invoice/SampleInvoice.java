package io.github.jsonguardrail.sample.invoice;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

import org.springframework.core.io.ClassPathResource;

/**
 * An invoice that ships with the sample, under {@code invoices/}.
 *
 * @param name its number
 * @param text the document
 */
record SampleInvoice(String name, String text) {

	static final List<SampleInvoice> ALL = Stream.of("A-1042", "B-2077", "C-3310", "D-4821", "E-5107")
		.map((name) -> new SampleInvoice(name, read("invoices", name)))
		.toList();

	/**
	 * Returns its replies under {@code script/}: the kind, the routing, and then each
	 * attempt at the extraction.
	 */
	List<String> script() {
		return List.of(read("script", this.name).split("\\R---\\R", -1));
	}

	private static String read(String folder, String name) {
		String path = folder + "/" + name.toLowerCase(Locale.ROOT) + ".txt";
		try {
			// A stream reads on the common pool, whose threads cannot see into the jar.
			return new ClassPathResource(path, SampleInvoice.class.getClassLoader())
				.getContentAsString(StandardCharsets.UTF_8)
				.strip();
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

}
