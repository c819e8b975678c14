package io.github.jsonguardrail.internal.guard.examples;

import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.ExampleSource;

/**
 * Reads examples from JSON Lines, each an object with a "text" and its "truth". Other
 * keys are passed over. Jackson tells the encoding and the line ends.
 */
public final class ExampleFile {

	private static final JsonFactory FACTORY = JsonFactory.builder()
		.enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
		.build();

	private ExampleFile() {
	}

	/**
	 * Reads a file, and checks each of its truths.
	 * @throws InvalidExampleException with the number of the first bad line
	 */
	public static ExampleSource<?> read(InputStream bytes, ExamplePicker picker) throws IOException {
		FixedExamples<CompactJson> examples = new FixedExamples<>(picker);
		try (JsonParser parser = FACTORY.createParser(bytes)) {
			boolean more = true;
			while (more) {
				more = readLine(parser, examples);
			}
		}
		return examples.toSource();
	}

	/** Reads the next example, and returns whether there was one. */
	private static boolean readLine(JsonParser parser, FixedExamples<CompactJson> examples) throws IOException {
		int line = 0;
		try {
			if (parser.nextToken() == null) {
				return false;
			}
			line = parser.currentTokenLocation().getLineNr();
			examples.add(readExample(parser));
			return true;
		}
		catch (JsonProcessingException | CharConversionException ex) {
			// Jackson's exception quotes the file, so it is not kept as the cause.
			throw new InvalidExampleException(reasonOf(ex))
				.at("line " + ((line > 0) ? line : parser.currentLocation().getLineNr()));
		}
		catch (InvalidExampleException ex) {
			throw ex.at("line " + line);
		}
	}

	private static Example<CompactJson> readExample(JsonParser parser) throws IOException {
		if (!parser.isExpectedStartObjectToken()) {
			throw new InvalidExampleException("it is not a JSON object");
		}
		String text = null;
		CompactJson truth = null;
		for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
			JsonToken value = parser.nextToken();
			if (key.equals("text") && value == JsonToken.VALUE_STRING) {
				text = parser.getText();
			}
			else if (key.equals("truth")) {
				truth = CompactJson.copy(parser);
			}
			else {
				parser.skipChildren();
			}
		}
		if (text == null || truth == null) {
			throw new InvalidExampleException(
					(text == null) ? "it has no \"text\" that is a string" : "it has no \"truth\"");
		}
		return new Example<>(text, truth);
	}

	private static String reasonOf(IOException failure) {
		String message = String.valueOf(failure.getMessage());
		if (failure instanceof CharConversionException || message.startsWith("Invalid UTF-8")) {
			return "it is not UTF-8 text";
		}
		if (failure instanceof StreamConstraintsException) {
			return "a value is too long, or nested too deeply";
		}
		return message.startsWith("Duplicate field") ? "a key is repeated" : "it is not valid JSON";
	}

}
