package io.github.jsonguardrail.internal.json;

import java.util.Map;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * Says when two JSON values are equal, by the rules of JSON Schema. The order of an
 * object's keys and the spelling of a number do not matter, so {@code 3} equals
 * {@code 3.0}. The order of an array does, and {@code "3"} is not {@code 3}.
 */
public final class JsonEquality {

	private JsonEquality() {
	}

	/**
	 * Returns a text that equal values share, and no others. It can be a key in a map.
	 * @param value a tree whose fractions were read as {@code BigDecimal}
	 */
	public static String keyOf(JsonNode value) {
		StringBuilder key = new StringBuilder();
		append(value, key);
		return key.toString();
	}

	private static void append(JsonNode value, StringBuilder key) {
		if (value.isObject()) {
			key.append('{');
			value.propertyStream()
				.sorted(Map.Entry.comparingByKey())
				.forEach((member) -> append(member.getValue(), key.append(JsonText.quote(member.getKey()))));
		}
		else if (value.isArray()) {
			key.append('[');
			value.forEach((element) -> append(element, key));
		}
		else if (value.isNumber()) {
			key.append(value.decimalValue().stripTrailingZeros());
		}
		else {
			key.append(value.isTextual() ? JsonText.quote(value.textValue()) : value.asText());
		}
		key.append(';');
	}

}
