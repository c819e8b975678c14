package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Optional;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * How a {@code @Verbatim} text that may be null is asked for, read and corrected.
 */
class OptionalQuotationTests {

	private static final String TEXT = "A table at noon, please. Use null for what is missing.";

	private static ScriptedModel answering(String reply) {
		return new ScriptedModel(Replies.json(reply));
	}

	private static Desk desk(ScriptedModel model, String... properties) {
		return Starter.guard(Desk.class, model, properties);
	}

	private static List<Problem> problemsOf(String reply, String... properties) {
		return Starter.invalidReply(catchThrowable(() -> desk(answering(reply), properties).booking(TEXT))).problems();
	}

	@Test
	void isAskedForAfterTheOutline() {
		ScriptedModel model = answering("{`time`:`noon`}");
		desk(model).booking(TEXT);
		assertThat(model.texts(0).get(0)).endsWith("""
				{
				  "time": <string; copied word for word from the input>,
				  "name": <string; or null>,
				  "phone": <string; or null>,
				  "remark": <string; or null>
				}
				Copy "name", "phone" word for word from the input. \
				Where the input has no such value, write null, without quotes.""");
	}

	@Test
	void keyThatAnotherPropertyHasTooKeepsItsOwnNote() {
		ScriptedModel model = answering("{`name`:`Lunch`,`guests`:[]}");
		desk(model).party(TEXT);
		assertThat(model.texts(0).get(0))
			.contains(
					"[{\"name\": <string; copied word for word from the input; or null>, \"phone\": <string; or null>}")
			.contains("Copy \"phone\" word for word");
	}

	@ParameterizedTest
	@CsvSource({ "false, false", "false, true", "true, true" })
	void quotedNullIsNullInOneCall(boolean strict, boolean repair) {
		ScriptedModel model = answering("{`time`:`noon`,`name`:`null`,`phone`:`null`,`remark`:null}");
		assertThat(
				desk(model, "guardrail.defaults.strict=" + strict, "guardrail.defaults.repair=" + repair).booking(TEXT))
			.isEqualTo(new Booking("noon", null, Optional.empty(), null));
		assertThat(model.requests()).hasSize(1);
	}

	@Test
	void strictWithoutRepairRejectsQuotedNull() {
		assertThat(problemsOf("{`time`:`noon`,`name`:`null`}", "guardrail.defaults.strict=true")).singleElement()
			.asString()
			.startsWith("$.name: where there is no value, write null without quotes");
	}

	@Test
	void otherTextsStayAsTheyAreWritten() {
		assertThat(desk(answering("{`time`:`null`,`name`:`Null`,`phone`:`N/A`,`remark`:`None`}"))
			.booking("Time: null. Name: Null. Phone: N/A."))
			.isEqualTo(new Booking("null", "Null", Optional.of("N/A"), "None"));
	}

	@Test
	void objectOfQuotedNullsIsAnEmptyOptional() {
		assertThat(desk(answering("{`name`:`null`,`phone`:`null`}")).guest(TEXT)).isEmpty();
	}

	@Test
	void schemaCanDeclareOne() {
		JsonExtractorOutputGuardrail<JsonNode> guardrail = JsonExtractorOutputGuardrail.builder(JsonNode.class)
			.schema(Replies
				.json("{`type`:`object`,`properties`:{`name`:{`type`:[`string`,`null`],`x-verbatim`:true}}}"))
			.build();
		assertThat(guardrail.checkReply(Replies.json("{`name`:`null`,`sum`:1.50}"), "q").value())
			.hasToString(Replies.json("{`name`:null,`sum`:1.50}"));
	}

	@Test
	void repromptOffersNullOnlyWhereItIsAllowed() {
		assertThat(problemsOf("{`time`:`18:00`,`name`:`John Doe`}")).satisfiesExactly(
				(time) -> assertThat(time.message()).endsWith("and add or leave out nothing"),
				(name) -> assertThat(name.message()).endsWith("; where the input has no such value, write null"));
	}

	record Booking(@Verbatim String time, @Verbatim @Nullable String name, @Verbatim Optional<String> phone,
			@Nullable String remark) {
	}

	record Guest(@Verbatim @Nullable String name, @Verbatim @Nullable String phone) {
	}

	record Party(String name, List<Guest> guests) {
	}

	interface Desk {

		@JsonGuardrail
		Booking booking(String text);

		@JsonGuardrail
		Party party(String text);

		@JsonGuardrail
		Optional<Guest> guest(String text);

	}

}
