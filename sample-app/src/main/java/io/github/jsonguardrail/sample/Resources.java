package io.github.jsonguardrail.sample;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

import org.springframework.core.io.ClassPathResource;

/**
 * Reads the texts that ship with the sample.
 */
final class Resources {

	static final List<String> INVOICES = List.of("a-1042", "b-2077", "c-3310", "d-4821");

	private Resources() {
	}

	static String invoice(String name) {
		return text("invoices/" + name + ".txt");
	}

	static List<String> script(String name) {
		return List.of(text("script/" + name + ".txt").split("\\R---\\R", -1));
	}

	static String text(String name) {
		try {
			// A stream reads on the common pool, whose threads cannot see into the jar.
			return new ClassPathResource(name, Resources.class.getClassLoader())
				.getContentAsString(StandardCharsets.UTF_8)
				.strip();
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

}
