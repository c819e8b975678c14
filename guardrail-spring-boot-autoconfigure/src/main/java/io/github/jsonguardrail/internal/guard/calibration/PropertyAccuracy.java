package io.github.jsonguardrail.internal.guard.calibration;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.guard.IgnoredPaths;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.problem.Problem;

/**
 * Counts for each property the answers that have it right. A property within a list is
 * right where it is so in every element. A key that the type does not declare comes from
 * an example, so it is shown as {@code *}.
 */
final class PropertyAccuracy {

	private static final String ANY_KEY = "*";

	private final Set<JsonPath> properties = new LinkedHashSet<>();

	/** For each answer, the properties in which it differs from the truth. */
	private final List<Set<JsonPath>> differences = new ArrayList<>();

	/** Notes the properties that an answer or a truth has. */
	void addProperties(String json, IgnoredPaths ignored, Set<String> declaredKeys) {
		try (JsonParser parser = JsonSlice.parserOf(json)) {
			for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
				JsonPath path = token.isScalarValue() ? JsonPath.of(parser.getParsingContext()) : JsonPath.ROOT;
				if (path.parent() != null && !ignored.covers(path)) {
					this.properties.add(propertyAt(path, declaredKeys));
				}
			}
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	void addAnswer(List<Problem> found, Set<String> declaredKeys) {
		this.differences.add(found.stream()
			.map((difference) -> propertyAt(JsonPath.parse(difference.path()), declaredKeys))
			.collect(Collectors.toSet()));
	}

	/** Returns the number of right answers for each property that holds no other. */
	Map<String, Long> rightAnswers() {
		Set<JsonPath> containers = this.properties.stream()
			.flatMap((property) -> property.steps().stream().filter((step) -> !step.equals(property)))
			.collect(Collectors.toSet());
		Map<String, Long> right = new LinkedHashMap<>();
		for (JsonPath property : this.properties) {
			if (!containers.contains(property)) {
				right.put(property.toString().replace("[\"" + ANY_KEY + "\"]", "." + ANY_KEY),
						this.differences.stream()
							.filter((paths) -> paths.stream().noneMatch(property::overlaps))
							.count());
			}
		}
		return right;
	}

	private static JsonPath propertyAt(JsonPath path, Set<String> declaredKeys) {
		JsonPath property = JsonPath.ROOT;
		for (JsonPath step : path.steps()) {
			String key = step.key();
			property = (key == null) ? property.index(-1) : property.key(declaredKeys.contains(key) ? key : ANY_KEY);
		}
		return property;
	}

}
