package io.github.jsonguardrail.sample;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

import org.springframework.core.io.ClassPathResource;

/**
 * Reads the texts that ship with the sample.
 */
final class Resources {

	private Resources() {
	}

	static String text(String name) {
		try {
			return new ClassPathResource(name).getContentAsString(StandardCharsets.UTF_8).strip();
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

}
