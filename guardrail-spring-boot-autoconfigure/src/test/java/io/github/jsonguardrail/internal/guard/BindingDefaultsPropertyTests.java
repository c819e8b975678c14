package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * With nothing set, each value of an accepted answer is one that the reply holds, or a
 * default of its class. Types are put together at random from generic classes.
 */
@NullUnmarked
class BindingDefaultsPropertyTests {

	private static final ObjectMapper EXACT = JsonMapper.builder()
		.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
		.build();

	private static final TypeFactory TYPES = EXACT.getTypeFactory();

	private static final Map<Class<?>, String> RIGHT_VALUES = new TreeMap<>(Comparator.comparing(Class::getName));

	static {
		RIGHT_VALUES.putAll(Map.of(Integer.class, "7", Byte.class, "-9", Long.class, "7000000000", Double.class, "2.5",
				Float.class, "0.25", BigInteger.class, "12", BigDecimal.class, "1.10", Boolean.class, "true",
				String.class, "\"a\"", Types.Level.class, "\"HIGH\""));
		RIGHT_VALUES.putAll(Map.of(int.class, "7", boolean.class, "false", Object.class, "0.12345678901234567891"));
	}

	private static final List<String> ODD_VALUES = List.of("null", "\"\"", "\"null\"", "0", "1", "3.0", "3.7", "-0.5",
			"200", "1e3", "1e999", "9007199254740993", "\"3\"", "\"3.7\"", "\"1\"", "\"NaN\"", "true", "\"true\"", "{}",
			"[]");

	private final Random random = new Random(2031);

	@Test
	void acceptedAnswerHoldsOnlyWhatWasWrittenOrADefault() throws IOException {
		int accepted = 0;
		for (int i = 0; i < 120; i++) {
			JavaType type = container(3);
			JsonExtractorOutputGuardrail<Object> guardrail = Replies.guardrail(type);
			assertThat(Replies.read(guardrail, reply(type, 0))).as(type.toCanonical()).isNotNull();
			for (int j = 0; j < 50; j++) {
				String reply = reply(type, 12);
				Object answer = Replies.read(guardrail, reply);
				if (answer != null) {
					accepted++;
					assertThat(holds(EXACT.readTree(reply), EXACT.readTree(EXACT.writeValueAsString(answer)), ""))
						.as("%s from %s", type.toCanonical(), reply)
						.isTrue();
				}
			}
		}
		assertThat(accepted).isBetween(1000, 5000);
	}

	private static boolean holds(JsonNode written, JsonNode bound, String key) {
		if (bound.isArray()) {
			return written.size() == bound.size()
					&& IntStream.range(0, bound.size()).allMatch((i) -> holds(written.path(i), bound.get(i), ""));
		}
		if (bound.isObject()) {
			return written.isObject() && written.size() <= bound.size()
					&& bound.properties()
						.stream()
						.allMatch((entry) -> holds(written.path(entry.getKey()), entry.getValue(), entry.getKey()));
		}
		if (written.isMissingNode() || written.isNull() || written.asText().matches("|null")) {
			return bound.isNull() || bound.equals(written) || (key.equals("preset") && bound.intValue() == 5);
		}
		if (bound.isNumber() || written.isNumber()) {
			return bound.asText().matches("[-\\d.eE+]+")
					&& new BigDecimal(written.asText()).compareTo(new BigDecimal(bound.asText())) == 0;
		}
		return written.asText().equals(bound.asText());
	}

	private JavaType container(int depth) {
		JavaType content = (depth > 1 && this.random.nextBoolean()) ? container(depth - 1)
				: TYPES.constructType(pick(List.copyOf(RIGHT_VALUES.keySet())));
		Class<?> kind = pick(List.of(Object[].class, List.class, Map.class, Row.class, Bean.class));
		if (kind.isArray() || content.isPrimitive()) {
			return TYPES.constructArrayType(content);
		}
		return (kind == Map.class) ? TYPES.constructMapType(Map.class, TYPES.constructType(String.class), content)
				: TYPES.constructParametricType(kind, content);
	}

	/**
	 * Writes a reply with some percentage of odd values, and of missing or repeated keys.
	 */
	private String reply(JavaType type, int percent) {
		if (this.random.nextInt(100) < percent) {
			return pick(ODD_VALUES);
		}
		if (RIGHT_VALUES.containsKey(type.getRawClass())) {
			return RIGHT_VALUES.get(type.getRawClass());
		}
		if (type.isArrayType() || type.isCollectionLikeType()) {
			return "[" + reply(type.getContentType(), percent) + "," + reply(type.getContentType(), percent) + "]";
		}
		List<String> members = new ArrayList<>();
		for (String key : List.of("value", "count", "preset")) {
			JavaType content = type.isMapLikeType() ? type.getContentType() : type.containedType(0);
			int times = (this.random.nextInt(100) < percent) ? pick(List.of(0, 0, 2)) : 1;
			for (int i = 0; i < times; i++) {
				members.add("\"" + key + "\":" + reply(
						(key.equals("value") || type.isMapLikeType()) ? content : TYPES.constructType(int.class),
						percent));
			}
		}
		Collections.shuffle(members, this.random);
		return "{" + String.join(",", members) + "}";
	}

	private <T> T pick(List<T> options) {
		return options.get(this.random.nextInt(options.size()));
	}

	record Row<T>(T value, int count, Integer preset) {
	}

	static class Bean<T> {

		public T value;

		public long count;

		public int preset = 5;

	}

}
