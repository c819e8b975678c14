package io.github.jsonguardrail.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.ToolCallEvent;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/** Holds the reference to the code. */
class ReferenceTests {

	private static Page reference;

	@BeforeAll
	static void read() throws IOException {
		reference = Page.of("docs/reference.md");
	}

	@Test
	void repliesAreReadAsTheTableSays() {
		assertThat(reference.all("(?m)^\\| `(.*\"name\".*) \\|$")).isNotEmpty().allSatisfy((row) -> {
			String[] cells = row.split("` \\| ");
			assertThat(Replies.read(Replies.guardrail(City.class), cells[0]))
				.isEqualTo(cells[1].startsWith("Rejected") ? null : new City(cells[1]));
		});
	}

	@Test
	void checkedIsWrittenAsShown() throws IOException {
		ObjectMapper json = new ObjectMapper();
		JsonNode shown = json.readTree(reference.blocks("json").get(0));
		Checked<Claim> claim = JsonExtractorOutputGuardrail.builder(Claim.class)
			.build()
			.checkReply(shown.get("value").toString(), shown.at("/texts/0").asText());
		assertThat(json.writeValueAsString(claim)).isEqualTo(shown.toString());
	}

	@Test
	void eachKindOfEventIsListed() {
		assertThat(ToolCallEvent.Kind.values())
			.allSatisfy((kind) -> assertThat(reference.text()).contains("| `" + kind + "` |"));
	}

	@Test
	void eachAttributeOfTheAnnotationIsListed() {
		String sentence = reference.all("(?s)has the attributes (.*?)\\.").get(0);
		assertThat(JsonGuardrail.class.getDeclaredMethods())
			.allSatisfy((attribute) -> assertThat(sentence).contains("`" + attribute.getName() + "`"));
	}

	@Test
	void metersAreThoseThatTheCodeRegisters() throws IOException {
		List<String> registered = new ArrayList<>();
		try (Stream<Path> sources = Files.walk(Path.of("src/main/java"))) {
			for (Path source : sources
				.filter((file) -> file.toString().matches(".*(Meters|Observations|ObservationConvention)\\.java"))
				.toList()) {
				registered.addAll(new Page(Files.readString(source)).all("\"(guardrail\\.[a-z.]+)\""));
			}
		}
		Page meters = new Page(reference.all("(?s)\n## Meters(.*?)\n## ").get(0));
		assertThat(meters.all("(?m)^\\| `(guardrail\\.[a-z.]+)`")).isNotEmpty().hasSameElementsAs(registered);
	}

	record Claim(@Verbatim String order, int items) {
	}

}
