package io.github.jsonguardrail.internal.shape;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.json.JsonEnumSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.Parcel;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.Contact;
import io.github.jsonguardrail.support.Types.Figure;
import io.github.jsonguardrail.support.Types.Level;
import io.github.jsonguardrail.support.Types.Order;
import io.github.jsonguardrail.support.Types.Page;
import io.github.jsonguardrail.support.Types.Tree;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.test.util.ReflectionTestUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * What is asked for is what is accepted.
 */
class FormatTests {

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher("guardrail.defaults.strict=true",
			"guardrail.defaults.max-attempts=2");

	private static ScriptedModel ask(boolean schemas) {
		ScriptedModel model = new ScriptedModel("No.").takingSchemas(schemas);
		Starter.invalidReply(
				catchThrowable(() -> ATTACHER.attach(Starter.builder(Asker.class, model).build()).booking("q")));
		return model;
	}

	@Test
	void outlineFollowsJacksonAndIsTheSameInTheRequestAndTheReprompt() {
		String outline = """
				{
				  "guest_name": <string; As in the passport; length 2 to 40>,
				  "beds": <integer; at least 1>,
				  "arrival_day": <string; YYYY-MM-DD>,
				  "level": <"LOW" or "HIGH">,
				  "wishes": [<string>, ...] <or null>
				}""";
		ScriptedModel model = ask(false);
		assertThat(model.texts(0).get(0)).endsWith(outline);
		assertThat(model.texts(1).get(2)).endsWith(outline);
	}

	@Test
	void listOfFlatObjectsShowsTwoElementsAndNoEllipsis() {
		assertThat(Calls.outline(Types.Order.class))
			.contains("\"items\": [{\"id\": <integer>}, {\"id\": <integer>}] <any number of elements>");
	}

	@ParameterizedTest
	@ValueSource(strings = { "{\"values\": [\"Ann\", \"Bo\"]}", "[\"Ann\", \"Bo\"]" })
	void listOfStringsIsAskedForInItsEnvelopeAndReadWithOrWithoutIt(String reply) {
		ScriptedModel model = new ScriptedModel(reply);
		assertThat(ATTACHER.attach(Starter.builder(Asker.class, model).build()).names("q")).containsExactly("Ann",
				"Bo");
		assertThat(model.requests()).hasSize(1);
		assertThat(model.texts(0).get(0)).endsWith("{\n  \"values\": [<string>, ...]\n}");
	}

	@Test
	void schemaSaysTheSame() {
		JsonObjectSchema schema = (JsonObjectSchema) ask(true).requests()
			.get(0)
			.responseFormat()
			.jsonSchema()
			.rootElement();
		assertThat(schema.properties().keySet()).containsExactly("guest_name", "beds", "arrival_day", "level",
				"wishes");
		assertThat(schema.required()).containsExactly("guest_name", "beds", "arrival_day", "level");
		assertThat(schema.properties().get("guest_name").description()).contains("As in the passport", "40");
		assertThat(schema.properties().get("arrival_day")).isInstanceOf(JsonStringSchema.class);
		assertThat(((JsonEnumSchema) schema.properties().get("level")).enumValues()).containsExactly("LOW", "HIGH");
	}

	@Property(seed = "20240229", tries = 600)
	void jsonGeneratedFromTheSchemaThatIsSentIsAccepted(@ForAll("methods") String method, @ForAll long seed) {
		List<ChatRequest> requests = new ArrayList<>();
		ScriptedModel model = new ScriptedModel() {
			@Override
			protected Object next(ChatRequest request) {
				requests.add(request);
				JsonObjectSchema root = (JsonObjectSchema) request.responseFormat().jsonSchema().rootElement();
				return new SchemaSampler(root.definitions(), new Random(seed)).sample(root, 0).toString();
			}
		}.takingSchemas(true);
		Object value = ReflectionTestUtils.invokeMethod(ATTACHER.attach(Starter.builder(Asker.class, model).build()),
				method, "q");
		assertThat(value).isNotNull();
		assertThat(requests).hasSize(1);
	}

	@Provide
	Arbitrary<String> methods() {
		return Arbitraries.of("mixed", "figures", "figure", "tree", "page", "parcel");
	}

	@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
	record Booking(@Description("As in the passport") @Size(min = 2, max = 40) String guestName,
			@JsonProperty("beds") @Min(1) int bedCount, LocalDate arrivalDay, Level level,
			@JsonIgnore String internalNote, @Nullable List<String> wishes) {
	}

	enum Fit {

		@JsonProperty("s")
		SMALL, LARGE

	}

	record Mixed(@JsonProperty("n") long number, BigDecimal amount, boolean flag, Fit size, Optional<Level> level,
			@Nullable Figure figure, Set<List<Double>> grid, int[] counts, Optional<Contact> contact, Bean bean) {
	}

	static class Bean {

		public String field;

		private int viaSetter;

		public void setViaSetter(int viaSetter) {
			this.viaSetter = viaSetter;
		}

		public int getComputed() {
			return this.viaSetter * 2;
		}

	}

	@JsonGuardrail
	interface Asker {

		Booking booking(String text);

		List<String> names(String text);

		Mixed mixed(String text);

		List<Figure> figures(String text);

		Figure figure(String text);

		Tree tree(String text);

		Page<Order> page(String text);

		Parcel parcel(String text);

	}

}
