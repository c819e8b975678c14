package io.github.jsonguardrail.internal.shape;

import java.io.IOException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import org.jspecify.annotations.Nullable;

/**
 * Takes a token as it is written: as a {@code String}, a {@code BigDecimal} or a
 * {@code Boolean}. It serves a {@code String}, and any scalar that has no Java type.
 */
public enum PlainBinder implements ScalarBinder {

	INSTANCE;

	private static final Pattern ISO_DAY = Pattern.compile("[-+]?\\d{4,9}-\\d\\d-\\d\\d");

	@Override
	public Object bind(JsonParser parser) throws IOException {
		JsonToken token = parser.currentToken();
		if (token.isNumeric()) {
			return parser.getDecimalValue();
		}
		return token.isBoolean() ? parser.getBooleanValue() : parser.getText();
	}

	@Override
	public @Nullable LocalDate day(String text) {
		Matcher iso = ISO_DAY.matcher(text.strip());
		try {
			return iso.lookingAt() ? LocalDate.parse(iso.group()) : null;
		}
		catch (DateTimeException ex) {
			return null;
		}
	}

	@Override
	public String spell(LocalDate day) {
		return day.toString();
	}

}
