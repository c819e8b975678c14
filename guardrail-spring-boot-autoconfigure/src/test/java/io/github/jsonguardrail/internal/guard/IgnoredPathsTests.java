package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Tokens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

class IgnoredPathsTests {

	private static final String ORDER = "{`id`:¦`A`~0.9¦,`summary`:¦`Paper.`~0.1¦,`lines`:[{`sku`:`P`,`note`:¦`Red.`~0.1¦}]}";

	private static final String REWORDED = Replies
		.json("{`id`:`A`,`summary`:`Some paper.`,`lines`:[{`sku`:`P`,`note`:`It is red.`}]}");

	private static final String DEFAULTS = "guardrail.defaults.review.";

	@ParameterizedTest
	@ValueSource(strings = { "$.lines[*].note", "lines[*].note", " $.lines[].note ", "lines.note", "$.lines.*.note",
			"$['lines'][*][\"note\"]", "/lines/*/note", "$.lines[0].note", ".lines.note", "lines.remark" })
	void pathIsReadAsPeopleTypeIt(String path) {
		assertThat(rated(Order.class, ORDER, path, "")).containsOnlyKeys("$", "$.id", "$.summary", "$.lines",
				"$.lines[0].sku");
	}

	@Test
	void pathCoversAllInsideItAndTheAliasOfItsProperty() {
		assertThat(rated(Order.class, ORDER, "lines", "summary")).containsOnlyKeys("$", "$.id")
			.hasEntrySatisfying("$", (whole) -> assertThat(whole).isCloseTo(0.9, within(1e-9)));
		assertThat(rated(Line.class, "{`sku`:`P`,`remark`:`Red.`}", "note")).containsOnlyKeys("$", "$.sku");
	}

	@Test
	void lastTokenOfAnIgnoredValueDoesNotCountForTheEndOfItsList() {
		assertThat(
				rated(Order.class, "{`id`:`A`,`summary`:`B`,`lines`:[{`sku`:`P`,`note`:¦`Red¦.`}~0.1¦]}", "lines.note"))
			.containsEntry("$", 1.0);
	}

	@Test
	void pathReachesIntoMapsTreesAndArraysOfProperties() {
		assertThat(rated(Odd.class, "{`by name`:{`x`:{`sku`:`P`,`note`:`a`}},`tree`:{`a`:1,`b`:2},`pin`:[`Here`,3]}",
				"['by name'].note", "tree.a", "pin.label"))
			.containsOnlyKeys("$", "$[\"by name\"]", "$[\"by name\"].x", "$[\"by name\"].x.sku", "$.tree", "$.tree.b",
					"$.pin[1]");
	}

	@Test
	void samplesMayDifferInIgnoredValuesAlone() {
		JsonExtractorOutputGuardrail<Order> guardrail = JsonExtractorOutputGuardrail.builder(Order.class)
			.reviewSamples(2)
			.reviewIgnore("summary", "lines.note")
			.build();
		assertThat(guardrail.check(new ScriptedModel(Tokens.reply(ORDER), REWORDED), "?").doubts()).isEmpty();
		assertThat(guardrail.check(new ScriptedModel(Tokens.reply(ORDER), REWORDED.replace("\"P\"", "\"Q\"")), "?")
			.doubts()).extracting(Problem::path).containsExactly("$.lines[0].sku");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			$.sumary     | fits no property of Order. The properties there are id, summary, lines
			lines.Note   | The properties there are sku, note
			$.id.first   | fits no property
			$..note      | is no path
			lines[.note  | is no path
			$            | is the whole answer
			$.*          | is the whole answer
			""")
	void builderRefusesAPathThatIsOfNoUse(String path, String fault) {
		assertThatIllegalArgumentException()
			.isThrownBy(() -> JsonExtractorOutputGuardrail.builder(Order.class).reviewIgnore(path).build())
			.withMessageContainingAll("review.ignore", path, fault);
	}

	@Test
	void pathThatFitsNoPropertyStopsTheStartUp() {
		ApplicationContextRunner runner = Starter.runner()
			.withPropertyValues(Starter.CITY, "guardrail.outputs.city.review.ignore=$.nmae");
		JsonExtractorOutputGuardrail<Order> own = JsonExtractorOutputGuardrail.builder(Order.class).build();
		for (ApplicationContextRunner each : List.of(runner,
				Starter.runner()
					.withPropertyValues("guardrail.outputs.order.type=" + Order.class.getName(),
							DEFAULTS + "ignore=$.nmae")
					.withBean("orderGuardrail", JsonExtractorOutputGuardrail.class, () -> own))) {
			each.run((context) -> assertThat(context).getFailure()
				.hasStackTraceContaining("InvalidDeclarationException")
				.hasStackTraceContaining("\"$.nmae\", which fits no property"));
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "ignore=$.summary, $.lines[*].note", "ignore[0]=$.summary;ignore[1]=$.lines[*].note" })
	void propertyNamesPathsOfTheTypeInWhateverContainer(String properties) {
		Orders orders = Starter.guard(Orders.class, new ScriptedModel(Tokens.reply("[¦" + ORDER + "¦]")),
				(DEFAULTS + ("min-confidence=0.5;" + properties).replace(";", ";" + DEFAULTS)).split(";"));
		assertThat(orders.all("?").confidence()).containsOnlyKeys("$", "$[0].id", "$[0].lines", "$[0].lines[0].sku");
	}

	private static Map<String, Double> rated(Class<?> type, String script, String... ignored) {
		return JsonExtractorOutputGuardrail.builder(type)
			.reviewMinConfidence(0)
			.reviewIgnore(ignored)
			.build()
			.check(new ScriptedModel(Tokens.reply(script)), "?")
			.confidence();
	}

	record Order(String id, String summary, List<Line> lines) {
	}

	record Line(String sku, @JsonAlias("remark") String note) {
	}

	record Odd(@JsonProperty("by name") Map<String, Line> byName, JsonNode tree, Pin pin) {
	}

	@JsonFormat(shape = JsonFormat.Shape.ARRAY)
	record Pin(String label, int floor) {
	}

	@JsonGuardrail
	interface Orders {

		Checked<List<Order>> all(String text);

	}

}
